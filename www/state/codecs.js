/** How each kind of setting is written in a link. `read` returns undefined for an invalid value. */

/**
 * @template T
 * @typedef {object} Codec
 * @property {(text: string) => T | undefined} read
 * @property {(value: T) => string} write
 * @property {(text: string) => string[]} [rejects] The items of a list that `read` leaves out.
 */

/** @typedef {[number, number][][]} Drawing Strokes of points from 0 to `STEPS`, y pointing down. */
/** @typedef {[number, number, number][]} Points x and y from 0 to `STEPS`, then 1 if unseen plus 2 if planted. */

/** Two characters of the alphabet hold one coordinate. */
export const STEPS = 4095;
export const MAX_DRAWING_POINTS = 5000;
export const MAX_PLANE_POINTS = 2000;
export const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const writeStep = (/** @type {number} */ step) => ALPHABET[step >> 6] + ALPHABET[step & 63];
const writePoint = (/** @type {number[]} */ [x, y]) => writeStep(x) + writeStep(y);

/** @param {string} text @returns {[number, number]} */
function readPoint(text) {
  const [a, b, c, d] = [...text].map((letter) => ALPHABET.indexOf(letter));
  return [a * 64 + b, c * 64 + d];
}

/** @template {string} T @param {readonly T[]} choices @returns {Codec<T>} */
export const oneOf = (choices) => ({
  read: (text) => choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase()),
  write: String,
});

/** @template T @param {Codec<T>} item @returns {Codec<T[]>} */
export function listOf(item, { mayBeEmpty = true } = {}) {
  const split = (/** @type {string} */ text) => text.split(/[ ,]+/).filter(Boolean);
  return {
    read(text) {
      const values = [...new Set(split(text).flatMap((word) => item.read(word) ?? []))];
      return values.length || mayBeEmpty ? values : undefined;
    },
    write: (values) => values.map(item.write).join(","),
    rejects: (text) => split(text).filter((word) => item.read(word) === undefined),
  };
}

/** Exactly `length` values. @template T @param {Codec<T>} item @param {number} length @returns {Codec<T[]>} */
export const tuple = (item, length) => ({
  read(text) {
    const parts = text.split(",");
    const values = parts.flatMap((part) => item.read(part) ?? []);
    return parts.length === length && values.length === length ? values : undefined;
  },
  write: (values) => values.map(item.write).join(","),
});

/** A detector with a number, as in `pca:0.4`. @param {Codec<string>} id @param {Codec<number>} number @returns {Codec<{ id: string, at: number }>} */
export const placed = (id, number) => ({
  read(text) {
    const [before, after = ""] = text.split(":");
    const value = { id: id.read(before), at: number.read(after) };
    return value.id === undefined || value.at === undefined
      ? undefined
      : { id: value.id, at: value.at };
  },
  write: (value) => `${value.id}:${value.at}`,
});

/** @template {string} Word @template T @param {Word} word @param {Codec<T>} number @returns {Codec<Word | T>} */
export const wordOr = (word, number) => ({
  read: (text) => oneOf([word]).read(text) ?? number.read(text),
  write: String,
});

/** @type {Codec<boolean>} */
export const flag = {
  read: (text) =>
    /^(1|true|yes|on|)$/i.test(text) ? true : /^(0|false|no|off)$/i.test(text) ? false : undefined,
  write: (value) => (value ? "1" : "0"),
};

/** @param {{ min: number, max: number, whole: boolean, excludesMin?: boolean }} limit @returns {Codec<number>} */
export const number = ({ min, max, whole, excludesMin }) => ({
  read(text) {
    const value = text.trim() ? Number(text) : NaN;
    const fits = (excludesMin ? value > min : value >= min) && value <= max;
    return fits && (!whole || Number.isInteger(value)) ? value : undefined;
  },
  write: String,
});

/** @param {number} max @param {number} [min] */
export const whole = (max, min = 0) => number({ min, max, whole: true });

/** @param {number} longest @returns {Codec<string>} */
export const words = (longest) => ({
  read: (text) => (text && text.length <= longest ? text : undefined),
  write: String,
});

/** @type {Codec<Drawing>} */
export const drawing = {
  read(text) {
    const strokes = text ? text.split(".") : [];
    const valid =
      text.length <= 5 * MAX_DRAWING_POINTS &&
      strokes.every((stroke) => /^([\w-]{4})+$/.test(stroke));
    return valid
      ? strokes.map((stroke) => (stroke.match(/.{4}/g) ?? []).map(readPoint))
      : undefined;
  },
  write: (strokes) => strokes.map((stroke) => stroke.map(writePoint).join("")).join("."),
};

/** @type {Codec<Points>} */
export const points = {
  read(text) {
    if (text.length > 5 * MAX_PLANE_POINTS || !/^([\w-]{4}[0-3])*$/.test(text)) return undefined;
    return (text.match(/.{5}/g) ?? []).map((point) => [...readPoint(point), Number(point[4])]);
  },
  write: (values) => values.map((point) => writePoint(point) + point[2]).join(""),
};
