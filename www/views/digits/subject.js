/** What is on the pad: a drawing, an example, or a test image. */

import { pixelsOf } from "../../plots/image.js";
import { OWN_LABEL } from "../../state/own.js";
import { DEFAULTS } from "../../state/settings.js";
import { EXAMPLES } from "./examples.js";

/**
 * @import { Drawing } from "../../state/codecs.js"
 * @typedef {object} Subject
 * @property {"drawing" | "given" | "example" | "image" | "picture" | "blank"} source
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
 * @param {import("../../state/settings.js").Settings} settings @param {import("./teach/taught-set.js").TaughtSet} set
 * @param {{ strokes: Drawing, movedAt: number }} [pen] The drawing while the pen is down.
 * @returns {Subject}
 */
export function chooseSubject(
  { drawing, image: position, picture, files, data },
  { kind, images, classes, normal, isOwn },
  pen,
) {
  if (pen) return { source: "drawing", ...pen, isBlank: false };
  if (picture) {
    const isGrey = !isOwn && (files ? files.whole?.look === "grey" : data === "fashion");
    const image = isGrey ? picture.grey : picture.ink;
    return image.some(Boolean)
      ? { source: "picture", image, isBlank: false }
      : { source: "blank", isBlank: true };
  }
  const testImage = (/** @type {number} */ row) => ({
    image: images && pixelsOf(images, row),
    row,
    isBlank: false,
  });
  const picked =
    position === undefined ? -1 : Array.prototype.indexOf.call(images?.positions ?? [], position);
  if (picked >= 0) return { source: "image", ...testImage(picked) };
  if (drawing ? drawing.length === 0 : isOwn) return { source: "blank", isBlank: true };
  if (drawing)
    return {
      source: drawnHere.has(drawing) ? "drawing" : "given",
      strokes: drawing,
      isBlank: false,
    };
  const label = normal ?? classes.find((one) => one === DEFAULTS.normal) ?? classes[0];
  if (kind.isDigits) return { source: "example", strokes: EXAMPLES[label], isBlank: false };
  return { source: "example", ...testImage(Math.max(0, images?.labels.indexOf(label) ?? 0)) };
}

/** The change that puts a test image, or one of the visitor's examples, on the pad. @param {Pick<import("./teach/taught-set.js").TaughtSet, "images" | "examples">} set @param {number} row @returns {import("../../state/settings.js").Change} */
export function onPad({ images, examples }, row) {
  if (images?.labels[row] !== OWN_LABEL) return { image: images?.positions[row] };
  const { example, ink } = examples[images.positions[row] - 1];
  return {
    drawing: example.strokes ?? [],
    picture: example.pixels && { ink, grey: ink },
    image: undefined,
  };
}
