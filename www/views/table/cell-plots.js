/** Where one cell lies among the others. */

import { extent } from "d3-array";
import { LARGEST, spellNumber } from "../../../js/reasons.js";
import { chart } from "../../plots/chart.js";
import { boxes, labels, lines, symbols } from "../../plots/marks.js";
import { text } from "../../text.js";

/**
 * @import { Reason } from "../../../js/reasons.js"
 * @typedef {ReturnType<typeof import("../../engine/jobs/table.js").cellPeers> & { reason: Reason, beside?: string }} Peers
 */

const compact = new Intl.NumberFormat(text.language, {
  notation: "compact",
  maximumSignificantDigits: 4,
});

/** An axis that holds the finite `values`, and a function that keeps any other at its edge. @param {ArrayLike<number> & Iterable<number>} values @param {string} [label] */
export function axisFor(values, label) {
  const [low = 0, high = 0] = extent(values, (value) =>
    Math.abs(value) < LARGEST ? value : undefined,
  );
  const margin = (high - low) * 0.06 || 1;
  const domain = [low - margin, high + margin];
  const size = Math.max(-low, high);
  const format =
    size >= 1e15 ? spellNumber : size >= 1e5 && high - low > size / 50 ? compact.format : undefined;
  return {
    domain,
    label,
    format,
    within: (/** @type {number} */ value) => Math.max(domain[0], Math.min(domain[1], value)),
  };
}

/** @param {number[]} at @param {import("../../theme.js").Palette} palette */
export const ownMark = (at, palette) =>
  symbols("diamond", [at], 7, {
    fill: palette.odd,
    stroke: palette.surface,
    name: text.table.thisRow,
  });

/** The column's values along a line: the row's group, and below it the others. */
export const strip = chart((/** @type {Peers} */ { own, alike, others, reason }, palette) => {
  const { usual = [NaN, NaN], group } = reason;
  const across = axisFor(
    [own, ...alike, ...others].map(([value]) => value).concat(usual),
    reason.column,
  );
  // The golden ratio spreads the dots evenly over a lane's height.
  const lane = (/** @type {number[][]} */ points, /** @type {number} */ level) =>
    points.map(([value], place) => [
      across.within(value),
      level + 0.2 + 0.6 * ((place * 0.618034) % 1),
    ]);
  return {
    across,
    up: { domain: [others.length ? -1 : 0, 1], ticks: [] },
    frame: "axes",
    margin: { left: 14 },
    marks: [
      boxes([[usual[0], 0.05, usual[1], 0.95]], {
        fill: palette.line,
        stroke: palette.line,
        name: text.table.usual,
      }),
      symbols("circle", lane(alike, 0), 2, {
        fill: palette.accent,
        alpha: 0.6,
        name: group ? group.text.slice(0, 24) : text.table.otherRows,
      }),
      others.length > 0 &&
        symbols("circle", lane(others, -1), 2, {
          fill: palette.edge,
          alpha: 0.6,
          name: text.table.otherRows,
        }),
      ownMark([across.within(own[0]), 0.5], palette),
    ],
  };
});

/** The column against one that it goes with. */
export const against = chart(
  (/** @type {Peers} */ { own, alike, others, reason, beside }, palette) => {
    const { usual = [NaN, NaN] } = reason;
    const all = [own, ...alike, ...others];
    const across = axisFor(
      all.map(([, other]) => other),
      beside,
    );
    const up = axisFor(all.map(([value]) => value).concat(usual), reason.column);
    const placed = (/** @type {number[]} */ [value, other]) => [
      across.within(other),
      up.within(value),
    ];
    return {
      across,
      up,
      frame: "axes",
      margin: { left: 58 },
      marks: [
        symbols("circle", others.map(placed), 2, { fill: palette.edge, alpha: 0.5 }),
        symbols("circle", alike.map(placed), 2, {
          fill: palette.accent,
          alpha: 0.6,
          name: text.table.otherRows,
        }),
        lines([usual.map((end) => placed([end, own[1]]))], {
          stroke: palette.ink,
          width: 4,
          name: text.table.usual,
        }),
        ownMark(placed(own), palette),
      ],
    };
  },
);

/** How many rows have the commonest categories, and how many have this one. */
export const tally = chart(
  (
    /** @type {{ commonest: [string, number][], reason: Reason }} */ { commonest, reason },
    palette,
  ) => {
    /** @type {[string, number][]} */
    const bars = [
      ...commonest.filter(([name]) => name.toLowerCase() !== reason.text.toLowerCase()),
      [reason.text, reason.count ?? 0],
    ];
    const top = Math.max(...bars.map(([, rows]) => rows));
    const drawn = bars.map(
      ([, rows], at) =>
        /** @type {import("../../plots/marks.js").Box} */ ([
          0,
          -at - 0.85,
          Math.max(rows, top / 200),
          -at - 0.15,
        ]),
    );
    return {
      across: { domain: [0, 1.15 * top], label: text.table.rowsWithIt },
      up: {
        domain: [-bars.length, 0],
        ticks: bars.map((_, at) => -at - 0.5),
        format: (tick) => bars[-tick - 0.5][0].slice(0, 14),
      },
      frame: "axes",
      margin: { left: 104 },
      marks: [
        boxes(drawn.slice(0, -1), { fill: palette.accent, alpha: 0.6 }),
        boxes(drawn.slice(-1), { fill: palette.odd }),
        labels(
          bars.map(([, rows], at) => ({
            at: [rows + 0.07 * top, -at - 0.5],
            text: spellNumber(rows),
          })),
          { fill: palette.ink },
        ),
      ],
    };
  },
);
