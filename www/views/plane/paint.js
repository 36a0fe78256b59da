/** Draws one detector's panel: its score field, its boundary, the points and its working. */

import { contours } from "d3-contour";
import { area, axes, stroke } from "../../plots/axes.js";
import { channels, colourOf } from "../../theme.js";

/**
 * @import { ScenePoint, Working } from "../../../pkg/misfit.js"
 * @import { Painter, Scales, Surface } from "../../plots/plot.js"
 * @typedef {ReturnType<typeof import("../../engine/jobs/plane.js").panel>} Fit
 * @typedef {object} PanelData
 * @property {{ index: number }} detector
 * @property {ScenePoint[]} points
 * @property {number[][]} bounds
 * @property {string[]} labels
 * @property {Fit} [field] The latest fit, for its shading and its boundary.
 * @property {Fit} [fit] The same, if it has these points.
 * @property {Working} [working]
 * @property {number} [hovered]
 * @property {number[]} [cursor] The keyboard's place.
 */

/** @type {WeakMap<Fit, { colour: string, wash: HTMLCanvasElement, rings: number[][][] }>} */
const fields = new WeakMap();

/** Made once for each fit, since hovering redraws often. @param {Fit} fit @param {string} colour */
function fieldOf(fit, colour) {
  const known = fields.get(fit);
  if (known?.colour === colour) return known;
  const { side, shade, excess } = fit;
  const image = new ImageData(side, side);
  const rgb = channels(colour);
  shade.forEach((value, cell) =>
    image.data.set([rgb[0], rgb[1], rgb[2], 135 * (1 - value) ** 2], 4 * cell),
  );
  const wash = Object.assign(document.createElement("canvas"), { width: side, height: side });
  wash.getContext("2d")?.putImageData(image, 0, 0);
  const rings = contours()
    .size([side, side])
    .contour(
      Array.from(excess, (value) => -value),
      0,
    )
    .coordinates.flat();
  fields.set(fit, { colour, wash, rings });
  return { wash, rings };
}

/** @param {Surface} surface @param {Scales} scales @param {Fit} fit @param {string} colour */
function paintField({ context }, scales, fit, colour) {
  const [left, top, width, height] = area(scales);
  const { wash, rings } = fieldOf(fit, colour);
  context.drawImage(wash, left, top, width, height);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 });
  context.beginPath();
  // Contours close along the edge of the grid, which is no part of the boundary.
  const onEdge = (/** @type {number[]} */ point) =>
    point.some((value) => value <= 0 || value >= fit.side);
  for (const ring of rings) {
    ring.forEach((point, index) => {
      const joined = index > 0 && !onEdge(point) && !onEdge(ring[index - 1]);
      context[joined ? "lineTo" : "moveTo"](
        left + (point[0] / fit.side) * width,
        top + (point[1] / fit.side) * height,
      );
    });
  }
  context.stroke();
}

/** @param {CanvasPath} context @param {number} x @param {number} y @param {number} radius */
function circle(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Surface} surface @param {Scales} scales @param {Working} working @param {PanelData} data */
function paintWorking({ context, palette }, { x, y }, working, { points, bounds, hovered = 0 }) {
  const trained = points.filter((point) => !point.unseen);
  const line = (/** @type {number[][]} */ ends) =>
    stroke(
      context,
      ends.map((end) => [x(end[0]), y(end[1])]),
    );
  const across = (
    /** @type {number} */ column,
    /** @type {number} */ at,
    /** @type {number[][]} */ box,
  ) => line(box[1 - column].map((end) => (column ? [end, at] : [at, end])));
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1 });

  for (const { name, rows } of working.roles) {
    context.beginPath();
    for (const point of rows.flatMap((row) => trained[row] ?? [])) {
      if (name === "border") context.rect(x(point.x) - 6, y(point.y) - 6, 12, 12);
      else if (name !== "noise") circle(context, x(point.x), y(point.y), name === "core" ? 4.5 : 7);
    }
    // Nearly all points are cores, and full rings would hide them.
    context.globalAlpha = name === "core" ? 0.3 : 1;
    context.stroke();
  }
  for (const other of working.neighbours.flatMap((row) => trained[row] ?? [])) {
    line([
      [points[hovered].x, points[hovered].y],
      [other.x, other.y],
    ]);
  }
  const box = bounds.map((range) => [...range]);
  for (const { column, at, above } of working.splits) {
    across(column, at, box);
    box[column][above ? 0 : 1] = at;
  }
  context.setLineDash([5, 3]);
  working.fences.forEach((fence, column) => fence.forEach((at) => across(column, at, bounds)));
  if (working.ball) {
    const { centre, radii } = working.ball;
    context.beginPath();
    context.ellipse(
      x(centre[0]),
      y(centre[1]),
      Math.abs(x(radii[0]) - x(0)),
      Math.abs(y(radii[1]) - y(0)),
      0,
      0,
      2 * Math.PI,
    );
    context.stroke();
    context.strokeRect(x(centre[0]) - 1, y(centre[1]) - 1, 2, 2);
  }
  context.setLineDash([]);
}

/** @param {Surface} surface @param {Scales} scales @param {PanelData} data */
function paintPoints({ context, palette }, { x, y }, { points, fit }) {
  /** @type {Record<"seen" | "unseen" | "flagged" | "planted", Path2D>} */
  const paths = {
    seen: new Path2D(),
    unseen: new Path2D(),
    flagged: new Path2D(),
    planted: new Path2D(),
  };
  points.forEach((point, index) => {
    const [left, top] = [x(point.x), y(point.y)];
    if (point.planted) {
      for (const [corner, [dx, dy]] of [
        [0, -9],
        [9, 0],
        [0, 9],
        [-9, 0],
        [0, -9],
      ].entries()) {
        paths.planted[corner ? "lineTo" : "moveTo"](left + dx, top + dy);
      }
    }
    if (!fit?.flags[index]) return circle(paths[point.unseen ? "unseen" : "seen"], left, top, 2.4);
    for (const side of [-3.5, 3.5]) {
      paths.flagged.moveTo(left - 3.5, top - side);
      paths.flagged.lineTo(left + 3.5, top + side);
    }
  });
  Object.assign(context, { fillStyle: palette.ink, strokeStyle: palette.ink, lineWidth: 1 });
  context.stroke(paths.planted);
  context.fill(paths.seen);
  context.stroke(paths.unseen);
  Object.assign(context, { strokeStyle: palette.odd, lineWidth: 2.2 }).stroke(paths.flagged);
}

/** @type {Painter<PanelData>} */
export function paintPanel(surface, data) {
  const { context, palette } = surface;
  const { bounds, labels, field, working, points, hovered, cursor } = data;
  const [across, up] = bounds.map((domain, axis) => ({ domain, label: labels[axis] }));
  const scales = axes(surface, across, up, { grid: false, left: 46, top: 14 });
  const { x, y } = scales;
  context.beginPath();
  context.rect(...area(scales));
  context.clip();
  if (field) paintField(surface, scales, field, colourOf(palette, data.detector));
  const point = hovered === undefined ? undefined : points[hovered];
  if (working && point) paintWorking(surface, scales, working, data);
  paintPoints(surface, scales, data);
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 2.5 });
  context.beginPath();
  if (point) circle(context, x(point.x), y(point.y), 10);
  if (cursor) context.rect(x(cursor[0]) - 4, y(cursor[1]) - 4, 8, 8);
  context.stroke();
  return scales;
}
