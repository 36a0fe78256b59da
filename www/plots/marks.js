/** The few things that every plot is made of. Places are in the plot's own units, and sizes in pixels. */

import { channels } from "../theme.js";

/**
 * @import { Scales, Surface } from "./plot.js"
 * @typedef {object} Style
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {number} [width]
 * @property {number[]} [dash]
 * @property {number} [alpha]
 * @property {string} [name] Puts the mark in the legend.
 * @typedef {{ style: Style, draw(surface: Surface, scales: Scales): void, traceSample?(path: Path2D, left: number, top: number): void }} Mark
 *   `traceSample` shows it in a legend. Without one, a line does.
 * @typedef {[left: number, bottom: number, right: number, top: number]} Box
 */

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {Style} style */
export function paintPath(context, path, { fill, stroke, width = 1, dash = [], alpha = 1 }) {
  context.save();
  Object.assign(context, {
    fillStyle: fill,
    strokeStyle: stroke,
    lineWidth: width,
    globalAlpha: alpha,
  });
  context.setLineDash(dash);
  if (fill) context.fill(path);
  if (stroke) context.stroke(path);
  context.restore();
}

/** @param {Style} style @param {(path: Path2D, scales: Scales) => void} trace @returns {Mark} */
const shape = (style, trace) => ({
  style,
  draw({ context }, scales) {
    const path = new Path2D();
    trace(path, scales);
    paintPath(context, path, style);
  },
});

/** @param {Path2D} path @param {number[][]} points In pixels. */
export const traceLine = (path, points) =>
  points.forEach(([left, top], index) => path[index ? "lineTo" : "moveTo"](left, top));

/** @param {number[][][]} runs Each is a list of points to join. @param {Style} style */
export const lines = (runs, style) =>
  shape(style, (path, { x, y }) => {
    for (const points of runs)
      traceLine(
        path,
        points.map((point) => [x(point[0]), y(point[1])]),
      );
  });

/** @param {Box[]} list @param {Style} style @param {number} [gap] Between boxes that lie side by side. */
export const boxes = (list, style, gap = 0) =>
  shape(style, (path, { x, y }) => {
    for (const [left, bottom, right, top] of list)
      path.rect(x(left) + gap / 2, y(top), x(right) - x(left) - gap, y(bottom) - y(top));
  });

/** @param {number[]} centre @param {number[]} radii @param {Style} style */
export const ellipse = (centre, radii, style) =>
  shape(style, (path, { x, y }) => {
    const [across, up] = [x, y].map((scale, axis) => Math.abs(scale(radii[axis]) - scale(0)));
    path.ellipse(x(centre[0]), y(centre[1]), across, up, 0, 0, 2 * Math.PI);
  });

/** Runs of corners about the origin, with a radius of 1. */
const OUTLINES = {
  square: [
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ],
  ],
  triangle: [
    [
      [0, -1.2],
      [1.1, 0.8],
      [-1.1, 0.8],
      [0, -1.2],
    ],
  ],
  diamond: [
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ],
  ],
  pointer: [
    [
      [-1, -1.4],
      [1, -1.4],
      [0, 0.2],
    ],
  ],
  cross: [
    [
      [-1, -1],
      [1, 1],
    ],
    [
      [-1, 1],
      [1, -1],
    ],
  ],
};

/** The largest symbol that a legend's line holds. */
const LEGEND_RADIUS = 6;

/** @param {"circle" | keyof typeof OUTLINES} symbol @param {number[][]} points @param {number} radius @param {Style} style @returns {Mark} */
export function symbols(symbol, points, radius, style) {
  /** @param {Path2D} path @param {number} left @param {number} top @param {number} size */
  function trace(path, left, top, size) {
    if (symbol === "circle") {
      path.moveTo(left + size, top);
      return path.arc(left, top, size, 0, 2 * Math.PI);
    }
    for (const corners of OUTLINES[symbol])
      traceLine(
        path,
        corners.map(([across, down]) => [left + size * across, top + size * down]),
      );
  }
  const mark = shape(style, (path, { x, y }) => {
    for (const point of points) trace(path, x(point[0]), y(point[1]), radius);
  });
  return {
    ...mark,
    traceSample: (path, left, top) => trace(path, left, top, Math.min(radius, LEGEND_RADIUS)),
  };
}

/** Text that is centred on a place, or `rise` pixels above it. @param {{ at: number[], text: string }[]} list @param {Style} style @returns {Mark} */
export const labels = (list, style, rise = 0) => ({
  style,
  draw({ context, width }, { x, y }) {
    Object.assign(context, { fillStyle: style.fill, textAlign: "center", textBaseline: "middle" });
    for (const { at, text } of list) {
      const rightmost = width - context.measureText(text).width / 2 - 2;
      context.fillText(text, Math.min(x(at[0]), rightmost), y(at[1]) - rise);
    }
  },
});

/** A square of one colour, with an opacity from 0 to 1 for each pixel. @param {ArrayLike<number>} opacities @param {string} colour */
export function wash(opacities, colour) {
  const side = Math.sqrt(opacities.length);
  const image = new ImageData(side, side);
  const rgb = channels(colour);
  for (let pixel = 0; pixel < opacities.length; pixel++) {
    for (let channel = 0; channel < 3; channel++) image.data[4 * pixel + channel] = rgb[channel];
    image.data[4 * pixel + 3] = 255 * opacities[pixel];
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas @param {Box} box @returns {Mark} */
export const picture = (canvas, [left, bottom, right, top]) => ({
  style: {},
  draw: ({ context }, { x, y }) =>
    context.drawImage(canvas, x(left), y(top), x(right) - x(left), y(bottom) - y(top)),
});
