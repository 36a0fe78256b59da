/** Makes the site's files of images that follow from those in www/data. */

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

const PIXELS_OFFSET = 16;
const LABELS_OFFSET = 8;

/** @param {string} folder A copy of www/data. */
export async function writeDerivedData(folder) {
  // These need the engine, which is built first.
  const { init, rasterize } = await import("../js/index.js");
  const { PIXELS } = await import("../js/image.js");
  const { DEFAULTS } = await import("../www/state/settings.js");
  await init();
  const read = (/** @type {string} */ name) => gunzipSync(readFileSync(join(folder, name)));
  /** @param {string} name @param {Uint8Array[]} parts */
  const write = (name, parts) =>
    writeFileSync(join(folder, name), gzipSync(Buffer.concat(parts), { level: 9 }));

  // The pen-written digits are kept as strokes, and drawn here so that no visit has to.
  /** @type {{ label: number, strokes: [number, number][][] }[]} */
  const digits = JSON.parse(read("handwriting.bin").toString());
  const pen = digits.map(({ label, strokes }) => ({ label, pixels: rasterize(strokes) }));
  write("pen-digits.bin", [
    Uint8Array.from(pen, ({ label }) => label),
    ...pen.map(({ pixels }) => pixels),
  ]);
  rmSync(join(folder, "handwriting.bin"));

  const scans = read("mnist-quick/train-images-idx3-ubyte.bin").subarray(PIXELS_OFFSET);
  const scanned = Array.from(
    read("mnist-quick/train-labels-idx1-ubyte.bin").subarray(LABELS_OFFSET),
    (label, row) => ({ label, pixels: scans.subarray(row * PIXELS, (row + 1) * PIXELS) }),
  );
  const all = [...pen, ...scanned];
  const header = { label: DEFAULTS.normal, trainLabels: all.map(({ label }) => label) };
  write("opening.bin", [
    Buffer.from(`${JSON.stringify(header)}\n`),
    ...all.filter(({ label }) => label === header.label).map(({ pixels }) => pixels),
  ]);
}
