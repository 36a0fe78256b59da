/** The engine's errors and notes, in the page's own words and with the labels of its knobs. */

import { SIDE } from "../../js/image.js";
import catalogue from "../../pkg/catalogue.js";
import { count } from "./format.js";
import { shell } from "./shell.js";

/**
 * @import { CodedError, CodedNote } from "../../pkg/misfit.js"
 */

/**
 * @template {{ code: string, details: unknown }} Coded
 * @typedef {{ [One in Coded as One["code"]]: (details: One["details"]) => string }} Wording
 */

/** @param {string} name An option. */
const labelOf = (name) =>
  shell.parameters[name]?.label ??
  catalogue.parameters.find((parameter) => parameter.name === name)?.label ??
  name;

const QUANTITIES = {
  rows: "rows",
  columns: "columns",
  cells: "cells",
  classes: "classes",
  points: "points",
  pixels: "pixels",
};

/** @type {Partial<Wording<CodedError>>} The rest come only from a program's mistakes. */
const engineErrors = {
  outOfRange: ({ option, limit }) => shell.settings.outOfRange(labelOf(option), limit),
  empty: () => "There is nothing to learn from yet.",
  hugeCell: ({ row, column }) =>
    `The value in row ${count(row + 1)} of column ${column + 1} in use is too large to work with.`,
  tooMany: ({ quantity, limit, found }) =>
    `That is ${count(found)} ${QUANTITIES[quantity]} to learn from, and the limit is ${count(limit)}.`,
  forestTooLarge: ({ trees, samples, limit }) =>
    `${count(trees)} trees of ${count(samples)} samples each are too many. “${labelOf("trees")}” times “${labelOf("maxSamples")}” can be at most ${count(limit)}.`,
  tooManyLinks: ({ rows, limit }) =>
    `With ${count(rows)} rows, “${labelOf("neighbors")}” can be at most ${count(Math.floor(limit / rows))}.`,
  oneClass: () => "The test images must include both the normal class and another.",
  tooFewToCompare: ({ normal, anomalies }) =>
    `An interval needs at least two normal test images and two others, but one task has ${count(normal)} and ${count(anomalies)}.`,
  noSuchClass: ({ label }) => `No training image has the label ${label}.`,
  nothingToValidate: ({ label }) => `Class ${label} needs at least two training images.`,
  tooFewTestClasses: () =>
    "A study needs test images of at least two classes, one of which is among the training images. In a set of your own, a class needs six different images to be tested.",
  notIdx: ({ file }) => `${file} is not an IDX file of images or labels.`,
  idxImageSize: ({ file, width, height }) =>
    `${file} holds ${width}×${height} images, but they must be ${SIDE}×${SIDE}.`,
  idxDamaged: ({ file }) => `${file} is truncated or damaged.`,
  idxCount: ({ file, count: found, limit }) =>
    `${file} holds ${count(found)} entries, but from 1 to ${count(limit)} can be used.`,
  noConvergence: () => "The components could not be computed for this data.",
};

const errors = {
  ...engineErrors,
  partMissing: () =>
    "Could not download this part of Misfit. Check your connection and try again, or reload the page.",
  workerLost: () => "A background worker stopped again and again, perhaps for lack of memory.",
};

/** @type {Wording<CodedNote>} */
const notes = {
  cappedByRows: ({ option, wanted, used }) =>
    `“${labelOf(option)}” is ${count(used)}, not ${count(wanted)}, as there is too little data for more.`,
  cappedByRank: ({ wanted, used }) =>
    `“${labelOf("components")}” is ${count(used)}, not ${count(wanted)}, as the data varies in no more directions.`,
  nothingHeldOut: () => "There is too little data to hold any out for the threshold.",
  bentCopies: ({ copies }) =>
    `With so few examples, it also learns from ${copies} bent copies of each.`,
  unconverged: () => "The solver stopped before it had quite settled.",
  allClassesSmall: ({ needed }) =>
    `No class has ${needed} different examples, so very odd ones may pass.`,
  smallClass: ({ needed }) =>
    `It has fewer than ${needed} different examples, so the larger classes do the judging.`,
};

/** @param {Record<string, ((details: any) => string) | undefined>} wording @param {{ code?: string, details?: unknown }} coded */
const worded = (wording, { code = "", details }) => wording[code]?.(details);

export const engine = {
  /** @param {Error & { code?: string, details?: unknown }} error */
  error: (error) => worded(errors, error) ?? shell.errors.sentence(error.message),
  /** The same, to end another sentence. @param {Error & { code?: string }} error */
  reason: (error) => (worded(errors, error) ?? error.message).replace(/\.$/, ""),
  /** @param {CodedNote} note */
  note: (note) =>
    `${note.class === undefined ? "" : `Class ${note.class}: `}${worded(notes, note)}`,
};
