/** Jobs on one normal class of an image set. */

import { flatStrokes } from "../../../js/arguments.js";
import * as wasm from "../../../pkg/misfit.js";
import { openSet } from "./files.js";
import { partOf } from "./progress.js";
import { reportOn } from "./report.js";
import { borrow, kept } from "./slots.js";

/**
 * @import { ImageSet } from "../sets.js"
 * @import { OnShare } from "./progress.js"
 * @typedef {{ slot: string, set: ImageSet, normal?: number, options: wasm.Options, perClass?: number }} ModelSpec
 *   Without `normal`, all classes are normal. `perClass` fits each class on that many images.
 * @typedef {{ slot: string, set: ImageSet, normal?: number, components: number }} PcaSpec
 */

const NEAREST = 6;

/** @param {ModelSpec} spec @param {OnShare} [onShare] */
async function open({ slot, set, normal, options, perClass }, onShare) {
  const { train, test } = await openSet(set);
  const model = kept(slot, [set.id, normal, options, perClass], () =>
    borrow(perClass ? train.firstOfEach(perClass) : train.normal(normal), (images) => {
      const classes = perClass ? images.labels() : undefined;
      return borrow(images.dataset(), (rows) =>
        wasm.Model.forNewRows(rows, { ...options, classes }, onShare),
      );
    }),
  );
  return { model, train, test };
}

/** @param {PcaSpec} spec @param {OnShare} [onShare] */
async function openPca({ slot, set, normal, components }, onShare) {
  const { train } = await openSet(set);
  const build = () =>
    borrow(train.normal(normal), (images) => new wasm.ImagePca(images, components, onShare));
  return kept(slot, [set.id, normal, components], build);
}

/** The test images, for the page to show. @param {{ set: ImageSet }} args */
export async function describeSet({ set }) {
  const { train, test } = await openSet(set);
  const labels = test.labels();
  const rows = Uint32Array.from(labels.keys());
  return {
    classes: [...wasm.sharedClasses(train, test)],
    trainCount: train.labels().length,
    labels,
    pixels: test.pixels(rows),
    /** @type {ArrayLike<number>} Each image's index in the full test set. */
    positions: set.positions ? JSON.parse(await set.positions.text()) : rows,
  };
}

/** @param {{ spec: ModelSpec }} args @param {OnShare} onShare */
export async function train({ spec }, onShare) {
  await open(spec, onShare);
}

/** Fits a model and scores the test images. @param {{ spec: ModelSpec }} args @param {OnShare} onShare */
export async function report({ spec }, onShare) {
  const { model, test } = await open(spec, partOf(onShare, 0, 0.7));
  const scores = borrow(test.dataset(), (rows) => model.scoreShared(rows, partOf(onShare, 0.7, 1)));
  return reportOn(model, scores, test.anomalous(spec.normal));
}

/** @param {{ strokes?: number[][][], image?: Uint8Array, cards: { spec: ModelSpec, range: [number, number] }[] }} args */
export async function judge({
  strokes = [],
  image = wasm.rasterize(...flatStrokes(strokes)),
  cards,
}) {
  const verdicts = [];
  for (const { spec, range } of cards)
    verdicts.push((await open(spec)).model.verdict(image, ...range));
  return { image, verdicts };
}

/** @param {{ spec: ModelSpec, image: Uint8Array }} args */
export async function classScores({ spec, image }) {
  return (await open(spec)).model.classScores(image);
}

/** @param {{ spec: ModelSpec, image: Uint8Array }} args */
export async function explain({ spec, image }) {
  const { model, train } = await open(spec);
  const nearest = borrow(train.normal(spec.normal), (images) =>
    Array.from(images.nearest(image, NEAREST), (row) => images.pixels(Uint32Array.of(row))),
  );
  return { nearest, heat: model.heatMap(image, nearest[0]) };
}

/** @param {{ spec: PcaSpec }} args @param {OnShare} onShare */
export const spectrum = async ({ spec }, onShare) => (await openPca(spec, onShare)).spectrum();

/** @param {{ spec: PcaSpec, image: Uint8Array }} args */
export const rebuild = async ({ spec, image }) => (await openPca(spec)).rebuild(image);

/** @param {{ spec: ModelSpec, count: number }} args @param {OnShare} onShare */
export async function audit({ spec, count }, onShare) {
  const { model, test } = await open(spec, partOf(onShare, 0, 0.5));
  return test.audit(model, count, partOf(onShare, 0.5, 1));
}

/** @param {{ spec: ModelSpec, seed: number }} args */
export async function sensitivity({ spec, seed }) {
  const { model, test } = await open(spec);
  return borrow(test.normal(spec.normal), (images) => images.sensitivity(model, seed));
}

/** @param {{ reports: { scores: ArrayLike<number>, flags: Uint8Array }[] }} args */
export function consensus({ reports }) {
  const combined = wasm.consensus(
    reports.map(({ scores }) => Float64Array.from(scores)),
    reports.map(({ flags }) => flags),
  );
  const order = (/** @type {number[]} */ values) => wasm.descendingOrder(Float64Array.from(values));
  return {
    scores: combined.scores,
    votes: combined.votes,
    flags: combined.flags,
    order: order(combined.scores),
    disputed: order(combined.disagreement),
  };
}
