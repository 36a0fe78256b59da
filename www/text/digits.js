/** Text of the Digits view. */

import { SIDE } from "../../js/image.js";
import { count, fixed, inHundred, percent } from "./format.js";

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

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {string} noun */
const withArticle = (noun) =>
  noun === "trousers" ? noun : `${/^([aeiou8]|1[18]$)/.test(noun) ? "an" : "a"} ${noun}`;

export const digits = {
  purpose: {
    subject: "Anomaly detection:",
    /** @param {string} normal @param {boolean} isOne Whether there is one detector. @param {boolean} isMixed */
    sentence: (normal, isOne, isMixed) =>
      `${isOne ? "this detector has" : "these detectors have"} seen ${isMixed ? "mostly" : "only"} ${normal}.`,
    challenge: (/** @type {boolean} */ isOne) => `Can you fool ${isOne ? "it" : "them"}?`,
    learnedFrom: (/** @type {boolean} */ isOne) => `${isOne ? "It" : "They"} learned from`,
    sample: (/** @type {number} */ total, /** @type {string} */ normal) =>
      `Some of the ${count(total)} ${normal} that the detectors were given`,
  },

  suggestions: {
    title: "Try next:",
    /** @param {string} one */
    draw: (one) => `draw ${one} of your own on the pad.`,
    pick: "click one of the images below to put it on the pad.",
    judge: "look at this real image. Would you have flagged it?",
    spoil: "add a stray line. How little does it take?",
    letter: "a letter. Which ones pass as digits?",
    /** @param {string[]} names */
    disputed: (names) => `ask why they disagree. ${listed(names)} found it odd; press “How?”.`,
    /** @param {string} lead @param {string[]} fooled @param {string} one */
    fooled: (lead, fooled, one) =>
      `fool “${lead}” too. ${listed(fooled)} already ${fooled.length === 1 ? "takes" : "take"} this for ${one}.`,
    mend: "keep drawing until it passes, or press Clear and try one simple line or loop.",
  },

  classes: {
    normalIs: "Normal is",
    all: "all",
    folder: (/** @type {string} */ name) => `the folder “${name}”`,
    digits: {
      one: (/** @type {number} */ label) => String(label),
      /** @param {number} [label] Absent: any class. */
      a: (label) => withArticle(String(label ?? "digit")),
      /** @param {number} [label] */
      plural: (label) => (label === undefined ? "digits" : `${label}s`),
      many: (/** @type {number} */ label) => `real ${label}s`,
      all: "real digits",
    },
    fashion: {
      one: (/** @type {number} */ label) => GARMENTS[label][0],
      /** @param {number} [label] */
      a: (label) => withArticle(label === undefined ? "garment" : GARMENTS[label][0]),
      /** @param {number} [label] */
      plural: (label) => (label === undefined ? "garments" : GARMENTS[label][1]),
      many: (/** @type {number} */ label) => `real ${GARMENTS[label][1]}`,
      all: "real garments",
    },
    /** A visitor's folders, or the labels of an IDX file. @param {string[]} [names] */
    named(names) {
      const one = (/** @type {number} */ label) => names?.[label] ?? String(label);
      return {
        one,
        /** @param {number} [label] */
        a: (label) =>
          label === undefined ? "this set" : `“${one(label).replace(/(?<=^.{16}).{2,}/su, "…")}”`,
        /** @param {number} [label] */
        plural: (label) => (label === undefined ? "your images" : `your images of “${one(label)}”`),
        many: (/** @type {number} */ label) => `images of “${one(label)}”`,
        all: "images of yours",
      };
    },
    unlabelled: {
      one: () => "your set",
      a: () => "this set",
      plural: () => "your images",
      many: () => "images of yours",
      all: "images of yours",
    },
    /** The visitor's own symbol, among the classes of a data set. @template {{ one(label: number): string, many(label: number): string }} T @param {T} words @returns {T} */
    own: (words) => ({
      ...words,
      one: (label) => (label < 0 ? "yours" : words.one(label)),
      a: () => "your symbol",
      plural: () => "your examples",
      many: (label) => (label < 0 ? "examples" : words.many(label)),
    }),
    as: (/** @type {string} */ name) => `as ${name}`,
    strangerThan: (/** @type {number} */ share) => `stranger than ${inHundred(share)}`,
    closest: "closest",
    caption: (/** @type {number} */ most) =>
      `Each bar shows how many real images of that class are less strange than this one, by the best pipeline on up to ${count(most)} images a class. Click one to make that class normal.`,
  },

  pad: {
    name: "Drawing pad",
    keys: "Space lowers and lifts the pen. The arrow keys move it, and Home, End, Page Up and Page Down move it diagonally.",
    undo: "Undo",
    clear: "Clear",
    example: "Example",
    picture: "Picture",
  },

  verdict: {
    /** @param {boolean} flagged @param {string} one */
    headline: (flagged, one) => `${flagged ? "Odd" : "Normal"} for ${one}`,
    word: (/** @type {boolean} */ flagged) => (flagged ? "odd" : "normal"),
    /** @param {{ flagged: boolean, percentile: number }} verdict @param {string} normal */
    rank({ flagged, percentile }, normal) {
      if (flagged) return `Stranger than ${inHundred(percentile)} ${normal}.`;
      return `${percentile > 0.85 ? "Only just: more" : "More"} typical than ${inHundred(1 - percentile)} ${normal}.`;
    },
    tinted: "Red marks the odd ink, or a gap.",
    by: (/** @type {string} */ detector) => `Judged by the “${detector}” detector.`,
    image: (/** @type {number} */ position, /** @type {string} */ label) =>
      `Test image #${position}, labelled ${label}.`,
    blank: "The pad is blank",
    draw: "Draw something to score it.",
    noInk: "No ink was found in that picture.",
    picture: "This is the picture as the detectors see it.",
    none: "No detector has finished",
    waiting: "Training the detectors…",
  },

  cards: {
    training: "Training",
    opinions: "Each detector gives a score, and calls it odd past the dashed line",
    key: (/** @type {string} */ normal, /** @type {boolean} */ hasOthers) =>
      `▼ marks the pad's score. Coloured bars are ${normal}${hasOthers ? ", and grey ones all others" : ""}.`,
    how: "How?",
    howLabel: (/** @type {string} */ detector) => `How? ${detector}`,
    smallLabel: (/** @type {string} */ detector, /** @type {string} */ rank) =>
      `${detector} scores. ${rank}`,
    caption:
      "Drag a dashed threshold to trade false alarms for misses, and click a bar to see its images. AUC is the chance that an anomaly scores higher than a normal image: 1 is perfect, and 0.5 is a guess.",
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
    caption:
      "Each test image shows its label, its index and its score. Click one to put it on the pad.",
    none: "None.",
    flaggedNearby: (/** @type {string} */ normal) => `Some ${normal} are flagged too:`,
    image: (/** @type {string} */ label) => `Image labelled ${label}`,
    flagged: (/** @type {number} */ total, /** @type {string} */ normal) =>
      `Flagged ${normal}, oddest first (${count(total)})`,
    passed: (/** @type {number} */ total) => `Anomalies that pass (${count(total)})`,
    disputed: "Where the detectors disagree, with the marks of those that flag it",
    inBar: (/** @type {number} */ total, /** @type {string} */ detector) =>
      `Images in this bar of ${detector} (${count(total)})`,
  },

  audit: {
    caption:
      "Each test image is judged as its own label and as every other. Some of these are badly written, and some are labelled wrongly.",
    oddest: "Oddest for their own label",
    mistaken: "A better fit for another label",
    suits: (/** @type {string} */ label) => `suits ${label}`,
  },
};
