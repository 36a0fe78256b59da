/** Jobs that read image sets into the module. */

import { flatStrokes } from "../../../js/arguments.js";
import { PIXELS } from "../../../js/image.js";
import * as wasm from "../../../pkg/misfit.js";
import { IDX_HEADER_BYTES, fromBytes, unpack } from "../unpack.js";
import { borrow, held, hold } from "./slots.js";

/**
 * @import { Part } from "../sets.js"
 * @import { NamedBytes } from "../unpack.js"
 */

/** @param {{ name: string, start: Uint8Array, length: number }} args */
export const idxHeader = ({ name, start, length }) => wasm.idxHeader(name, start, length);

/** @param {NamedBytes} file */
async function valuesOf(file) {
  const { bytes: start, length } = await unpack(fromBytes(file), IDX_HEADER_BYTES);
  const { offset } = idxHeader({ name: file.name, start, length });
  return (await unpack(fromBytes(file))).bytes.subarray(offset);
}

/** @param {NamedBytes} file @returns {Promise<{ label: number, strokes: number[][][] }[]>} */
const penDigitsIn = async (file) =>
  JSON.parse(new TextDecoder().decode((await unpack(fromBytes(file))).bytes));

/** Pen-written digits come first, so that a model of each class's first images has them. @param {Part} part @param {NamedBytes} [pen] */
async function readPart(part, pen) {
  const [stored, labels] = await Promise.all([valuesOf(part.images), valuesOf(part.labels)]);
  const drawn = pen ? await penDigitsIn(pen) : [];
  const images = new Uint8Array(drawn.length * PIXELS + stored.length);
  drawn.forEach(({ strokes }, row) =>
    images.set(wasm.rasterize(...flatStrokes(strokes)), row * PIXELS),
  );
  images.set(stored, drawn.length * PIXELS);
  return borrow(
    new wasm.Dataset(images, PIXELS),
    (rows) =>
      new wasm.Images(rows, Int32Array.from([...drawn.map(({ label }) => label), ...labels])),
  );
}

/** @param {{ slot: string, train: Part, test: Part, pen?: NamedBytes }} args */
export async function holdSet({ slot, ...parts }) {
  const [train, test] = await Promise.all([readPart(parts.train, parts.pen), readPart(parts.test)]);
  const set = { train, test, free: () => [train, test].forEach((part) => part.free()) };
  hold(slot, set);
}

/** @param {string} slot @returns {{ train: wasm.Images, test: wasm.Images }} */
export const heldSet = (slot) => held(slot);

/** The images that a model learns from. `mixed` is the share of other classes among them. @param {{ set: string, normal?: number, perClass?: number, mixed?: number }} spec */
export function trainingImages({ set, normal, perClass, mixed }) {
  const { train } = heldSet(set);
  if (mixed && normal !== undefined) return train.mixed(normal, mixed);
  return perClass ? train.firstOfEach(perClass) : train.normal(normal);
}

/** The test images, for the page to show. @param {{ set: string }} args */
export function describeSet({ set }) {
  const { train, test } = heldSet(set);
  const labels = test.labels();
  return {
    classes: [...wasm.sharedClasses(train, test)],
    trainCount: train.labels().length,
    labels,
    pixels: test.pixels(Uint32Array.from(labels.keys())),
  };
}
