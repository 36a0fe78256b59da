/** What the "How?" figures are made of. */

import { html, nothing } from "lit";
import { parameterField, parametersOf } from "../../../controls/settings.js";
import { onlyMovesThreshold } from "../../../detectors.js";
import { chart } from "../../../plots/chart.js";
import { image } from "../../../plots/image.js";
import { boxes, lines, symbols } from "../../../plots/marks.js";
import { text } from "../../../text.js";
import { colourOf } from "../../../theme.js";

/**
 * @import { Account } from "../../../../pkg/misfit.js"
 * @typedef {{ last: number, say(step: number): string, show(step: number): unknown }} Figure
 *   `say` is the whole step in words, and so also its text equivalent.
 * @typedef {{ values: number[], name: string, isFaint?: boolean }} Series
 */

/**
 * @template {Account["kind"]} Kind
 * @typedef {Omit<ReturnType<typeof import("../../../engine/jobs/how.js").accountFor>, "account"> & {
 *   account: Extract<Account, { kind: Kind }>, input: Uint8Array, pile?: Uint8Array, threshold: number, normalName: string,
 *   detector: import("../../../detectors.js").Detector, session: import("../../../state/store.js").Session }} Shown
 */

/** @param {import("../../../plots/image.js").Picture} picture @param {string} name */
export const named = (picture, name) =>
  html`<div>${image(picture, name)}<small aria-hidden="true">${name}</small></div>`;

/** Training images, each with a few figures. @param {Uint8Array[]} pictures @param {(at: number) => string[]} linesOf */
export const tiles = (pictures, linesOf, shown = pictures.length) =>
  html`<ul class="gallery small">
    ${pictures.map((ink, at) => html`<li class=${at < shown ? "tile" : "tile later"}>${image({ ink }, text.how.realImage(at + 1))}${linesOf(at).map((line) => html`<span>${line}</span>`)}</li>`)}
  </ul>`;

/** @template T @param {import("../../../plots/plot.js").Painter<T>} painter @param {T} data @param {string} label */
export const plot = (painter, data, label, shape = "short") =>
  html`<misfit-plot
    class=${shape}
    role="img"
    aria-label=${label}
    .painter=${painter}
    .data=${data}
  ></misfit-plot>`;

/** The options that change a detector's scores. @param {import("../../../state/store.js").Session} session @param {string} id */
export function renderKnobs(session, id) {
  const knobs = parametersOf(session, [id]).filter(
    (one) => !onlyMovesThreshold(one) && !one.choices.length,
  );
  if (!session.shows("settings") || session.figures || knobs.length === 0) return nothing;
  return html`<fieldset class="fields" ?disabled=${session.locks("settings")}>
    ${knobs.map((knob) => parameterField(session, knob))}
  </fieldset>`;
}

/** @param {number} end @param {number} level */
const flat = (end, level) => [
  [
    [0, level],
    [end, level],
  ],
];

/** One bar for each item, or one line through them, with levels to compare them with. */
export const sequence = chart(
  (
    /** @type {{ detector: { index: number }, across: string, up: string, series: Series[], count?: number, isLine?: boolean, at?: number, level?: [string, number], limit?: [string, number] }} */ data,
    palette,
  ) => {
    const { series, isLine, at, level, limit, count = series[0].values.length } = data;
    const colour = colourOf(palette, data.detector);
    const all = [0, ...series.flatMap(({ values }) => values), level?.[1] ?? 0, limit?.[1] ?? 0];
    const end = isLine ? Math.max(1, count - 1) : count;
    const drawn = series.map(({ values, name, isFaint }) =>
      isLine
        ? lines([values.map((value, index) => [index, value])], { stroke: colour, width: 2, name })
        : boxes(
            values.map((value, index) => [index, 0, index + 1, value]),
            { fill: isFaint ? palette.edge : colour, alpha: isFaint ? 0.5 : 0.85, name },
            count > 40 ? 0 : 2,
          ),
    );
    return {
      across: {
        domain: [0, end],
        label: data.across,
        format: (tick) => (Number.isInteger(tick) ? String(tick) : ""),
      },
      up: { domain: [Math.min(...all), 1.05 * Math.max(...all) || 1], label: data.up },
      frame: "axes",
      marks: [
        ...drawn,
        level && lines(flat(end, level[1]), { stroke: palette.ink, width: 1.5, name: level[0] }),
        limit &&
          lines(flat(end, limit[1]), {
            stroke: palette.odd,
            width: 1.5,
            dash: [4, 3],
            name: limit[0],
          }),
        at !== undefined &&
          symbols("circle", [[at, series[0].values[at]]], 4.5, { fill: palette.ink }),
      ],
    };
  },
);
