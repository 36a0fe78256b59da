/** Draws one detector's panel: its score field, its boundary, the points and its working. */

import { pairs } from "d3-array";
import { contours } from "d3-contour";
import { chart } from "../../plots/chart.js";
import { ellipse, labels, lines, picture, symbols, wash } from "../../plots/marks.js";
import { colourOf } from "../../theme.js";

/**
 * @import { ScenePoint, Working } from "../../../pkg/misfit.js"
 * @import { Mark } from "../../plots/marks.js"
 * @import { Palette } from "../../theme.js"
 * @typedef {ReturnType<typeof import("../../engine/jobs/plane.js").panel>} Fit
 * @typedef {object} PanelData
 * @property {import("../../detectors.js").Detector} detector
 * @property {ScenePoint[]} points
 * @property {number[][]} bounds
 * @property {{ label: string, ticks?: number[] }[]} axes
 * @property {Fit} [field] The latest fit, for its shading and its boundary.
 * @property {Fit} [fit] The same, if it has these points.
 * @property {Working} [working]
 * @property {import("./steps.js").Step} [step] Of the working, if that is being stepped through.
 * @property {number} [hovered]
 * @property {number[]} [cursor] The keyboard's place.
 */

const STRONGEST_SHADE = 0.5;
const placeOf = (/** @type {ScenePoint} */ { x, y }) => [x, y];

/** The boundary as segments. Contours close along the edge of the grid, which is no part of it. @param {Fit} fit @param {number[][]} bounds */
function boundaryOf({ side, excess }, [[left, right], [bottom, top]]) {
  const rings = contours()
    .size([side, side])
    .contour(
      Array.from(excess, (value) => -value),
      0,
    )
    .coordinates.flat();
  const isInside = (/** @type {number[]} */ point) =>
    point.every((value) => value > 0 && value < side);
  const place = (/** @type {number[]} */ [column, row]) => [
    left + (column / side) * (right - left),
    top - (row / side) * (top - bottom),
  ];
  return rings
    .flatMap((ring) => pairs(ring))
    .filter((ends) => ends.every(isInside))
    .map((ends) => ends.map(place));
}

/** @type {WeakMap<Fit, { colour: string, marks: Mark[] }>} */
const fields = new WeakMap();

/** Made once for each fit, since hovering redraws often. @param {Fit} fit @param {number[][]} bounds @param {string} colour */
function fieldMarks(fit, bounds, colour) {
  const known = fields.get(fit);
  if (known?.colour === colour) return known.marks;
  const [[left, right], [bottom, top]] = bounds;
  const opacities = Array.from(fit.shade, (value) => STRONGEST_SHADE * (1 - value) ** 2);
  const marks = [
    picture(wash(opacities, colour), [left, bottom, right, top]),
    lines(boundaryOf(fit, bounds), { stroke: colour, width: 2 }),
  ];
  fields.set(fit, { colour, marks });
  return marks;
}

/** A line at `at` in one column, across a box. @param {number} column @param {number} at @param {number[][]} box */
const cut = (column, at, box) => box[1 - column].map((end) => (column ? [end, at] : [at, end]));

/** @param {Working} working @param {ScenePoint} point @param {PanelData} data @param {Palette} palette */
function workingMarks(
  { roles, neighbours, splits, fences, ball },
  point,
  { points, bounds },
  palette,
) {
  const trained = points.filter(({ unseen }) => !unseen);
  const places = (/** @type {number[]} */ rows) =>
    rows.flatMap((row) => trained[row] ?? []).map(placeOf);
  const solid = { stroke: palette.ink };
  const dashed = { ...solid, dash: [5, 3] };
  const ringed = (/** @type {Working["roles"][0]} */ { name, rows }) => {
    if (name === "border") return symbols("square", places(rows), 6, solid);
    // Nearly all points are cores, and full rings would hide them.
    if (name === "core") return symbols("circle", places(rows), 4.5, { ...solid, alpha: 0.3 });
    return name !== "noise" && symbols("circle", places(rows), 7, solid);
  };
  const box = bounds.map((range) => [...range]);
  const cuts = splits.map(({ column, at, above }) => {
    const line = cut(column, at, box);
    box[column][above ? 0 : 1] = at;
    return line;
  });
  return [
    ...roles.map(ringed),
    lines([...cuts, ...places(neighbours).map((other) => [placeOf(point), other])], solid),
    lines(
      fences.flatMap((fence, column) => fence.map((at) => cut(column, at, bounds))),
      dashed,
    ),
    // Each is a little farther along its cut, since cuts often lie close together.
    labels(
      cuts.map(([from, to], order) => ({
        at: from.map((end, axis) => end + ((to[axis] - end) * (order + 1)) / (cuts.length + 1)),
        text: String(order + 1),
      })),
      { fill: palette.accent },
      7,
    ),
    ball && ellipse(ball.centre, ball.radii, dashed),
    ball && symbols("square", [ball.centre], 1, solid),
  ];
}

/** @param {PanelData} data @param {Palette} palette */
function pointMarks({ points, fit }, { ink, odd }) {
  const passed = points.filter((_, index) => !fit?.flags[index]);
  return [
    symbols("diamond", points.filter(({ planted }) => planted).map(placeOf), 9, { stroke: ink }),
    symbols("circle", passed.filter(({ unseen }) => !unseen).map(placeOf), 2.6, { fill: ink }),
    symbols("circle", passed.filter(({ unseen }) => unseen).map(placeOf), 2.6, { stroke: ink }),
    symbols("cross", points.filter((_, index) => fit?.flags[index]).map(placeOf), 3.5, {
      stroke: odd,
      width: 2.2,
    }),
  ];
}

export const paintPanel = chart((/** @type {PanelData} */ data, palette) => {
  const { bounds, axes, field, working, points, hovered, cursor, step } = data;
  const [across, up] = bounds.map((domain, axis) => ({ domain, ...axes[axis] }));
  const point = hovered === undefined ? undefined : points[hovered];
  const chosen = { stroke: palette.accent, width: 2.5 };
  return {
    across,
    up,
    frame: "axes",
    margin: { left: 46, top: 22 },
    clips: true,
    isSquare: bounds[0].join() === bounds[1].join(),
    marks: [
      ...(field ? fieldMarks(field, bounds, colourOf(palette, data.detector)) : []),
      ...(working && point
        ? workingMarks({ ...working, ...step?.shows }, point, data, palette)
        : []),
      ...(step?.marks?.(palette) ?? []),
      ...pointMarks(data, palette),
      point && symbols("circle", [placeOf(point)], 10, chosen),
      cursor && symbols("square", [cursor], 4, chosen),
    ],
  };
});
