/** What is on the pad: a drawing, an example, or a test image. */

import { pixelsOf } from "../../plots/image.js";
import { DEFAULTS } from "../../state/settings.js";
import { EXAMPLES } from "./examples.js";

/**
 * @import { Drawing } from "../../state/codecs.js"
 * @typedef {object} Subject
 * @property {"drawing" | "given" | "example" | "image" | "blank"} source
 *   "drawing" is what the visitor drew here, and "given" a drawing from a link, an attribute or a lesson.
 * @property {Drawing} [strokes]
 * @property {Uint8Array} [image]
 * @property {number} [row] Of the test image.
 * @property {boolean} isBlank
 * @property {number} [movedAt] When the pen moved, while it is down.
 */

/** @type {WeakSet<Drawing>} */
const drawnHere = new WeakSet();

/** Notes that the visitor drew this. @param {Drawing} strokes */
export function drawn(strokes) {
  drawnHere.add(strokes);
  return strokes;
}

/**
 * @param {import("../../state/settings.js").Settings} settings @param {import("../images.js").SetState} set
 * @param {{ strokes: Drawing, movedAt: number }} [pen] The drawing while the pen is down.
 * @returns {Subject}
 */
export function chooseSubject(
  { drawing, image: position },
  { kind, images, classes, normal },
  pen,
) {
  if (pen) return { source: "drawing", ...pen, isBlank: false };
  const testImage = (/** @type {number} */ row) => ({
    image: images && pixelsOf(images, row),
    row,
    isBlank: false,
  });
  const picked =
    position === undefined ? -1 : Array.prototype.indexOf.call(images?.positions ?? [], position);
  if (picked >= 0) return { source: "image", ...testImage(picked) };
  if (drawing?.length === 0) return { source: "blank", isBlank: true };
  if (drawing)
    return {
      source: drawnHere.has(drawing) ? "drawing" : "given",
      strokes: drawing,
      isBlank: false,
    };
  const label = normal ?? classes.find((one) => one === DEFAULTS.normal) ?? classes[0];
  if (kind.isDigits) return { source: "example", strokes: EXAMPLES[label], isBlank: false };
  return { source: "example", ...testImage(images?.labels.indexOf(label) ?? 0) };
}
