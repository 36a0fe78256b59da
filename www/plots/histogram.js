/** Score distributions, with the threshold and the visitor's own mark. */

import { max } from "d3-array";
import { text } from "../text.js";
import { percent } from "../text/format.js";
import { colourOf } from "../theme.js";
import { chart } from "./chart.js";
import { boxes, labels, lines, symbols } from "./marks.js";

/**
 * @import { Palette } from "../theme.js"
 * @import { Box } from "./marks.js"
 * @typedef {object} Distribution
 * @property {{ groups: { shares: number[] }[] }} report
 * @property {{ index: number }} detector
 * @property {number} threshold
 * @property {string} [normalName] With it, there is a legend.
 * @property {number} [mark]
 * @property {number} [bin]
 */

/** A lone row still gets a bar of this share of the height. */
const LEAST_BAR = 0.025;
const within = (/** @type {number} */ score) => Math.max(0, Math.min(1, score));

/** @param {Distribution} data @param {Palette} palette */
function layers({ report, detector, threshold, normalName, mark, bin }, palette) {
  const [normal, others] = report.groups;
  const count = normal.shares.length;
  const top = 1.05 * (max([...normal.shares, ...others.shares]) ?? 1);
  const bars = (/** @type {number[]} */ shares) =>
    shares.map(
      (share, index) =>
        /** @type {Box} */ ([
          index / count,
          0,
          (index + 1) / count,
          share && Math.max(share, LEAST_BAR * top),
        ]),
    );
  const upright = (/** @type {number} */ score) => [
    [
      [within(score), 0],
      [within(score), top],
    ],
  ];
  const marks = [
    boxes([[within(threshold), 0, 1, top]], { fill: palette.odd, alpha: 0.07 }),
    bin !== undefined &&
      boxes([[bin / count, 0, (bin + 1) / count, top]], { fill: palette.ink, alpha: 0.18 }),
    boxes(
      bars(normal.shares),
      { fill: colourOf(palette, detector), alpha: 0.9, name: normalName },
      1,
    ),
    others.shares.some(Boolean) &&
      boxes(
        bars(others.shares),
        { fill: palette.edge, alpha: 0.5, name: normalName && text.plots.others },
        1,
      ),
    lines(upright(threshold), { stroke: palette.odd, width: 1.5, dash: [4, 3] }),
    mark !== undefined && lines(upright(mark), { stroke: palette.ink, width: 2 }),
  ];
  return { top, marks };
}

export const histogram = chart((/** @type {Distribution} */ data, palette) => {
  const { top, marks } = layers(data, palette);
  const { mark } = data;
  const yours =
    mark === undefined
      ? []
      : [{ at: [within(mark), top], text: mark > 1 ? text.plots.beyond : text.plots.yours }];
  return {
    across: { domain: [0, 1], label: text.plots.score },
    up: { domain: [0, top], label: text.plots.share, format: percent },
    margin: { top: 18 },
    marks: [...marks, labels(yours, { fill: palette.ink }, 8)],
  };
});

/** The same without axes, to sit in a line of text. */
export const smallHistogram = chart((/** @type {Distribution} */ data, palette) => {
  const { top, marks } = layers(data, palette);
  const yours = data.mark === undefined ? [] : [[within(data.mark), top]];
  return {
    across: { domain: [0, 1] },
    up: { domain: [0, top] },
    frame: "none",
    margin: { top: 8, right: 6, bottom: 1, left: 6 },
    marks: [
      lines(
        [
          [
            [0, 0],
            [1, 0],
          ],
        ],
        { stroke: palette.edge },
      ),
      ...marks,
      symbols("pointer", yours, 5, { fill: palette.ink }),
    ],
  };
});
