/** Reads files that may be gzipped, from bytes in a worker or from a Blob on the page. */

import { fileErrors } from "../text/files.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ name: string, bytes: Bytes }} NamedBytes
 * @typedef {{ name: string, size: number, slice(start: number, end: number): Promise<Bytes> }} Source
 */

/** Small pieces, so that a file which unpacks to far more than it claims is caught early. */
const PIECE = 1 << 16;
const SMALLEST_GZIP = 18;
export const IDX_HEADER_BYTES = 16;

/** @param {string} name @param {unknown} [cause] */
export const damaged = (name, cause) => new Error(fileErrors.damaged(name), { cause });

/** @param {NamedBytes} file */
export function jsonOf({ name, bytes }) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw damaged(name, cause);
  }
}

/** @param {NamedBytes} file @returns {Source} */
export const fromBytes = ({ name, bytes }) => ({
  name,
  size: bytes.length,
  slice: async (start, end) => bytes.subarray(start, end),
});

/** @param {File} file @returns {Source} */
export const fromFile = (file) => ({
  name: file.name,
  size: file.size,
  slice: async (start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer()),
});

/** @param {Source} source */
function gunzipped({ size, slice }) {
  let sent = 0;
  const pieces = new ReadableStream({
    async pull(output) {
      if (sent >= size) return output.close();
      output.enqueue(await slice(sent, sent + PIECE));
      sent += PIECE;
    },
  });
  return pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
}

/** @param {Source} source */
async function isGzipped({ size, slice }) {
  const [first, second] = await slice(0, 2);
  return first === 0x1f && second === 0x8b && size >= SMALLEST_GZIP;
}

/** gzip records the content's length in its last four bytes. @param {Source} source */
async function lengthOf(source) {
  const { size, slice } = source;
  if (!(await isGzipped(source))) return size;
  return new DataView((await slice(size - 4, size)).slice().buffer).getUint32(0, true);
}

/**
 * Gives the content to `take` piece by piece, up to `limit` bytes.
 * @param {Source} source @param {(piece: Uint8Array, start: number) => void} take
 */
export async function eachPiece(source, take, limit = Infinity) {
  if (!(await isGzipped(source)))
    return take(await source.slice(0, Math.min(source.size, limit)), 0);
  const [reader, length] = [gunzipped(source), await lengthOf(source)];
  try {
    for (let filled = 0; filled < limit;) {
      const { done, value } = await reader.read();
      if (done) break;
      const piece = value.subarray(0, Math.min(value.length, limit - filled));
      if (filled + piece.length > length) throw new RangeError();
      take(piece, filled);
      filled += piece.length;
    }
  } catch (cause) {
    if (cause instanceof WebAssembly.RuntimeError) throw cause;
    throw damaged(source.name, cause);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The content, or its first `limit` bytes, and its whole length. @param {Source} source */
export async function unpack(source, limit = Infinity) {
  const length = await lengthOf(source);
  const bytes = new Uint8Array(Math.min(length, limit));
  await eachPiece(source, (piece, start) => bytes.set(piece, start), limit);
  return { bytes, length };
}
