/** Each detector's histogram, the map of the rows, and accuracy against the labels. */

import { html, nothing } from "lit";
import { cardHeading, badge } from "../../controls/fields.js";
import { table } from "../../controls/table.js";
import { chart } from "../../plots/chart.js";
import { histogram } from "../../plots/histogram.js";
import { symbols } from "../../plots/marks.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed, percent } from "../../text/format.js";

/** @import { Analysis, Scored } from "./analysis.js" */

/** Rows are drawn one to a cell of a grid this fine, since most of a large table lands on spots that are taken. */
const spotsAcross = (/** @type {number} */ rows) => (rows > 5000 ? 100 : 1000);

const scatter = chart(
  (
    /** @type {{ coordinates: Float64Array, flags: ArrayLike<number | boolean> }} */ {
      coordinates,
      flags,
    },
    palette,
  ) => {
    const [across, up] = text.table.components.map((label, axis) => {
      let low = coordinates[axis];
      let high = low;
      for (let at = axis; at < coordinates.length; at += 2) {
        low = Math.min(low, coordinates[at]);
        high = Math.max(high, coordinates[at]);
      }
      const margin = (high - low) * 0.05 || 1;
      return { domain: [low - margin, high + margin], label };
    });
    const side = spotsAcross(flags.length);
    const step = (/** @type {number} */ value, /** @type {number[]} */ domain) =>
      Math.floor(((value - domain[0]) / (domain[1] - domain[0])) * side);
    const pointsOf = (/** @type {number} */ flagged) => {
      const taken = new Uint8Array(side * side);
      const points = [];
      for (let row = 0; row < flags.length; row++) {
        if (Number(flags[row]) !== flagged) continue;
        const spot =
          step(coordinates[2 * row], across.domain) * side +
          step(coordinates[2 * row + 1], up.domain);
        if (!taken[spot]) points.push([coordinates[2 * row], coordinates[2 * row + 1]]);
        taken[spot] = 1;
      }
      return points;
    };
    return {
      across,
      up,
      frame: "axes",
      marks: [
        symbols("square", pointsOf(0), 1.5, { name: text.table.passes, fill: palette.edge }),
        symbols("square", pointsOf(1), 3, { name: text.table.flagged, stroke: palette.odd }),
      ],
    };
  },
);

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
