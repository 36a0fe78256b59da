/** Draws a chart from its description: two axes, and marks on their scales. */

import { scaleLinear } from "d3-scale";
import { paintPath, traceLine } from "./marks.js";

/**
 * @import { Palette } from "../theme.js"
 * @import { Mark, Style } from "./marks.js"
 * @import { Painter, Scales, Surface } from "./plot.js"
 * @typedef {{ domain: number[], label?: string, ticks?: number[], format?: (value: number) => string }} Axis
 * @typedef {object} Chart
 * @property {Axis} across
 * @property {Axis} up
 * @property {(Mark | undefined | false)[]} marks From back to front.
 * @property {"grid" | "axes" | "none"} [frame]
 * @property {Partial<typeof MARGIN>} [margin]
 * @property {boolean} [isSquare] Whether both axes are equally long, so that a circle looks like one.
 * @property {boolean} [clips] Whether marks end at the axes.
 */

const MARGIN = { top: 8, right: 18, bottom: 36, left: 50 };
const SWATCH = 20;
const LEGEND_LINE = 17;

/** @param {Surface} surface @param {number[][]} points @param {Style} style */
function rule({ context }, points, style) {
  const path = new Path2D();
  traceLine(path, points);
  paintPath(context, path, style);
}

/** Returns the height that it took. @param {Surface} surface @param {Mark[]} marks */
function drawLegend(surface, marks) {
  const { context, width, palette } = surface;
  let left = 4;
  let middle = LEGEND_LINE / 2;
  Object.assign(context, { fillStyle: palette.ink, textAlign: "left", textBaseline: "middle" });
  for (const { style, traceSample } of marks) {
    const { name = "", fill } = style;
    const length = SWATCH + 5 + context.measureText(name).width;
    if (left > 4 && left + length > width) {
      left = 4;
      middle += LEGEND_LINE;
    }
    const swatch = new Path2D();
    if (traceSample) traceSample(swatch, left + SWATCH - 6, middle);
    else if (fill) swatch.rect(left + 6, middle - 5, SWATCH - 6, 10);
    else
      traceLine(swatch, [
        [left, middle],
        [left + SWATCH, middle],
      ]);
    paintPath(context, swatch, style);
    context.fillText(name, left + SWATCH + 5, middle);
    left += length + 14;
  }
  return marks.length ? middle + LEGEND_LINE / 2 : 0;
}

/** @param {Surface} surface @param {Chart} chart @param {Scales} scales */
function drawAxes(surface, { across, up, frame = "grid" }, { x, y }) {
  const { context, width, height, palette } = surface;
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  const acrossCount = Math.max(2, width / 90);
  const upCount = Math.max(2, (bottom - top) / 45);
  Object.assign(context, { fillStyle: palette.muted, textAlign: "right", textBaseline: "middle" });
  for (const tick of up.ticks ?? y.ticks(upCount)) {
    context.fillText((up.format ?? y.tickFormat(upCount))(tick), left - 5, y(tick));
    if (frame === "grid")
      rule(
        surface,
        [
          [left, y(tick)],
          [right, y(tick)],
        ],
        { stroke: palette.line },
      );
  }
  context.textAlign = "center";
  for (const tick of across.ticks ?? x.ticks(acrossCount))
    context.fillText((across.format ?? x.tickFormat(acrossCount))(tick), x(tick), bottom + 11);
  context.fillText(
    across.label ?? "",
    (left + right) / 2,
    Math.min(height - 8, bottom + 28),
    right - left,
  );
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(up.label ?? "", -(top + bottom) / 2, Math.max(7, left - 43), height);
  context.restore();
  rule(
    surface,
    [
      [left, top],
      [left, bottom],
      [right, bottom],
    ],
    { stroke: palette.edge },
  );
}

/** @template T @param {(data: T, palette: Palette) => Chart} describe @returns {Painter<T>} */
export const chart = (describe) => (surface, data) => {
  const { context, width, height, palette } = surface;
  const described = describe(data, palette);
  const marks = described.marks.flatMap((mark) => mark || []);
  const margin = { ...MARGIN, ...described.margin };
  const top =
    margin.top +
    drawLegend(
      surface,
      marks.filter(({ style }) => style.name),
    );
  const room = [width - margin.left - margin.right, height - top - margin.bottom];
  const [across, up] = described.isSquare ? room.map(() => Math.min(...room)) : room;
  const left = margin.left + (room[0] - across) / 2;
  const [right, bottom] = [left + across, top + up];
  const scales = {
    x: scaleLinear(described.across.domain, [left, right]),
    y: scaleLinear(described.up.domain, [bottom, top]),
  };
  if (described.frame !== "none") drawAxes(surface, described, scales);
  if (described.clips) {
    const inside = new Path2D();
    inside.rect(left, top, across, up);
    context.clip(inside);
  }
  for (const mark of marks) mark.draw(surface, scales);
  return scales;
};
