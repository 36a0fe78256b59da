/** Jobs on one normal class of an image set. `set` and `model` name the slots that hold them. */

import { flatStrokes } from "../../../js/arguments.js";
import * as wasm from "../../../pkg/misfit.js";
import { OWN_LABEL } from "../../state/own.js";
import { partOf } from "./progress.js";
import { reportOn } from "./report.js";
import { heldSet, trainingImages } from "./sets.js";
import { borrow, held, hold, kept } from "./slots.js";

/**
 * @import { OnShare } from "./progress.js"
 * @typedef {{ set: string, normal?: number, options: wasm.Options, perClass?: number, mixed?: number }} ModelSpec
 *   Without `normal`, all classes are normal. `perClass` fits each class on that many images.
 * @typedef {{ slot: string, set: string, setId: string, normal?: number, components: number, holdout?: number, seed?: number }} PcaSpec
 */

const NEAREST = 6;
const SAMPLED = 24;

/** A preset's features serve no other detector, and take six times the images' memory. @param {wasm.Options} options @param {wasm.Images} images */
const isTooMuchToKeep = ({ features, pca }, images) =>
  features === "strokes" && !pca && images.labels().length > 2000;

/** @param {string} slot @returns {wasm.Model} */
const heldModel = (slot) => held(slot);

/** @param {ModelSpec} spec @param {OnShare} [onShare] */
function fit({ options, ...spec }, onShare) {
  const { perClass } = spec;
  return borrow(trainingImages(spec), (images) => {
    const classes = perClass ? images.labels() : undefined;
    const model = images.fit({ ...options, classes }, spec.normal === OWN_LABEL, onShare);
    if (isTooMuchToKeep(options, images)) images.forget();
    return model;
  });
}

/** @param {wasm.Model} model @param {ModelSpec} spec @param {OnShare} onShare */
function reportOnTestImages(model, { set, normal, options }, onShare) {
  const { test, examples } = heldSet(set);
  const scores = borrow(test.dataset(), (rows) =>
    isTooMuchToKeep(options, test) ? model.score(rows, onShare) : model.scoreShared(rows, onShare),
  );
  if (normal !== OWN_LABEL) return reportOn(model, scores, test.anomalous(normal));
  // The examples follow the test images, each scored by a fit that did not see it.
  const own = model.referenceScores().subarray(0, examples?.labels().length);
  const anomalous = new Uint8Array(scores.length + own.length).fill(1, 0, scores.length);
  return reportOn(model, Float64Array.from([...scores, ...own]), anomalous);
}

/** The model is saved, so that a worker which never trains can answer the pen with it. @param {ModelSpec} spec @param {OnShare} onShare */
export const train = (spec, onShare) => borrow(fit(spec, onShare), (model) => model.save());

/** As `train`, with the test images' scores. @param {ModelSpec & { saves: boolean }} spec @param {OnShare} onShare */
export const trainAndTest = (spec, onShare) =>
  borrow(fit(spec, partOf(onShare, 0, 0.7)), (model) => ({
    report: reportOnTestImages(model, spec, partOf(onShare, 0.7, 1)),
    saved: spec.saves ? model.save() : new Uint8Array(),
  }));

/** What a lesson can ask about a model. @param {{ slot: string, spec: ModelSpec, strokes?: number[][][], threshold?: number, share: number, missCost: number }} args */
export function measureImages({ slot, spec, strokes, share, missCost, ...dragged }) {
  const { model, report } = kept(slot, spec, () => {
    const fitted = fit(spec);
    return {
      model: fitted,
      report: reportOnTestImages(fitted, spec, () => {}),
      free: () => fitted.free(),
    };
  });
  const { threshold = report.threshold } = dragged;
  const scores = report.groups.map(({ sorted }) => sorted);
  const image = strokes?.length ? wasm.rasterize(...flatStrokes(strokes)) : undefined;
  return {
    auc: report.auc,
    isOdd: image && model.verdict(image, ...report.shape.range).score > threshold,
    cases:
      report.auc === undefined ? undefined : rarity({ scores, threshold, share, missCost }).now,
  };
}

