/** Loads image sets: the ones that ship with the page, and IDX files that a visitor brings. */

import { PIXELS } from "../../js/image.js";
import { text } from "../text.js";
import { asset } from "./assets.js";
import { LANES, cargo, run } from "./engine.js";
import { QUICK, chosenSet } from "./shipped.js";
import { IDX_HEADER_BYTES, fromFile, unpack } from "./unpack.js";

/**
 * @import { Waiter } from "./assets.js"
 * @import { NamedBytes } from "./unpack.js"
 * @typedef {{ images: NamedBytes, labels: NamedBytes }} Part
 * @typedef {{ id: string, name: string, cargo: import("./pool.js").Cargo, positions?: number[], whole?: WholeSet }} ImageSet
 *   `positions` gives each test image of a subset its index in the full set.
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

const PEN_DIGITS = "data/pen-digits.bin";

/** Gives the workers the first screen's set while the page is still being laid out. A failure shows when the view asks. @param {import("../state/settings.js").Settings} settings @param {AbortSignal} signal */
export function prepareSet(settings, signal) {
  if (settings.view !== "digits" || settings.marking || chosenSet(settings) !== QUICK) return;
  loadSet(QUICK, settings.handwriting, { signal })
    .then(({ cargo: set }) =>
      Promise.all(
        [LANES.first, LANES.second].map((lanes) =>
          run(lanes, "warmUp", undefined, { signal, needs: [set] }),
        ),
      ),
    )
    .catch(() => {});
}

/**
 * @param {import("./shipped.js").SetKind} kind @param {boolean} withPen Whether to add the pen-written digits.
 * @param {Waiter} waiter Follows the largest file. @returns {Promise<ImageSet>}
 */
export async function loadSet({ id: folder, perClass }, withPen, { signal, onProgress }) {
  const id = withPen ? `${folder}+pen` : folder;
  /** @param {string} name @param {Waiter["onProgress"]} [onShare] */
  const file = async (name, onShare) => ({
    name,
    bytes: await asset(`data/${folder}/${name}`, { signal, onProgress: onShare }),
  });
  const [trainImages, trainLabels, testImages, testLabels, positions, pen] = await Promise.all([
    file("train-images-idx3-ubyte.bin", onProgress),
    file("train-labels-idx1-ubyte.bin"),
    file("t10k-images-idx3-ubyte.bin"),
    file("t10k-labels-idx1-ubyte.bin"),
    perClass && file("positions.json"),
    withPen ? asset(PEN_DIGITS, { signal }) : undefined,
  ]);
  const parts = {
    train: { images: trainImages, labels: trainLabels },
    test: { images: testImages, labels: testLabels },
    pen: pen && { name: PEN_DIGITS, bytes: pen },
  };
  return {
    id,
    name: id,
    cargo: cargo(`sets/${id}`, id, "holdSet", async () => parts),
    positions: positions && JSON.parse(new TextDecoder().decode(positions.bytes)),
  };
}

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
