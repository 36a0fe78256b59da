/**
 * Makes the pen-written digits that the Digits view learns from, beside MNIST.
 *
 * Usage: node scripts/make-handwriting.js pendigits.json.gz
 */

import { group, min } from "d3-array";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { root } from "./shell.js";

/** @typedef {{ label: number, writer: number, strokes: number[][][] }} PenDigit */

const FROM_EACH_WRITER = 5;
/** Five steps to each of the image's pixels. */
const LONGEST_SIDE = 99;

/** Every third writer is left out, to measure with. @param {PenDigit[]} digits */
export function splitWriters(digits) {
  const writers = [...new Set(digits.map(({ writer }) => writer))];
  const isLeftOut = (/** @type {PenDigit} */ { writer }) => writers.indexOf(writer) % 3 === 2;
  return { learned: digits.filter((one) => !isLeftOut(one)), leftOut: digits.filter(isLeftOut) };
}

/** @param {number[][][]} strokes */
function coarsened(strokes) {
  const points = strokes.flat();
  const corner = [0, 1].map((axis) => min(points, (point) => point[axis]) ?? 0);
  const longest = Math.max(...points.flatMap(([x, y]) => [x - corner[0], y - corner[1]]));
  const place = (/** @type {number[]} */ point) =>
    point.map((value, axis) => Math.round(((value - corner[axis]) / longest) * LONGEST_SIDE));
  return strokes.map((stroke) =>
    stroke.map(place).filter((point, index, all) => String(point) !== String(all[index - 1])),
  );
}

/** Evenly spaced through each writer's digits of each class. @param {PenDigit[]} digits */
function choose(digits) {
  const groups = group(digits, ({ writer, label }) => `${writer} ${label}`).values();
  return [...groups].flatMap((own) =>
    Array.from({ length: FROM_EACH_WRITER }, (_, place) => {
      const { label, strokes } = own[Math.floor((place * own.length) / FROM_EACH_WRITER)];
      return { label, strokes: coarsened(strokes) };
    }),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { learned } = splitWriters(
    JSON.parse(gunzipSync(readFileSync(process.argv[2])).toString()),
  );
  const bytes = gzipSync(JSON.stringify(choose(learned)), { level: 9 });
  writeFileSync(join(root, "www/data/handwriting.bin"), bytes);
}
