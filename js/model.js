/** Fitted models as JavaScript objects. */

import { withRows } from "./arguments.js";
import { Handle } from "./handle.js";
import { PIXELS } from "./image.js";
import { listenerFor } from "./listener.js";

/**
 * @import * as wasm from "../pkg/misfit.js"
 * @import { Rows } from "./arguments.js"
 * @import { Context } from "./listener.js"
 */

/** The width of a bare list of numbers. @param {wasm.Options} options */
export const bareColumnsFor = (options) => (options?.features ? PIXELS : 1);

/** @param {wasm.CodedNote[]} notes */
const inEnglish = (notes) => notes.map(({ message }) => message);

/** @extends {Handle<wasm.Model>} */
export class Model extends Handle {
  /** @type {{ scores: Float64Array, flags: Uint8Array } | undefined} */
  #training;
  /** @type {Int32Array | undefined} */
  #clusters;

  /** @param {wasm.Model} inner */
  constructor(inner) {
    super(inner);
    /** Rows that score above this are flagged. */
    this.threshold = inner.threshold();
    /** The options that had an effect, with the values that they took. */
    this.options = Object.freeze(inner.options());
    /** The gross rows that the scaling and some detectors did not learn from. Absent for the textbook method. */
    this.setAside = inner.setAside();
    /** Where the fit had to depart from the options, as codes with details. */
    this.noteCodes = inner.notes();
    /** The same in English. */
    this.notes = inEnglish(this.noteCodes);
    if (!inner.hasClasses()) this.#trainingResults();
  }

  #trainingResults() {
    if (!this.#training) {
      const scores = this.inner.scores();
      this.#training = { scores, flags: this.inner.flags(scores) };
    }
    return this.#training;
  }

  /** The training rows' scores. Higher is odder. */
  get scores() {
    return this.#trainingResults().scores;
  }

  /** 1 for each training row that is flagged. */
  get flags() {
    return this.#trainingResults().flags;
  }

  /** How many training rows are flagged. */
  get flagged() {
    return this.flags.filter(Boolean).length;
  }

  /** DBSCAN's cluster for each training row, −1 for noise. */
  get clusters() {
    return (this.#clusters ??= this.inner.clusters());
  }

  /** @param {Rows} rows @param {Context} [context] */
  score(rows, context) {
    const listener = listenerFor(context);
    return withRows(rows, bareColumnsFor(this.options), (data) => this.inner.score(data, listener));
  }

  /** @param {Rows} rows */
  flag(rows) {
    return this.inner.flags(this.score(rows));
  }

  /** The share of normal rows that each row is odder than. @param {Rows} rows */
  percentile(rows) {
    return this.inner.percentiles(this.score(rows));
  }

  /** Bytes from which `load` makes a model with the same scores. */
  save() {
    return this.inner.save();
  }

  /** How the detector comes by one row's score. @param {ArrayLike<number>} row */
  working(row) {
    return this.inner.working(Float64Array.from(row), false);
  }
}

/** @extends {Handle<wasm.Pca>} */
export class Pca extends Handle {
  /** @param {wasm.Pca} inner */
  constructor(inner) {
    super(inner);
    this.variance = inner.variance();
    this.varianceRatio = inner.varianceRatio();
    /** Fewer than were asked for if the data's rank is lower. */
    this.components = this.variance.length;
    this.noteCodes = inner.notes();
    this.notes = inEnglish(this.noteCodes);
  }

  /** @param {Rows} rows */
  transform(rows) {
    return {
      data: withRows(rows, 1, (dataset) => this.inner.transform(dataset)),
      columns: this.components,
    };
  }
}
