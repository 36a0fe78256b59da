/** Each detector's histogram, the map of the rows, and accuracy against the labels. */

import { html, nothing } from "lit";
import { cardHeading, badge } from "../../controls/fields.js";
import { table } from "../../controls/table.js";
import { area, axes, legend } from "../../plots/axes.js";
import { histogram } from "../../plots/histogram.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed, percent } from "../../text/format.js";

/** @import { Analysis, Scored } from "./analysis.js" */

/** @type {import("../../plots/plot.js").Painter<{ coordinates: Float64Array, flags: ArrayLike<number | boolean> }>} */
function scatter(surface, { coordinates, flags }) {
  const { context, palette } = surface;
  const marks = [
    {
      name: text.table.passes,
      swatch: (/** @type {number} */ x, /** @type {number} */ y) =>
        Object.assign(context, { fillStyle: palette.edge }).fillRect(x - 1.5, y - 1.5, 3, 3),
    },
    {
      name: text.table.flagged,
      swatch: (/** @type {number} */ x, /** @type {number} */ y) =>
        Object.assign(context, { strokeStyle: palette.odd }).strokeRect(x - 3, y - 3, 6, 6),
    },
  ];
  const top = legend(
    surface,
    marks.map(({ name, swatch }) => ({ name, swatch: (x, y) => swatch(x + 14, y) })),
  );
  const [across, up] = text.table.components.map((label, axis) => {
    let [low, high] = [coordinates[axis], coordinates[axis]];
    for (let at = axis; at < coordinates.length; at += 2) {
      low = Math.min(low, coordinates[at]);
      high = Math.max(high, coordinates[at]);
    }
    const margin = (high - low) * 0.05 || 1;
    return { domain: [low - margin, high + margin], label };
  });
  const scales = axes(surface, across, up, { top, grid: false });
  const [left, roof, width, height] = area(scales);
  // Calling the scales for each of a million rows would stall the page.
  const [[x0, x1], [y0, y1]] = [across.domain, up.domain];
  // Most of a large table lands on spots that are already drawn.
  const cell = flags.length > 5000 ? 4 : 1;
  const [columns, rows] = [width, height].map((length) => Math.max(1, Math.ceil(length / cell)));
  marks.forEach(({ swatch }, flagged) => {
    const drawn = new Uint8Array(columns * rows);
    for (let row = 0; row < flags.length; row++) {
      if (Number(flags[row]) !== flagged) continue;
      const x = (coordinates[2 * row] - x0) / (x1 - x0);
      const y = (y1 - coordinates[2 * row + 1]) / (y1 - y0);
      const spot = Math.floor(y * rows) * columns + Math.floor(x * columns);
      if (!drawn[spot]) swatch(left + x * width, roof + y * height);
      drawn[spot] = 1;
    }
  });
}

/** @type {WeakMap<object, number>} */
const counts = new WeakMap();

/** @param {Uint8Array | boolean[]} flags */
export function countFlags(flags) {
  if (!counts.has(flags)) counts.set(flags, flags.filter(Boolean).length);
  return counts.get(flags) ?? 0;
}

/** @param {Scored} result */
function renderHistogram({ detector, report, flags }) {
  const caption = text.table.histogramCaption(countFlags(flags), flags.length);
  const data = { report, detector, threshold: report.threshold, normalName: text.table.allRows };
  return html`<section class="card detector">
    ${cardHeading(detector)}
    ${figure(histogram, data, { name: text.cards.figureName(detector.name), label: `${detector.name}. ${caption}`, caption })}
    ${report.notes.map((note) => html`<small>${text.engine.note(note)}</small>`)}
  </section>`;
}

/** @param {Analysis} analysis */
function renderAccuracy({ results, consensus, labels, label }) {
  const words = text.table;
  if (label === undefined) return nothing;
  if (!labels || !consensus.accuracy) return html`<p class="notice">${words.unusableLabels}</p>`;
  const { top, labelled } = consensus.accuracy;
  const rows = [
    ...results.map(({ detector, accuracy }) => ({ name: badge(detector), accuracy })),
    { name: words.consensus, accuracy: consensus.accuracy },
  ];
  const cells = rows.map(({ name, accuracy }) => [
    name,
    fixed(accuracy?.auc ?? NaN, 3),
    percent(accuracy?.precision ?? NaN),
  ]);
  return html`<section class="card stack">
    <h2>${words.accuracy}</h2>
    ${table(words.accuracy, [text.why.detector, words.auc, words.precision(top)], cells)}
    <p class="hint">${words.labelCaption(labels.mark, labelled, labels.blankIsNormal)}</p>
  </section>`;
}

/** @param {Analysis} analysis @param {Uint8Array | boolean[]} flags */
export function renderSummary(analysis, flags) {
  const words = text.table;
  const coordinates = analysis.scatter;
  const label = `${words.map}. ${words.histogramCaption(countFlags(flags), flags.length)}`;
  return html`
    <div class="panels">${analysis.results.map(renderHistogram)}</div>
    <div class="pair">
      ${
        coordinates &&
        html`<section class="card stack">
          <h2>${words.map}</h2>
          ${figure(scatter, { coordinates, flags }, { name: words.map, label, caption: words.mapCaption, shape: "tall" })}
        </section>`
      }
      ${renderAccuracy(analysis)}
    </div>
  `;
}
