/** Jobs that read image sets into the module. */

import { flatStrokes } from "../../../js/arguments.js";
import { PIXELS } from "../../../js/image.js";
import * as wasm from "../../../pkg/misfit.js";
import { OWN_LABEL } from "../../state/own.js";
import { IDX_HEADER_BYTES, damaged, eachPiece, fromBytes, jsonOf, unpack } from "../unpack.js";
import { borrow, drop, held, hold, openingOf } from "./slots.js";

/**
 * @import { Part } from "../sets.js"
 * @import { NamedBytes } from "../unpack.js"
 */

const NEW_LINE = 10;

/** @param {{ name: string, start: Uint8Array, length: number }} args */
export const idxHeader = ({ name, start, length }) => wasm.idxHeader(name, start, length);

/** @param {NamedBytes} file */
async function headerOf(file) {
  const { bytes: start, length } = await unpack(fromBytes(file), IDX_HEADER_BYTES);
  return idxHeader({ name: file.name, start, length });
}

/** @param {NamedBytes} file */
export async function valuesOf(file) {
  const { offset } = await headerOf(file);
  return (await unpack(fromBytes(file))).bytes.subarray(offset);
}

/** The file has each digit's label, and then all the pixels. @param {NamedBytes} [file] */
async function readPenDigits(file) {
  const bytes = file ? (await unpack(fromBytes(file))).bytes : new Uint8Array();
  const count = bytes.length / (PIXELS + 1);
  if (file && !Number.isInteger(count)) throw damaged(file.name);
  return { labels: [...bytes.subarray(0, count)], pixels: bytes.subarray(count) };
}

/** Pen-written digits come first, so that a model of each class's first images has them. @param {Part} part @param {Awaited<ReturnType<typeof readPenDigits>>} [pen] */
async function readPart(part, pen = { pixels: new Uint8Array(), labels: [] }) {
  const [{ offset, count }, labels] = await Promise.all([
    headerOf(part.images),
    valuesOf(part.labels),
  ]);
  // The full set is 47 MB, so it goes straight into the module.
  const pixels = new wasm.Pixels(pen.labels.length + count);
  try {
    pixels.push(pen.pixels);
    await eachPiece(fromBytes(part.images), (piece, start) =>
      pixels.push(piece.subarray(Math.max(0, offset - start))),
    );
    return pixels.labelled(Int32Array.from([...pen.labels, ...labels]));
  } finally {
    pixels.free();
  }
}

/** @param {{ slot: string, train: Part, test: Part, pen?: NamedBytes }} args */
export async function holdSet({ slot, ...parts }) {
  const pen = await readPenDigits(parts.pen);
  const [train, test] = await Promise.all([readPart(parts.train, pen), readPart(parts.test)]);
  const set = {
    train,
    test,
    penLabels: pen.labels,
    free: () => [train, test].forEach((part) => part.free()),
  };
  hold(slot, set);
  drop(openingOf(slot));
}

/** @param {Uint8Array} pixels @param {ArrayLike<number>} labels */
const imagesOf = (pixels, labels) =>
  borrow(
    new wasm.Dataset(pixels, PIXELS),
    (rows) => new wasm.Images(rows, Int32Array.from(labels)),
  );

/** The file has a line of JSON, and then one class's pixels. @param {{ slot: string, opening: NamedBytes, test: Part }} args */
export async function holdOpening({ slot, ...parts }) {
  const [{ bytes }, test] = await Promise.all([
    unpack(fromBytes(parts.opening)),
    readPart(parts.test),
  ]);
  const start = bytes.indexOf(NEW_LINE) + 1;
  const { label, trainLabels } = jsonOf({
    name: parts.opening.name,
    bytes: bytes.subarray(0, start),
  });
  const train = imagesOf(bytes.subarray(start), Array((bytes.length - start) / PIXELS).fill(label));
  const set = {
    train,
    test,
    trainLabels,
    free: () => [train, test].forEach((part) => part.free()),
  };
  hold(slot, set);
}

/** A set that comes in one piece, and is split here. @param {{ slot: string, pixels: Uint8Array, labels: Int32Array }} args */
export function holdWholeSet({ slot, pixels, labels }) {
  const whole = imagesOf(pixels, labels);
  const [trainRows, positions] = [true, false].map((isTraining) => whole.share(isTraining));
  const [train, test] = [trainRows, positions].map((rows) => whole.subset(rows));
  const free = () => [whole, train, test].forEach((part) => part.free());
  const set = { whole, train, test, positions, free };
  hold(slot, set);
}

/** Another set, with a visitor's examples. @param {{ slot: string, base: string, pixels: Uint8Array, labels: number[] }} args */
export function holdExamples({ slot, base, pixels, labels }) {
  const examples = imagesOf(pixels, labels);
  const set = { base, examples, free: () => examples.free() };
  hold(slot, set);
}

/** @param {string} slot @returns {{ train: wasm.Images, test: wasm.Images, trainLabels?: number[], penLabels?: number[], whole?: wasm.Images, positions?: Uint32Array, examples?: wasm.Images }} */
export function heldSet(slot) {
  const set = held(slot) ?? held(openingOf(slot));
  return { ...held(set.base), ...set };
}

/** @param {{ examples: Pick<import("../../state/examples.js").Example, "strokes" | "pixels">[] }} args */
export function examplePixels({ examples }) {
  const all = new Uint8Array(examples.length * PIXELS);
  examples.forEach(({ strokes = [], pixels }, row) =>
    all.set(pixels ?? wasm.rasterize(...flatStrokes(strokes)), row * PIXELS),
  );
  return all;
}

/** The images that a model learns from. `mixed` is the share of other classes among them. @param {{ set: string, normal?: number, perClass?: number, mixed?: number }} spec */
export function trainingImages({ set, normal, perClass, mixed }) {
  const { train, examples } = heldSet(set);
  /** @param {wasm.Images} source */
  function choose(source) {
    if (mixed && normal !== undefined) return source.mixed(normal, mixed);
    return perClass ? source.firstOfEach(perClass) : source.normal(normal);
  }
  if (examples && normal === OWN_LABEL)
    return mixed ? borrow(examples.joined(train), choose) : choose(examples);
  if (!examples?.labels().some((label) => label === (normal ?? label))) return choose(train);
  return borrow(choose(train), (images) =>
    borrow(examples.normal(normal), (own) => images.taught(own)),
  );
}

/** The test images, for the page to show. @param {{ set: string }} args */
export function describeSet({ set }) {
  const { train, test, positions, trainLabels = train.labels() } = heldSet(set);
  const labels = test.labels();
  return {
    classes: [...new Set(trainLabels)].sort((a, b) => a - b),
    trainCount: trainLabels.length,
    trainLabels,
    labels,
    pixels: test.pixels(Uint32Array.from(labels.keys())),
    positions: positions?.slice(),
  };
}

/** The classes that a study can take as normal. @param {{ set: string }} args */
export const studiedClasses = ({ set }) => [
  ...wasm.sharedClasses(heldSet(set).train, heldSet(set).test),
];
