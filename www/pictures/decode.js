/** One picture file, as the detectors would see it. */

import { imageDimensionsFromData } from "image-dimensions";
import { LANES, run } from "../engine/engine.js";
import { pictures as words } from "../text/pictures.js";
import { LIMITS } from "./limits.js";

/** The engine needs no more, and a photograph at this size is under 2 MB. */
const LONGEST_SIDE = 640;
/** A photograph's size comes after its metadata. */
const HEADER_BYTES = 1 << 19;

/** @param {{ width: number, height: number }} size */
function shrunk({ width, height }) {
  if (width * height > LIMITS.pixels) throw new Error(words.reasons.tooManyPixels(LIMITS.pixels));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  return [width, height].map((side) => Math.ceil(side * scale));
}

/** @param {Blob} blob */
async function decode(blob) {
  const size = imageDimensionsFromData(
    new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer()),
  );
  // The browser turns a photograph upright, so only one side can be given without squashing it.
  /** @type {ImageBitmapOptions} */
  const resizing =
    size && Math.max(size.width, size.height) > LONGEST_SIDE
      ? { resizeWidth: shrunk(size)[0], resizeQuality: "high" }
      : {};
  const bitmap = await createImageBitmap(blob, resizing).catch(() => {
    throw new Error(words.reasons.unreadable);
  });
  try {
    const [width, height] = shrunk(bitmap);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
    );
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, width, height);
    return { data: context.getImageData(0, 0, width, height).data, width, height };
  } finally {
    bitmap.close();
  }
}

/** Its error says why, and not which. @param {{ size: number, blob(): Promise<Blob> }} source */
export async function see({ size, blob }) {
  if (size > LIMITS.bytes) throw new Error(words.reasons.tooLarge(LIMITS.bytes));
  const content = await blob().catch(() => {
    throw new Error(words.reasons.damaged);
  });
  return run([...LANES.first, ...LANES.second], "seePicture", await decode(content), {
    urgent: true,
  });
}

/** @param {File} file */
export const readPicture = (file) =>
  see({ size: file.size, blob: async () => file }).catch((/** @type {Error} */ cause) => {
    throw new Error(words.refused(file.name, cause.message), { cause });
  });
