/**
 * Fetches the image sets that ship with the page.
 *
 * The first screen learns from one class, so the site also has that class as a file of its own, the
 * opening. The first results then wait for half the bytes.
 */

import { DEFAULTS } from "../state/settings.js";
import { asset, siteUrl } from "./assets.js";
import { LANES, cargo, run } from "./engine.js";
import { openingOf } from "./jobs/slots.js";
import { QUICK, chosenSet, takesPen } from "./shipped.js";
import { jsonOf } from "./unpack.js";

/**
 * @import { Settings } from "../state/settings.js"
 * @import { Waiter } from "./assets.js"
 * @import { ImageSet } from "./sets.js"
 */

/** @param {string} path @param {Waiter} waiter */
const file = async (path, waiter) => ({
  name: path.slice(path.lastIndexOf("/") + 1),
  bytes: await asset(`data/${path}`, waiter),
});

/** @param {string} folder @param {"train" | "t10k"} part @param {Waiter} waiter */
async function loadPart(folder, part, { onProgress, ...waiter }) {
  const [images, labels] = await Promise.all([
    file(`${folder}/${part}-images-idx3-ubyte.bin`, { onProgress, ...waiter }),
    file(`${folder}/${part}-labels-idx1-ubyte.bin`, waiter),
  ]);
  return { images, labels };
}

/** @param {string} folder @param {boolean} withPen @param {Waiter} waiter */
async function loadParts(folder, withPen, { onProgress, ...waiter }) {
  const [train, test, pen] = await Promise.all([
    loadPart(folder, "train", { onProgress, ...waiter }),
    loadPart(folder, "t10k", waiter),
    withPen ? file("pen-digits.bin", waiter) : undefined,
  ]);
  return { train, test, pen };
}

/** @param {string} folder @param {Waiter} waiter @returns {Promise<number[]>} */
const loadPositions = async (folder, waiter) =>
  jsonOf(await file(`${folder}/positions.json`, waiter));

/**
 * @param {import("./shipped.js").SetKind} kind @param {boolean} withPen Whether to add the pen-written digits.
 * @param {Waiter} waiter Follows the largest file. @returns {Promise<ImageSet>}
 */
export async function loadSet({ id: folder, perClass }, withPen, { onProgress, ...waiter }) {
  const id = withPen ? `${folder}+pen` : folder;
  const [parts, positions] = await Promise.all([
    loadParts(folder, withPen, { onProgress, ...waiter }),
    perClass && loadPositions(folder, waiter),
  ]);
  return { id, name: id, positions, cargo: cargo(`sets/${id}`, id, "holdSet", async () => parts) };
}

/** The quick set, whose other classes wait until a job needs them. @param {Waiter} waiter @returns {Promise<ImageSet>} */
async function loadOpening(waiter) {
  const id = `${QUICK.id}+pen`;
  const [opening, test, positions] = await Promise.all([
    file("opening.bin", waiter),
    loadPart(QUICK.id, "t10k", waiter),
    loadPositions(QUICK.id, waiter),
  ]);
  const download = (/** @type {Waiter} */ later = {}) => loadParts(QUICK.id, true, later);
  return {
    id,
    name: id,
    positions,
    cargo: { ...cargo(`sets/${id}`, id, "holdSet", download), download },
    opening: cargo(openingOf(`sets/${id}`), id, "holdOpening", async () => ({ opening, test })),
  };
}

/** The shipped set that the Digits view shows. @param {Settings} settings @param {Waiter} waiter */
export function loadDigitsSet(settings, waiter) {
  const kind = chosenSet(settings);
  const withPen = takesPen(kind, settings);
  const opens = siteUrl && kind === QUICK && withPen && settings.normal === DEFAULTS.normal;
  return opens ? loadOpening(waiter) : loadSet(kind, withPen, waiter);
}

/** What a job needs that learns from `normal`. @param {{ images: Pick<ImageSet, "cargo" | "opening">, normal?: number, mixed?: number }} spec */
export const cargoToLearn = ({ images, normal, mixed }) =>
  (normal === DEFAULTS.normal && !mixed ? images.opening : undefined) ?? images.cargo;

/**
 * Gives the workers the first screen's set while the page is still being laid out. A failure shows when the view asks.
 * @param {Settings} settings @param {EventTarget} element The rest of the set is fetched once a visitor uses it. @param {AbortSignal} signal
 */
export async function prepareSet(settings, element, signal) {
  if (settings.view !== "digits" || settings.marking || chosenSet(settings) !== QUICK) return;
  const waiter = { signal, isEarly: true };
  const images = await loadDigitsSet(settings, waiter);
  const fetchRest = () => images.cargo.download?.(waiter).catch(() => {});
  for (const type of ["pointerup", "keyup"])
    element.addEventListener(type, fetchRest, { once: true, signal });
  const needs = [images.opening ?? images.cargo];
  await Promise.all(
    [LANES.first, LANES.second].map((lanes) => run(lanes, "warmUp", undefined, { signal, needs })),
  );
}
