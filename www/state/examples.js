/** The drawings that a visitor has taught, and how they are written in a link. */

import { PIXELS } from "../../js/image.js";
import { ALPHABET, drawing } from "./codecs.js";
import { OWN } from "./own.js";

/**
 * @typedef {object} Example It has strokes or pixels.
 * @property {string} to "own", or a data set and a class, as in "mnist3".
 * @property {import("./codecs.js").Drawing} [strokes]
 * @property {Uint8Array} [pixels]
 * @property {string} [by] The file that it came in.
 */

export const MAX_EXAMPLES = 2000;
/** Each is learned with bent copies, and so counts as many. */
export const MAX_ADDED_TO_A_SET = 100;
const LONGEST_NAME = 60;
const LEVELS = ALPHABET.length - 1;

/** @param {Example} example */
export const inkOf = ({ strokes = [], pixels }) =>
  pixels
    ? `*${Array.from(pixels, (value) => ALPHABET[Math.round((value * LEVELS) / 255)]).join("")}`
    : drawing.write(strokes);

/** @param {unknown} to @param {unknown} ink @param {unknown} [name] @returns {Example | undefined} */
export function readExample(to, ink, name) {
  if (typeof to !== "string" || typeof ink !== "string") return undefined;
  if (!/^(own|(mnist|fashion|files\d{1,10}-)\d{1,3})$/.test(to)) return undefined;
  const by =
    (typeof name === "string" && name.replace(/[:,]/g, " ").slice(0, LONGEST_NAME)) || undefined;
  if (ink.length === PIXELS + 1 && /^\*[\w-]+$/.test(ink)) {
    const level = (/** @type {string} */ letter) =>
      Math.round((ALPHABET.indexOf(letter) * 255) / LEVELS);
    return { to, pixels: Uint8Array.from(ink.slice(1), level), by };
  }
  const strokes = drawing.read(ink);
  return strokes?.length ? { to, strokes, by } : undefined;
}

/** @type {WeakMap<Example, string>} A link is written at every change, and may hold a whole class's drawings. */
const written = new WeakMap();

/** @param {Example} example */
function writeExample(example) {
  if (!written.has(example))
    written.set(example, [example.to, inkOf(example), example.by].filter(Boolean).join(":"));
  return written.get(example);
}

/** @type {import("./codecs.js").Codec<Example[]>} */
export const examplesCodec = {
  read(text) {
    const items = text ? text.split(",", MAX_EXAMPLES + 1) : [];
    const examples = items.flatMap((item) => {
      const [to, ink, by] = item.split(":");
      return readExample(to, ink, by) ?? [];
    });
    return examples.length === items.length && !areTooMany(examples) ? examples : undefined;
  },
  write: (examples) => examples.map(writeExample).join(","),
};

/** Whether there is no room for these. @param {Example[]} examples */
export const areTooMany = (examples) =>
  examples.length > MAX_EXAMPLES ||
  examples.filter(({ to }) => to !== OWN).length > MAX_ADDED_TO_A_SET;
