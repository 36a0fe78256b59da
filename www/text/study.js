/** Text of the Study view. */

import { PIXELS } from "../../js/image.js";
import { count, fixed, milliseconds, percent, span } from "./format.js";

/** @typedef {import("../../pkg/misfit.js").Shape} Shape */

/** @param {number} rise */
const points = (rise) => fixed(100 * rise, 0);

export const study = {
  study: {
    title: "Rerun the paper",
    introduction:
      "A paper compares a one-class SVM with an Isolation Forest on MNIST. Each class in turn is normal, and every other test image is an anomaly. Run it here, then change the protocol and see what holds. The paper used the full set.",
    source:
      "Barokah Saadah (2025), Anomaly Detection in MNIST Dataset Using One-Class SVM, Jurnal Kecerdasan Buatan dan Teknologi Informasi.",
    protocol: "Protocol",
    run: "Run study",
    running: "Running the tasks",
    drawing: "Making the figures",
    done: (/** @type {number} */ time) => `The table took ${milliseconds(time)}.`,
    finishFigures: "Finish the figures",
    sawAnomalies:
      "PCA was fitted on all classes and so has seen the anomalies. These are not one-class results.",
    aucTable: "Table 1. ROC-AUC for each task",
    normalClass: "Normal class",
    mean: "Mean",
    testColumns: ["DeLong z", "p", "Holm p"],
    compare: "Test",
    against: (/** @type {string[]} */ [a, b]) => `${a} against ${b}`,
    aucCaption: (/** @type {number} */ train, /** @type {number} */ test) =>
      `From ${count(train)} training and ${count(test)} test images, with 95% confidence intervals. The tasks share test images, so they are not pooled, and the mean's interval is a cautious one.`,
    testCaption: (/** @type {string[]} */ [a, b], /** @type {number[]} */ wins) =>
      `A positive z favours ${a}. After Holm's correction it wins ${wins[0]} of the tasks, and ${b} wins ${wins[1]}.`,
    costTable: "Time and score distributions",
    measure: "Measure",
    costRows: {
      prepare: "Preparing the images",
      fit: "Training",
      score: "Scoring",
      range: "Range of raw scores",
      bulk: "Middle 90%, min-max scaled",
      skewness: "Skewness",
      kurtosis: "Excess kurtosis",
    },
    costCaption:
      "Times are totals over the tasks, and preparation that detectors share is counted once. The rest are means over the tasks.",
  },

  claims: {
    title: "Claim against measurement",
    columns: ["Published in the paper", "Measured in this run"],
    published: {
      auc: "The SVM reaches a ROC-AUC of 0.92.",
      variance: "50 components keep 95% of the variance.",
      better: "The SVM is significantly better than the forest (DeLong, p < 0.05).",
      faster: "The forest trains faster: 60 s against 120 s.",
      ranges: "SVM scores gather between 0.4 and 0.5; the forest's spread wider, from 0.3 up.",
      sensitivity: "The SVM flags structural damage; the forest also flags small changes of style.",
    },
    auc: (/** @type {number} */ mean, /** @type {number[]} */ interval) =>
      `${fixed(mean, 3)} (${span(interval, 3)}).`,
    /** @param {number} components @param {number} share @param {number} [needed] */
    variance: (components, share, needed) =>
      `${components} keep ${percent(share)} over all classes. 95% takes ${needed ?? "more than are plotted below"}.`,
    /** @param {number} svm @param {number} forest @param {number} tasks */
    better: (svm, forest, tasks) =>
      `Of ${tasks} tasks, the SVM is significantly better in ${svm} and the forest in ${forest}.`,
    faster: (/** @type {number} */ svm, /** @type {number} */ forest) =>
      `The forest took ${milliseconds(forest)} and the SVM ${milliseconds(svm)}.`,
    ranges: (/** @type {Shape} */ svm, /** @type {Shape} */ forest) =>
      `With all classes as normal, the middle 90% runs from ${span(svm.bulk, 2)} for the SVM and from ${span(forest.bulk, 2)} for the forest.`,
    /** @param {string} normal @param {number[]} svm @param {number[]} forest */
    sensitivity: (normal, svm, forest) =>
      `Style raises the flagged share of ${normal} by ${points(svm[0])} points for the SVM and ${points(forest[0])} for the forest; structure by ${points(svm[1])} and ${points(forest[1])}.`,
    stopped: "Not measured: the run was stopped first.",
    notMeasured: "Not measured: this needs the paper's two detectors.",
    caption:
      "The paper leaves some choices open, so a difference may come from our reading of it. Our scores rise with oddness, and the SVM's are on a log scale.",
  },

  figures: {
    scree: "Figure 1. PCA of all classes",
    workflow: "Figures 2 and 3. What each detector does",
    workflowCaption: (/** @type {string} */ normal) => `The values are those used for ${normal}.`,
    steps: {
      pixels: `Scale the ${PIXELS} pixels to between 0 and 1`,
      strokes: "Describe the strokes with 588 numbers",
      pca: (/** @type {number} */ components, /** @type {boolean} */ onAll) =>
        `Keep ${components} principal components of ${onAll ? "all classes" : "the normal class"}`,
      standard: "Standardise",
      whiten: "Whiten",
    },
    scores: (/** @type {string} */ detector) => `Figures 4 to 6. ${detector}`,
    /** @param {string} detector @param {string} all @param {number} flagged */
    histogramCaption: (detector, all, flagged) =>
      `Trained on all ${all}, ${detector} flags ${count(flagged)} test images; the oddest are below.`,
  },

  sensitivity: {
    title: "Sensitivity",
    caption: (/** @type {string} */ normal) =>
      `Up to 200 ${normal} from the test set are changed more and more. Thresholds are set on held-out training images.`,
    names: {
      slant: "Slant",
      thickness: "Thickness",
      shift: "Shift",
      erase: "Erased stroke",
      bar: "Bar across",
      noise: "Noise",
    },
    style: "style",
    structure: "structure",
    strength: "Strength",
    flagged: "Flagged",
    label: (/** @type {string} */ name, /** @type {string[]} */ shares) =>
      `${name} at full strength is flagged by: ${shares.join(", ")}.`,
    sample: (/** @type {string} */ name, /** @type {number} */ strength) =>
      `${name} at ${percent(strength)}`,
  },

  grid: {
    title: "Grid search",
    caption:
      "Each cell trains on four fifths of the normal training images, and is judged on the other fifth of every class. The test set plays no part.",
    axes: ["Across", "Up"],
    start: "Search the grid",
    stop: "Stop the search",
    searching: "Searching",
    measures: {
      auc: {
        name: "Validation AUC",
        caption:
          "Validation AUC: higher is better. The outlined cell has the highest AUC less false-positive rate.",
      },
      falsePositiveRate: {
        name: "False-positive rate",
        caption: "The share of normal validation images that are flagged: lower is better.",
      },
    },
    /** @param {string} settings @param {number} auc @param {number} rate */
    best: (settings, auc, rate) =>
      `Best: ${settings}, with AUC ${fixed(auc, 3)} and ${percent(rate)} false positives.`,
    apply: "Apply the best cell",
  },
};
