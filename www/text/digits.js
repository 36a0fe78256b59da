/** Text of the Digits view. */

import { SIDE } from "../../js/image.js";
import { count, fixed, percent, wholePercent } from "./format.js";

const GARMENTS = [
  ["T-shirt", "T-shirts"],
  ["trousers", "trousers"],
  ["pullover", "pullovers"],
  ["dress", "dresses"],
  ["coat", "coats"],
  ["sandal", "sandals"],
  ["shirt", "shirts"],
  ["sneaker", "sneakers"],
  ["bag", "bags"],
  ["ankle boot", "ankle boots"],
];

export const digits = {
  classes: {
    normalIs: "Normal is",
    all: "all",
    digits: {
      one: (/** @type {number} */ label) => String(label),
      many: (/** @type {number} */ label) => `real ${label}s`,
      all: "real digits",
      prompt: (/** @type {number | undefined} */ label) =>
        `Draw ${label === 8 ? "an" : "a"} ${label ?? "digit"}, then try to fool it`,
    },
    fashion: {
      one: (/** @type {number} */ label) => GARMENTS[label][0],
      many: (/** @type {number} */ label) => `real ${GARMENTS[label][1]}`,
      all: "real garments",
      prompt: () => "Pick an image below, or draw",
    },
    title: "How odd is it as each class?",
    as: (/** @type {string} */ name) => `as ${name}`,
    odderThan: (/** @type {number} */ share) => `odder than ${wholePercent(share)}`,
    caption: (/** @type {number} */ most) =>
      `A shorter bar is a better fit, by the best pipeline on up to ${count(most)} images a class. Click one to make that class normal.`,
  },

  pad: {
    name: "Drawing pad",
    keys: "Space lowers and lifts the pen. The arrow keys move it, and Home, End, Page Up and Page Down move it diagonally.",
    undo: "Undo",
    clear: "Clear",
    example: "Example",
  },

  verdict: {
    normal: "Normal:",
    anomaly: "Anomaly:",
    odderThan: (/** @type {number} */ share, /** @type {string} */ normal) =>
      `odder than ${wholePercent(share)} of ${normal}`,
    by: (/** @type {string} */ detector) => `Judged by: ${detector}.`,
    image: (/** @type {number} */ position, /** @type {string} */ label) =>
      `Test image #${position}, labelled ${label}.`,
    blank: "The pad is blank. Draw something to score it.",
    none: "No detector has finished, so there is no verdict.",
    waiting: "Training the detectors…",
  },

  cards: {
    training: "Training",
    auc: (/** @type {number} */ auc) => `AUC ${fixed(auc, 3)}`,
    /** @param {number} falseAlarms @param {number} misses NaN where no image is an anomaly. */
    rates: (falseAlarms, misses) =>
      Number.isNaN(misses)
        ? `The dashed threshold flags ${percent(falseAlarms)} of the test images.`
        : `The dashed threshold gives ${percent(falseAlarms)} false alarms and ${percent(misses)} misses.`,
    threshold: (/** @type {string} */ detector) => `Threshold: ${detector}`,
    reset: "Reset",
    resetThreshold: (/** @type {string} */ detector) => `Reset the threshold: ${detector}`,
    figureName: (/** @type {string} */ detector) => `${detector} scores`,
    histogramLabel: (/** @type {string} */ detector, /** @type {string} */ rates) =>
      `Histogram of ${detector} scores. ${rates} The left and right keys show each bar's images.`,
  },

  why: {
    title: "What the detectors see",
    input: `${SIDE}×${SIDE} input`,
    rebuilt: "Rebuilt by PCA",
    residual: "Residual",
    heat: "Heat map",
    caption:
      "In the residual, red is ink that PCA could not rebuild and blue is ink that it added. In the heat map, red marks the ink, or the gaps, that raise the chosen detector's score.",
    detector: "Detector",
    nearest: (/** @type {string} */ normal) => `The nearest ${normal}`,
    neighbour: (/** @type {number} */ rank) => `Nearest real image ${rank}`,
  },

  galleries: {
    title: "Real images",
    caption:
      "Each test image shows its label, its index and its score. Click one to put it on the pad.",
    none: "None.",
    image: (/** @type {string} */ label) => `Image labelled ${label}`,
    flagged: (/** @type {number} */ total, /** @type {string} */ normal) =>
      `Flagged ${normal}, oddest first (${count(total)})`,
    passed: (/** @type {number} */ total) => `Anomalies that pass (${count(total)})`,
    disputed: "Where the detectors disagree, with the marks of those that flag it",
    inBar: (/** @type {number} */ total, /** @type {string} */ detector) =>
      `Images in this bar of ${detector} (${count(total)})`,
  },

  audit: {
    title: "Audit the labels",
    caption:
      "Each test image is judged as its own label and as every other. Some of these are badly written, and some are labelled wrongly.",
    oddest: "Oddest for their own label",
    mistaken: "A better fit for another label",
    suits: (/** @type {string} */ label) => `suits ${label}`,
  },
};
