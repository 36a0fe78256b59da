/** Pictures as an image set, whose folders are its classes. */

import { PIXELS } from "../../js/image.js";
import { wholeSet } from "../engine/sets.js";
import { pictures as words } from "../text/pictures.js";
import { LIMITS } from "./limits.js";

const FEWEST = 3;

/** @param {{ ink: Uint8Array }} picture */
const hasInk = ({ ink }) => ink.some(Boolean);

/** Folders that are all numbers keep them as labels. @param {string[]} paths */
function classesOf(paths) {
  const folders = paths.map(
    (path) =>
      path
        .split("/")
        .at(-2)
        ?.replace(/\.zip$/i, "") ?? words.noFolder,
  );
  const names = [...new Set(folders)];
  if (names.length > LIMITS.classes) throw new Error(words.tooManyFolders(LIMITS.classes));
  const isLabelled = names.length > 1;
  if (isLabelled && names.every((name) => /^(0|[1-9]\d{0,2})$/.test(name)))
    return { isLabelled, labels: Int32Array.from(folders, Number) };
  return {
    isLabelled,
    classNames: names,
    labels: Int32Array.from(folders, (name) => names.indexOf(name)),
  };
}

/** @param {string} owner @param {import("./load.js").Loaded} loaded @param {"ink" | "grey"} [wanted] Absent: ink, if most pictures have any. */
export function asSet(owner, loaded, wanted) {
  const { name, pictures, skipped } = loaded;
  const inked = pictures.filter(hasInk);
  const look = wanted ?? (inked.length >= Math.max(FEWEST, pictures.length / 2) ? "ink" : "grey");
  const kept = look === "ink" ? inked : pictures;
  const blank = pictures.filter((one) => look === "ink" && !hasInk(one));
  const left = [...skipped, ...blank.map(({ path }) => ({ path, reason: words.reasons.blank }))];
  if (kept.length < FEWEST) throw new Error(words.tooFew(FEWEST, kept.length, left));
  const pixels = new Uint8Array(kept.length * PIXELS);
  kept.forEach((picture, row) => pixels.set(picture[look], row * PIXELS));
  const paths = kept.map(({ path }) => path);
  const within = (/** @type {string} */ path) =>
    path.startsWith(`${name}/`) ? path.slice(name.length + 1) : path;
  return wholeSet(owner, name, {
    pixels,
    ...classesOf(paths),
    paths: paths.map(within),
    look,
    loaded,
    skipped: left.map(({ path, reason }) => ({ path: within(path), reason })),
  });
}
