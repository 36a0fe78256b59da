/** Score distributions, with the threshold and the visitor's own mark. */

import { max } from "d3-array";
import { text } from "../text.js";
import { percent } from "../text/format.js";
import { colourOf } from "../theme.js";
import { area, axes, legend, stroke } from "./axes.js";

/**
 * @type {import("./plot.js").Painter<{
 *   report: import("../../pkg/misfit.js").Report, detector: { index: number }, threshold: number,
 *   normalName: string, mark?: number, bin?: number }>}
 */
export function histogram(surface, { report, detector, threshold, normalName, mark, bin }) {
  const { context, palette, width } = surface;
  const [normal, others] = report.groups;
  const colour = colourOf(palette, detector);
  const count = normal.shares.length;
  const fill = () => Object.assign(context, { fillStyle: colour, globalAlpha: 0.8 });
  const outline = () =>
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.25, globalAlpha: 0.75 });
  const entries = [
    {
      name: normalName,
      swatch: (/** @type {number} */ x, /** @type {number} */ y) =>
        fill().fillRect(x + 6, y - 5, 14, 10),
    },
    {
      name: text.plots.others,
      swatch: (/** @type {number} */ x, /** @type {number} */ y) =>
        outline().strokeRect(x + 6, y - 5, 14, 10),
    },
  ];
  const top = legend(surface, entries.slice(0, others.sorted.length ? 2 : 1)) + 10;
  const tallest = max([...normal.shares, ...others.shares]) ?? 1;
  const scales = axes(
    surface,
    { domain: [0, 1], label: text.plots.score },
    { domain: [0, tallest * 1.05], label: text.plots.share, format: percent },
    { top },
  );
  const { x, y } = scales;
  const [, , span, tall] = area(scales);
  const place = (/** @type {number} */ score) => x(Math.max(0, Math.min(1, score)));

  context.save();
  Object.assign(context, { fillStyle: palette.odd, globalAlpha: 0.07 });
  context.fillRect(place(threshold), top, x(1) - place(threshold), tall);
  Object.assign(context, { fillStyle: palette.ink, globalAlpha: 0.18 });
  if (bin !== undefined) context.fillRect(x(bin / count), top, span / count, tall);
  fill();
  normal.shares.forEach((share, index) => {
    // A lone row still gets a visible bar.
    const height = share && Math.max(1.5, y(0) - y(share));
    context.fillRect(x(index / count) + 0.5, y(0) - height, span / count - 1, height);
  });
  outline();
  if (others.sorted.length) {
    stroke(
      context,
      others.shares.flatMap((share, index) =>
        [index, index + 1].map((edge) => [x(edge / count), y(share)]),
      ),
    );
  }
  context.restore();

  Object.assign(context, { strokeStyle: palette.odd, lineWidth: 1.5 });
  context.setLineDash([4, 3]);
  stroke(context, [
    [place(threshold), top],
    [place(threshold), y(0)],
  ]);
  context.setLineDash([]);
  if (mark !== undefined) {
    const label = mark > 1 ? text.plots.beyond : text.plots.yours;
    Object.assign(context, {
      strokeStyle: palette.ink,
      fillStyle: palette.ink,
      lineWidth: 2.5,
      textAlign: "center",
    });
    stroke(context, [
      [place(mark), top],
      [place(mark), y(0)],
    ]);
    context.font = `bold ${context.font}`;
    context.fillText(
      label,
      Math.min(place(mark), width - context.measureText(label).width / 2 - 2),
      top - 8,
    );
  }
  return scales;
}