/** The bytes are only lent. @param {{ slot: string, bytes: Uint8Array }} args */
export function holdModel({ slot, bytes }) {
  hold(slot, wasm.Model.load(bytes));
  return bytes;
}

/** @param {{ strokes?: number[][][], image?: Uint8Array, cards: { model: string, range: [number, number] }[] }} args */
export function judge({ strokes = [], image = wasm.rasterize(...flatStrokes(strokes)), cards }) {
  return {
    image: image.slice(),
    verdicts: cards.map(({ model, range }) => heldModel(model).verdict(image, ...range)),
  };
}

/** @param {{ model: string, image: Uint8Array }} args */
export const classScores = ({ model, image }) => heldModel(model).classScores(image);

/** @param {{ set: string, normal?: number, image: Uint8Array }} args */
export const nearest = ({ set, normal, image }) =>
  borrow(trainingImages({ set, normal }), (images) =>
    Array.from(images.nearest(image, NEAREST), (row) => images.pixels(Uint32Array.of(row))),
  );

/** Some of the training images, and how many there are. @param {{ set: string, normal?: number, mixed?: number }} spec */
export const sample = (spec) =>
  borrow(trainingImages(spec), (images) => ({
    count: images.labels().length,
    images: Array.from(images.scattered(SAMPLED), (row) => images.pixels(Uint32Array.of(row))),
  }));

/** @param {{ strokes: number[][][] }} args */
export const imageSquare = ({ strokes }) => wasm.imageSquare(...flatStrokes(strokes));

/** @param {{ model: string, image: Uint8Array, real: Uint8Array }} args */
export const heatMap = ({ model, image, real }) => heldModel(model).heatMap(image, real);

/** @param {PcaSpec} spec @param {OnShare} [onShare] */
function openPca({ slot, set, setId, normal, components, holdout = 0, seed = 0 }, onShare) {
  const build = () =>
    borrow(trainingImages({ set, normal }), (all) =>
      borrow(
        all.subset(all.kept(holdout, seed)),
        (images) => new wasm.ImagePca(images, components, onShare),
      ),
    );
  return kept(slot, [setId, normal, components, seed], build);
}

/** @param {PcaSpec} spec @param {OnShare} onShare */
export const spectrum = (spec, onShare) => openPca(spec, onShare).spectrum();

/** @param {PcaSpec & { image: Uint8Array }} args */
export const rebuild = (args) => openPca(args).rebuild(args.image);

/** Places on the map: of `image`, or else of every test image. @param {PcaSpec & { image?: Uint8Array }} args */
export function mapPlaces({ image, ...spec }) {
  const place = (/** @type {wasm.Dataset} */ rows) => openPca(spec).places(rows);
  if (image) return borrow(new wasm.Dataset(image, image.length), place);
  const { test, examples } = heldSet(spec.set);
  const shown = examples && spec.normal === OWN_LABEL ? test.joined(examples) : test.normal();
  return borrow(shown, (images) => borrow(images.dataset(), place));
}

/** @param {{ scores: number[][], threshold: number, share: number, missCost: number }} args */
export const rarity = ({ scores: [normal, others], threshold, share, missCost }) =>
  wasm.rarity(Float64Array.from(normal), Float64Array.from(others), threshold, share, missCost);

/** @param {{ set: string, model: string, count: number }} args @param {OnShare} onShare */
export const audit = ({ set, model, count }, onShare) =>
  heldSet(set).test.audit(heldModel(model), count, onShare);

/** @param {ModelSpec & { seed: number }} spec @param {OnShare} onShare */
export const sensitivity = (spec, onShare) =>
  borrow(fit(spec, onShare), (model) =>
    borrow(heldSet(spec.set).test.normal(spec.normal), (images) =>
      images.sensitivity(model, spec.seed),
    ),
  );
