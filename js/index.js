/** Misfit's public interface, for Node and browsers. See docs/javascript.md. */

import catalogue from "../pkg/catalogue.js";
import * as wasm from "../pkg/misfit.js";
import {
  bytes,
  checkKeys,
  flatStrokes,
  integers,
  invalid,
  list,
  numbers,
  withRows,
  zerosAndOnes,
} from "./arguments.js";
import { engine } from "./engine.js";
import { PIXELS } from "./image.js";
import { listenerFor } from "./listener.js";
import { Model, Pca, bareColumnsFor } from "./model.js";
import { presets } from "./presets.js";

export { presets };
export { init } from "./engine.js";
export { rankTable, readTable } from "./table.js";

/** @typedef {import("./arguments.js").Rows} Rows */
/** @typedef {import("./listener.js").Context} Context */
/** @typedef {wasm.Options} Options */
/** @typedef {wasm.CodedError} CodedError */
/** @typedef {wasm.CodedNote} CodedNote */
/** @typedef {{ images: Rows, labels: ArrayLike<number> }} Labelled */
/** @typedef {ArrayLike<number | boolean>} Labels 1 or true marks an anomaly. */

/** Each detector's id, name, explanation, citation and parameters. */
export const detectors = catalogue.detectors;

/** @param {Rows} rows @param {Options} [options] @param {Context} [context] */
export function fit(rows, options = {}, context = undefined) {
  const { Model: Inner } = engine();
  const listener = listenerFor(context);
  const classes = options?.classes && integers("classes", options.classes);
  const inner = withRows(
    rows,
    bareColumnsFor(options),
    (data) => new Inner(data, classes ? { ...options, classes } : options, listener),
  );
  return new Model(inner);
}

/** Opens what `model.save()` gave. @param {ArrayBufferView | ArrayBuffer} saved */
export function load(saved) {
  return new Model(engine().Model.load(bytes("the saved model", saved)));
}

/** @param {Rows} rows @param {{ components?: number }} [options] */
export function pca(rows, options = {}) {
  const { Pca: Inner } = engine();
  checkKeys("options", options, ["components"]);
  return new Pca(withRows(rows, 1, (data) => new Inner(data, options)));
}

/**
 * @template T
 * @param {Labelled} set
 * @param {(images: wasm.Images) => T} use
 */
function withImages(set, use) {
  const { Images } = engine();
  if (!set?.images) throw invalid("each set", "{ images, labels }", set);
  const images = withRows(
    set.images,
    PIXELS,
    (data) => new Images(data, integers("labels", set.labels)),
  );
  try {
    return use(images);
  } finally {
    images.free();
  }
}

/**
 * Takes each class in turn as normal, and ranks the test images.
 * @param {Labelled} train
 * @param {Labelled} test
 * @param {{ detectors?: Record<string, Options>, pcaOnAll?: boolean }} [options]
 */
export function study(train, test, options = {}) {
  checkKeys("options", options, ["detectors", "pcaOnAll"]);
  const {
    detectors = { ocsvm: presets.paperOcsvm, iforest: presets.paperForest },
    pcaOnAll = false,
  } = options;
  if (typeof pcaOnAll !== "boolean") throw invalid("pcaOnAll", "true or false", pcaOnAll);
  return withImages(train, (training) =>
    withImages(test, (testing) =>
      wasm.study(training, testing, Object.keys(detectors), Object.values(detectors), pcaOnAll),
    ),
  );
}

/**
 * An image of pen strokes, framed as MNIST's digits are.
 * @param {ArrayLike<ArrayLike<ArrayLike<number>>>} strokes Lists of [x, y], with y pointing down.
 */
export function rasterize(strokes) {
  return engine().rasterize(...flatStrokes(strokes));
}

/**
 * The ink on a sheet of paper, framed as `rasterize` frames strokes. A blank sheet gives all zeros.
 * @param {{ data: ArrayBufferView | ArrayBuffer, width: number, height: number }} picture RGBA, as in `ImageData`.
 */
export function fromPicture(picture) {
  if (!picture?.data) throw invalid("the picture", "{ data, width, height }", picture);
  const { data, width, height } = picture;
  for (const [name, side] of Object.entries({ width, height }))
    if (!(side > 0 && (side | 0) === side)) throw invalid(name, "a whole number above 0", side);
  return engine().fromPicture(bytes("data", data), width, height);
}

/** @param {Labels} labels @param {ArrayLike<number>} scores */
export function rocAuc(labels, scores) {
  return engine().rocAuc(zerosAndOnes("labels", labels), numbers("scores", scores));
}

/**
 * DeLong's paired test of whether two sets of scores have the same AUC.
 * @param {Labels} labels @param {ArrayLike<number>} a @param {ArrayLike<number>} b
 */
export function delong(labels, a, b) {
  return engine().delong(zerosAndOnes("labels", labels), numbers("a", a), numbers("b", b));
}

/**
 * Averages the ranks that several detectors give the same rows, and counts their flags.
 * @param {{ scores: ArrayLike<number>, flags: Labels }[]} results Fitted models will do.
 */
export function consensus(results) {
  const each = Array.from(list("results", results));
  return engine().consensus(
    each.map((result) => numbers("scores", result?.scores)),
    each.map((result) => zerosAndOnes("flags", result?.flags)),
  );
}
