/** What pointers and keys do on the Plane. Each handler gives the new pointing, and the new points if they change. */

import { leastIndex } from "d3-array";
import { locate } from "../../plots/plot.js";
import { STEPS } from "../../state/codecs.js";
import { DIRECTIONS } from "../keys.js";

/**
 * @import { ScenePoint } from "../../../pkg/misfit.js"
 * @import { Points } from "../../state/codecs.js"
 * @typedef {{ points: ScenePoint[], bounds: number[][], erases: boolean }} Sheet
 * @typedef {object} Pointing
 * @property {number} [hovered] The point whose working is shown.
 * @property {number[]} [cursor] The keyboard's place.
 * @property {"drag" | "wipe" | "tap"} [gesture] A tap acts when it ends, so that a swipe can scroll instead.
 * @typedef {{ pointing: Pointing, points?: ScenePoint[] }} Edit
 */

const REACH_PIXELS = 12;
const KEY_STEP = 1 / 50;

/** @param {Points} steps @param {number[][]} bounds @returns {ScenePoint[]} */
export const fromSteps = (steps, bounds) =>
  steps.map((point) => {
    const [x, y] = bounds.map(([low, high], axis) => low + (point[axis] / STEPS) * (high - low));
    return { x, y, unseen: point[2] % 2 === 1, planted: point[2] >= 2 };
  });

/** @param {ScenePoint[]} points @param {number[][]} bounds @returns {Points} */
export const toSteps = (points, bounds) =>
  points.map(({ x, y, unseen, planted }) => {
    const [across, up] = bounds.map(([low, high], axis) =>
      Math.round(Math.max(0, Math.min(1, ([x, y][axis] - low) / (high - low))) * STEPS),
    );
    return [across, up, Number(unseen) + 2 * Number(planted)];
  });

/** @param {Sheet} sheet @param {Pointing} pointing @param {number[]} at @returns {Edit} */
const add = ({ points }, pointing, [x, y]) => ({
  pointing: { ...pointing, hovered: points.length },
  points: [...points, { x, y, unseen: false, planted: false }],
});

/** @param {Sheet} sheet @param {Pointing} pointing @param {number[]} at @returns {Edit} */
const moveHovered = ({ points }, pointing, [x, y]) => ({
  pointing,
  points: points.map((point, index) => (index === pointing.hovered ? { ...point, x, y } : point)),
});

/** @param {Sheet} sheet @param {Pointing} pointing @returns {Edit} */
const eraseHovered = ({ points }, { hovered, ...pointing }) => ({
  pointing,
  points: hovered === undefined ? undefined : points.filter((_, index) => index !== hovered),
});

/** @param {Sheet} sheet @param {(point: ScenePoint) => number} distance @param {number} reach */
function nearest({ points }, distance, reach) {
  const index = leastIndex(points, distance) ?? -1;
  return index >= 0 && distance(points[index]) <= reach ? index : undefined;
}

/** @param {Sheet} sheet @param {PointerEvent} event */
function pointUnder(sheet, event) {
  const place = locate(event);
  return (
    place &&
    nearest(
      sheet,
      ({ x, y }) => Math.hypot(place.x(x) - place.left, place.y(y) - place.top),
      REACH_PIXELS,
    )
  );
}

/** @param {Sheet} sheet @param {Pointing} pointing @param {PointerEvent} event @returns {Edit} */
export function press(sheet, pointing, event) {
  if (event.button !== 0) return { pointing };
  const hovered = pointUnder(sheet, event);
  const erases = sheet.erases || event.altKey;
  if (erases && event.pointerType !== "touch")
    return eraseHovered(sheet, { hovered, gesture: "wipe" });
  return { pointing: { hovered, gesture: erases || hovered === undefined ? "tap" : "drag" } };
}

/** @param {Sheet} sheet @param {Pointing} pointing @param {PointerEvent} event @returns {Edit} */
export function move(sheet, pointing, event) {
  const at = locate(event)?.at;
  if (pointing.gesture === "tap" || !at) return { pointing };
  if (pointing.gesture === "drag") return moveHovered(sheet, pointing, at);
  const hovered = pointUnder(sheet, event);
  if (pointing.gesture === "wipe") return eraseHovered(sheet, { ...pointing, hovered });
  return { pointing: hovered === pointing.hovered ? pointing : { ...pointing, hovered } };
}

/** @param {Sheet} sheet @param {Pointing} pointing @param {PointerEvent} event @returns {Edit} */
export function lift(sheet, { gesture, ...pointing }, event) {
  const at = locate(event)?.at;
  if (gesture !== "tap" || event.type !== "pointerup" || !at) return { pointing };
  if (sheet.erases)
    return pointUnder(sheet, event) === pointing.hovered
      ? eraseHovered(sheet, pointing)
      : { pointing };
  const isInside = at.every(
    (value, axis) => value >= sheet.bounds[axis][0] && value <= sheet.bounds[axis][1],
  );
  return isInside ? add(sheet, pointing, at) : { pointing };
}

/** @param {Sheet} _sheet @param {Pointing} pointing @param {PointerEvent} event @returns {Edit} */
export const leave = (_sheet, pointing, event) => ({
  pointing: event.pointerType === "mouse" ? { ...pointing, hovered: undefined } : pointing,
});

/** @param {Sheet} sheet @param {Pointing} pointing @param {number[]} from @param {number[]} direction @param {boolean} drags @returns {Edit} */
function step(sheet, { hovered }, from, direction, drags) {
  const spans = sheet.bounds.map(([low, high]) => high - low);
  const steps = [direction[0], -direction[1]];
  const cursor = sheet.bounds.map(([low, high], axis) =>
    Math.max(low, Math.min(high, from[axis] + steps[axis] * KEY_STEP * spans[axis])),
  );
  if (drags && hovered !== undefined) return moveHovered(sheet, { hovered, cursor }, cursor);
  const distance = (/** @type {ScenePoint} */ { x, y }) =>
    Math.hypot((x - cursor[0]) / spans[0], (y - cursor[1]) / spans[1]);
  return { pointing: { cursor, hovered: nearest(sheet, distance, KEY_STEP) } };
}

/** @param {Sheet} sheet @param {Pointing} pointing @param {KeyboardEvent} event @returns {Edit | undefined} Nothing for a key that is not the Plane's. */
export function key(sheet, pointing, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const { points, bounds } = sheet;
  const { hovered } = pointing;
  const placeOf = (/** @type {number} */ index) => [points[index].x, points[index].y];
  const held = hovered !== undefined && hovered < points.length ? placeOf(hovered) : undefined;
  const cursor = pointing.cursor ?? held ?? bounds.map(([low, high]) => (low + high) / 2);
  const direction = DIRECTIONS[event.key];
  const jump = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (direction)
    return step(
      sheet,
      pointing,
      event.shiftKey ? (held ?? cursor) : cursor,
      direction,
      event.shiftKey,
    );
  if (jump && points.length) {
    const index = ((hovered ?? Math.min(0, -jump)) + jump + points.length) % points.length;
    return { pointing: { hovered: index, cursor: placeOf(index) } };
  }
  if (event.key === "Enter" || event.key === " ") return add(sheet, { cursor }, cursor);
  if (event.key === "Delete" || event.key === "Backspace")
    return eraseHovered(sheet, { hovered, cursor });
  if (event.key === "Escape" && (held || pointing.cursor)) return { pointing: {} };
  return undefined;
}
