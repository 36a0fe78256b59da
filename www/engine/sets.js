/** Image sets, and those that a visitor brings as IDX files. */

import { PIXELS } from "../../js/image.js";
import { text } from "../text.js";
import { LANES, cargo, run } from "./engine.js";
import { IDX_HEADER_BYTES, fromFile, unpack } from "./unpack.js";

/**
 * @import { Cargo } from "./pool.js"
 * @import { NamedBytes } from "./unpack.js"
 * @typedef {{ images: NamedBytes, labels: NamedBytes }} Part
 * @typedef {{ id: string, name: string, cargo: Cargo, opening?: Cargo, positions?: number[], whole?: WholeSet }} ImageSet
 *   `positions` gives each test image of a subset its index in the full set. `opening` stands in for
 *   `cargo` in jobs that learn from the first screen's class alone.
 *
 * @typedef {object} WholeSet A visitor's set that came in one piece, and can be inspected.
 * @property {Uint8Array} pixels
 * @property {Int32Array} labels
 * @property {string[]} [classNames] By label.
 * @property {boolean} isLabelled
 * @property {string[]} [paths] Of each picture.
 * @property {"ink" | "grey"} [look]
 * @property {import("../pictures/load.js").Loaded} [loaded] What the other look is made from.
 * @property {{ path: string, reason: string }[]} skipped
 */

/** Each worker that trains holds the set, and several copies of a large one could be too much for a phone. @param {{ trainCount: number }} images */
export const isLarge = ({ trainCount }) => trainCount > 20_000;

/** @param {File} file */
async function readHeader(file) {
  const { bytes, length } = await unpack(fromFile(file), IDX_HEADER_BYTES);
  return {
    file,
    ...(await run(LANES.quick, "idxHeader", { name: file.name, start: bytes, length })),
  };
}

/** A copy, so that the set outlives a change of the files on disk. @param {File} file */
const copyOf = async (file) => ({
  name: file.name,
  bytes: new Uint8Array(await file.arrayBuffer()),
});

let ownSets = 0;

/** @param {string} owner @param {string} name @param {WholeSet} whole @returns {ImageSet} */
export function wholeSet(owner, name, whole) {
  const id = `own-${++ownSets}`;
  const { pixels, labels } = whole;
  return {
    id,
    name,
    whole,
    cargo: cargo(`${owner}/set`, id, "holdWholeSet", async () => ({ pixels, labels })),
  };
}

/** @param {File[]} imageFiles @param {File | undefined} labelFile @param {string} owner */
async function readWhole(imageFiles, labelFile, owner) {
  const values = async (/** @type {File} */ file) =>
    /** @type {Uint8Array<ArrayBuffer>} */ (
      await run(LANES.first, "idxValues", await copyOf(file))
    );
  const pixels = new Uint8Array(
    await new Blob(await Promise.all(imageFiles.map(values))).arrayBuffer(),
  );
  const labels = labelFile
    ? Int32Array.from(await values(labelFile))
    : new Int32Array(pixels.length / PIXELS);
  return wholeSet(owner, imageFiles[0].name, {
    pixels,
    labels,
    isLabelled: Boolean(labelFile),
    skipped: [],
  });
}

/**
 * Sorts IDX files into training and test images and labels, from their headers alone. Images with no
 * labels, or one file of each, are a set too.
 * @param {File[]} files @param {string} owner
 * @returns {Promise<ImageSet | undefined>} Nothing while others are needed.
 */
export async function assembleSet(files, owner) {
  const isTest = (/** @type {File} */ file) => Number(/t10k|test/i.test(file.name));
  const headers = await Promise.all(files.map(readHeader));
  headers.sort((a, b) => isTest(a.file) - isTest(b.file) || b.count - a.count);
  const images = headers.filter(({ holdsImages }) => holdsImages);
  const labels = headers.filter(({ holdsImages }) => !holdsImages);
  if (images.length > 2 || labels.length > 2)
    throw new Error(text.errors.tooManyFiles(files.map((file) => file.name)));
  images.forEach((image, part) => {
    const label = labels[part];
    // Until all four are here, these two may belong to different parts.
    const paired =
      files.length === 4 ||
      (files.length === 2 && label && isTest(image.file) === isTest(label.file));
    if (paired && image.count !== label.count)
      throw new Error(
        text.errors.mismatch(image.file.name, image.count, label.file.name, label.count),
      );
  });
  const isPair = files.length === 2 && images[0]?.count === labels[0]?.count;
  if (labels.length === 0 || isPair)
    return readWhole(
      images.map(({ file }) => file),
      labels[0]?.file,
      owner,
    );
  if (files.length < 4) return undefined;

  const readPart = async (/** @type {number} */ part) => ({
    images: await copyOf(images[part].file),
    labels: await copyOf(labels[part].file),
  });
  const parts = { train: await readPart(0), test: await readPart(1) };
  const id = `own-${++ownSets}`;
  return {
    id,
    name: parts.train.images.name,
    cargo: cargo(`${owner}/set`, id, "holdSet", async () => parts),
  };
}
