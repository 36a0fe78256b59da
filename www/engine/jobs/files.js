/** Reads files that may be gzipped, and keeps the last image sets in the module. */

import * as wasm from "../../../pkg/misfit.js";
import { PIXELS } from "../../../js/image.js";
import { fileErrors } from "../../text/files.js";
import { borrow } from "./slots.js";

/** @import { ImageSet, Part } from "../sets.js" */

const KEPT_SETS = 2;
const HEADER_BYTES = 16;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** The file's content as a stream, and its length, which gzip records in its last four bytes. @param {File} file */
async function open(file) {
  const [first, second] = await bytesOf(file.slice(0, 2));
  if (first !== 0x1f || second !== 0x8b || file.size < 18)
    return { stream: file.stream(), length: file.size };
  const length = new DataView(await file.slice(-4).arrayBuffer()).getUint32(0, true);
  return { stream: file.stream().pipeThrough(new DecompressionStream("gzip")), length };
}

/** @param {File} file @param {number} [limit] Stops after this many bytes. */
async function read(file, limit = Infinity) {
  const { stream, length } = await open(file);
  const [reader, bytes] = [stream.getReader(), new Uint8Array(Math.min(length, limit))];
  try {
    for (let filled = 0; filled < limit;) {
      const { done, value } = await reader.read();
      if (done) return { bytes, length };
      bytes.set(value.subarray(0, Math.min(value.length, limit - filled)), filled);
      filled += value.length;
    }
  } catch (cause) {
    throw new Error(fileErrors.damaged(file.name), { cause });
  }
  reader.cancel().catch(() => {});
  return { bytes, length };
}

/** @param {File} file */
export const inflate = async (file) => (await read(file)).bytes;

/** @param {{ file: File }} args */
export async function idxHeader({ file }) {
  const { bytes, length } = await read(file, HEADER_BYTES);
  return wasm.idxHeader(file.name, bytes, length);
}

/** @param {Part} part */
async function readPart(part) {
  const values = async (/** @type {File} */ file) => {
    const { offset } = await idxHeader({ file });
    return (await inflate(file)).subarray(offset);
  };
  const [images, labels] = await Promise.all([values(part.images), values(part.labels)]);
  return borrow(
    new wasm.Dataset(images, PIXELS),
    (rows) => new wasm.Images(rows, new Int32Array(labels)),
  );
}

/** @type {Map<string, { train: wasm.Images, test: wasm.Images }>} */
const sets = new Map();

/** @param {ImageSet} set */
export async function openSet(set) {
  let opened = sets.get(set.id);
  if (!opened) {
    const [train, test] = await Promise.all([readPart(set.train), readPart(set.test)]);
    opened = { train, test };
  }
  sets.delete(set.id);
  sets.set(set.id, opened);
  for (const [id, { train, test }] of [...sets].slice(0, -KEPT_SETS)) {
    sets.delete(id);
    train.free();
    test.free();
  }
  return opened;
}
