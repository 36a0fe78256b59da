/** Draws what is on the pad, with its odd parts tinted. */

import { scaleLinear } from "d3-scale";
import { SIDE } from "../../../js/image.js";
import { paintImage } from "../../plots/image.js";
import { traceLine, wash } from "../../plots/marks.js";
import { STEPS } from "../../state/codecs.js";

/**
 * @import { Surface } from "../../plots/plot.js"
 * @typedef {Pick<import("./subject.js").Subject, "strokes" | "image">} Subject
 * @typedef {{ image: Uint8Array, heat: Float64Array, square?: Float64Array }} Blame Each pixel's part in the score, and where the pixels lie on the pad.
 */

/** The opacity of the tint that marks missing ink. */
const ON_PAPER = 0.22;
/** Ink is fully red from this heat up, and stays black below a third of it. */
const HOT = 0.35;
const redness = (/** @type {number} */ heat) => Math.max(0, Math.min(1, 1.5 * (heat / HOT) - 0.5));

/** Bare paper is tinted only from this heat up, or it would look smudged. */
const GAP = 0.55;

/** @param {Blame} blame */
const gapsOf = ({ heat, image }) =>
  heat.map((value, pixel) => (image[pixel] === 0 && value > GAP ? ON_PAPER : 0));

/** @param {Surface} surface @param {Path2D} ink @param {Blame} [blame] */
function paintStrokes({ context, width, palette }, ink, blame) {
  const stroke = (/** @type {string | CanvasPattern | null} */ strokeStyle) =>
    Object.assign(context, { strokeStyle, lineWidth: width / 17, lineCap: "round" }).stroke(ink);
  if (!blame?.square) return stroke(palette.ink);
  const [left, top, side] = blame.square.map((steps) => (steps / STEPS) * width);
  context.drawImage(wash(gapsOf(blame), palette.odd), left, top, side, side);
  stroke(palette.ink);
  const pattern = context.createPattern(wash(blame.heat.map(redness), palette.odd), "no-repeat");
  pattern?.setTransform({ a: side / SIDE, d: side / SIDE, e: left, f: top });
  stroke(pattern);
}

/** @param {Surface} surface @param {Uint8Array} ink @param {Blame} [blame] */
function paintTestImage({ context, width, height, palette }, ink, blame) {
  context.drawImage(
    paintImage(document.createElement("canvas"), { ink }, palette),
    0,
    0,
    width,
    height,
  );
  if (!blame) return;
  const onInk = blame.heat.map((heat, pixel) => (redness(heat) * ink[pixel]) / 255);
  for (const opacities of [gapsOf(blame), onInk])
    context.drawImage(wash(opacities, palette.odd), 0, 0, width, height);
}

/** @type {import("../../plots/plot.js").Painter<Subject & { blame?: Blame, cursor?: { at: number[], isDown: boolean } }>} */
export function paintPad(surface, { strokes = [], image, blame, cursor }) {
  const { context, width, height, palette } = surface;
  const [x, y] = [width, height].map((length) => scaleLinear([0, STEPS], [0, length]));
  const path = new Path2D();
  for (const points of strokes) {
    // The small step makes a single tap visible.
    traceLine(path, [
      [x(points[0][0]) + 0.01, y(points[0][1])],
      ...points.map((point) => [x(point[0]), y(point[1])]),
    ]);
  }
  if (image) paintTestImage(surface, image, blame);
  else paintStrokes(surface, path, blame);
  if (cursor) {
    Object.assign(context, {
      strokeStyle: palette.accent,
      fillStyle: palette.accent,
      lineWidth: 2,
    });
    context.beginPath();
    context.arc(x(cursor.at[0]), y(cursor.at[1]), width / 28, 0, 2 * Math.PI);
    context[cursor.isDown ? "fill" : "stroke"]();
  }
  return { x, y };
}
