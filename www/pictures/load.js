/** Reads pictures, folders and zips into a set, a few at a time so that memory stays flat. */

import { sum } from "d3-array";
import { unzipRaw } from "unzipit";
import { isClutter, kindOf, pathOf } from "../files.js";
import { pictures as words } from "../text/pictures.js";
import { see } from "./decode.js";
import { LIMITS } from "./limits.js";
import { asSet } from "./set.js";

/**
 * @typedef {{ signal: AbortSignal, onProgress(share: number): void }} Context
 * @typedef {{ path: string, size: number, type?: string, blob(): Promise<Blob> }} Source
 * @typedef {{ path: string, reason: string }} Skipped
 * @typedef {{ name: string, pictures: { path: string, ink: Uint8Array, grey: Uint8Array }[], skipped: Skipped[] }} Loaded
 */

const AT_ONCE = 4;
/** A larger file is taken for a photograph, which is some 50 MB while it is decoded. */
const SMALL_BYTES = 200_000;

/** The files, with each zip's entries in its place. @param {File[]} files @param {Skipped[]} skipped @returns {Promise<Source[]>} */
export async function listed(files, skipped) {
  /** @param {File} file */
  async function within(file) {
    const path = pathOf(file);
    if (kindOf(file) !== "zip")
      return [{ path, size: file.size, type: file.type, blob: async () => file }];
    const { entries } = await unzipRaw(file).catch(() => {
      skipped.push({ path, reason: words.reasons.badZip });
      return { entries: [] };
    });
    return entries
      .filter(({ isDirectory, name }) => !isDirectory && !isClutter(name))
      .map((entry) => ({
        path: `${path}/${entry.name.replaceAll("\\", "/")}`,
        size: entry.size,
        blob: () => entry.blob(),
      }));
  }
  return (await Promise.all(files.map(within))).flat();
}

/** @param {File[]} files @param {string} owner @param {Context} context */
export async function loadPictures(files, owner, { signal, onProgress }) {
  /** @type {Skipped[]} */
  const skipped = [];
  const sources = (await listed(files, skipped)).filter(({ path, type }) => {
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
