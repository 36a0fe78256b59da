/** A tidy example of each digit, as a few points that a spline rounds into pen strokes. */

import { STEPS } from "../../state/codecs.js";

/** x and y in turn, from 0 to 100. A repeated point makes a corner. */
const SHAPES = [
  [[54, 16, 36, 28, 28, 54, 34, 79, 50, 84, 67, 68, 72, 40, 66, 21, 52, 17]],
  [[56, 16, 51, 48, 46, 84]],
  [[33, 28, 48, 17, 63, 24, 62, 46, 46, 70, 28, 80, 28, 80, 46, 76, 62, 79, 78, 78]],
  [[32, 23, 50, 16, 65, 24, 60, 39, 44, 48, 44, 48, 62, 52, 68, 67, 54, 82, 38, 83, 28, 76]],
  [
    [38, 19, 31, 40, 27, 56, 27, 56, 48, 56, 70, 51],
    [68, 17, 64, 50, 60, 85],
  ],
  [[75, 19, 58, 20, 42, 22, 42, 22, 36, 47, 36, 47, 54, 47, 65, 61, 57, 79, 40, 83, 27, 75]],
  [[60, 15, 43, 33, 34, 59, 40, 80, 57, 81, 69, 64, 61, 52, 47, 60, 43, 78]],
  [[27, 23, 50, 21, 71, 20, 71, 20, 59, 50, 46, 85]],
  [[68, 24, 54, 16, 38, 25, 43, 43, 58, 60, 58, 78, 44, 85, 33, 75, 42, 56, 58, 41, 69, 25]],
  [[65, 23, 51, 17, 36, 28, 33, 44, 46, 49, 60, 40, 66, 24, 66, 24, 61, 54, 54, 85]],
];
const STEPS_A_SPAN = 5;

/** Catmull-Rom. @param {number[]} flat @returns {[number, number][]} */
function smooth(flat) {
  const last = flat.length / 2 - 1;
  const along = (/** @type {number} */ position, /** @type {number} */ axis) => {
    const span = Math.floor(position);
    const t = position - span;
    const [a, b, c, d] = [-1, 0, 1, 2].map(
      (offset) => flat[2 * Math.max(0, Math.min(last, span + offset)) + axis],
    );
    const value =
      b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    return Math.round((value / 100) * STEPS);
  };
  return Array.from({ length: last * STEPS_A_SPAN + 1 }, (_, step) => [
    along(step / STEPS_A_SPAN, 0),
    along(step / STEPS_A_SPAN, 1),
  ]);
}

/** @type {import("../../state/codecs.js").Drawing[]} */
export const EXAMPLES = SHAPES.map((strokes) => strokes.map(smooth));
