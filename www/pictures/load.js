/** Reads pictures, folders and zips into a set, a few at a time so that memory stays flat. */

import { sum } from "d3-array";
import { kindOf, pathOf } from "../files.js";
import { pictures as words } from "../text/pictures.js";
import { see } from "./decode.js";
import { LIMITS } from "./limits.js";
import { asSet } from "./set.js";
import { withZipsOpened } from "./zips.js";

/**
 * @typedef {{ signal: AbortSignal, onProgress(share: number): void }} Context
 * @typedef {import("./zips.js").Skipped} Skipped
 * @typedef {{ name: string, pictures: { path: string, ink: Uint8Array, grey: Uint8Array }[], skipped: Skipped[] }} Loaded
 */

const AT_ONCE = 4;
/** A larger file is taken for a photograph, which is some 50 MB while it is decoded. */
const SMALL_BYTES = 200_000;

/** @param {File[]} files @param {string} owner @param {Context} context */
export async function loadPictures(files, owner, { signal, onProgress }) {
  /** @type {Skipped[]} */
  const skipped = [];
  const sources = (await withZipsOpened(files, skipped)).filter(({ path, type }) => {
    const isPicture = kindOf({ name: path, type }) === "picture";
    if (!isPicture) skipped.push({ path, reason: words.reasons.notAPicture });
    return isPicture;
  });
  if (sources.length > LIMITS.pictures) throw new Error(words.tooMany(LIMITS.pictures));
  const bytes = sum(sources, ({ size }) => size);
  if (bytes > LIMITS.unpackedBytes) throw new Error(words.tooLarge(LIMITS.unpackedBytes));

  /** @type {Loaded["pictures"]} */
  const pictures = [];
  const queue = sources.entries();
  const readOn = async () => {
    for (const [done, source] of queue) {
      signal.throwIfAborted();
      onProgress(done / sources.length);
      await see(source).then(
        (seen) => pictures.push({ path: source.path, ...seen }),
        (error) => skipped.push({ path: source.path, reason: error.message }),
      );
    }
  };
  await Promise.all(
    Array.from({ length: bytes > SMALL_BYTES * sources.length ? 2 : AT_ONCE }, readOn),
  );
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const list of [pictures, skipped]) list.sort((a, b) => compare(a.path, b.path));
  const tops = new Set(files.map((file) => pathOf(file).split("/")[0]));
  return asSet(owner, { name: tops.size === 1 ? [...tops][0] : words.yours, pictures, skipped });
}
