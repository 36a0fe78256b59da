/** Text of the Study view. */

import { PIXELS } from "../../js/image.js";
import { count, fixed, milliseconds, percent, span } from "./format.js";

/**
 * @typedef {import("../../pkg/misfit.js").Shape} Shape
 * @typedef {{ name: string, mean: number }} Side
 */

/** @param {number} rise */
const points = (rise) => fixed(100 * rise, 0);

export const study = {
  study: {
    title: "Rerun the paper: which detector finds anomalies better?",
    introduction:
      "A published paper compares a one-class SVM with an Isolation Forest on the full MNIST set. Each class in turn is normal, and every other test image is an anomaly. Change the protocol under Settings, and see what holds.",
    /** @param {Side} first @param {Side} second @param {number[]} wins @param {number} tasks */
    answer: (first, second, wins, tasks) =>
      wins[0] > wins[1]
        ? `${first.name} is ahead of ${second.name}: clearly better in ${wins[0]} of ${tasks} tasks and worse in ${wins[1] || "none"}, with a mean AUC of ${fixed(first.mean, 3)} against ${fixed(second.mean, 3)}.`
        : `Neither ${first.name} nor ${second.name} is clearly better: their mean AUCs are ${fixed(first.mean, 3)} and ${fixed(second.mean, 3)}, and they win ${wins[0]} and ${wins[1]} of ${tasks} tasks.`,
    answerAlone: (/** @type {Side} */ { name, mean }) =>
      `${name} reaches a mean AUC of ${fixed(mean, 3)}.`,
    chart: "AUC for each class",
    aucAxis: "AUC: further right is better",
    chartCaption:
      "AUC is the chance that an anomaly scores higher than a normal image: 1 is perfect, and 0.5 is a guess. Lines are 95% intervals. A clear win is one that DeLong's test, with Holm's correction, finds significant.",
    chartLabel: (/** @type {string[]} */ names, /** @type {string[]} */ rows) =>
      `AUC of ${names.join(", ")}, for each normal class. ${rows.join("; ")}.`,
    inPaper: (/** @type {string} */ place) => `${place} in the paper`,
    source:
      "Barokah Saadah (2025), Anomaly Detection in MNIST Dataset Using One-Class SVM, Jurnal Kecerdasan Buatan dan Teknologi Informasi.",
    run: "Run study",
    running: "Running the tasks",
    drawing: "Making the figures",
    fewTested: (/** @type {number} */ total) =>
      `With only ${total} test images, even a large gap may be luck.`,
    done: (/** @type {number} */ time) => `The study took ${milliseconds(time)}.`,
    finishFigures: "Finish the figures",
    sawAnomalies:
      "PCA was fitted on all classes and so has seen the anomalies. These are not one-class results.",
    aucTable: "AUC for each task",
    aucTablePlace: "Table 1",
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
    title: "Did the paper's claims hold in this run?",
    otherData: "The paper used all of MNIST, and this run did not, so it is not yet a fair test.",
    useFull: "Run on all of MNIST (11 MB)",
    outcomes: { held: "Held", partly: "Partly held", failed: "Did not hold" },
    published: {
      auc: "The SVM reaches a ROC-AUC of 0.92.",
      variance: "50 components keep 95% of the variance.",
      better: "The SVM is significantly better than the forest (DeLong, p < 0.05).",
      faster: "The forest trains faster: 60 s against 120 s.",
      ranges: "SVM scores gather between 0.4 and 0.5; the forest's spread wider, from 0.3 up.",
      sensitivity: "The SVM flags structural damage; the forest also flags small changes of style.",
    },
    auc: (/** @type {number} */ mean, /** @type {number[]} */ interval) =>
      `It reached ${fixed(mean, 3)}, with an interval of ${span(interval, 3)}.`,
    /** @param {number} components @param {number} share @param {number} [needed] */
    variance: (components, share, needed) =>
      `${components} keep ${percent(share)} over all classes. 95% takes ${needed ?? "more than 200"}.`,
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
      "Each published claim has this run's figures under it. The paper leaves some choices open, so a difference may come from our reading of it. Our scores rise with oddness, and the SVM's are on a log scale.",
  },

  figures: {
    places: { scree: "Figure 1", workflow: "Figures 2 and 3", scores: "Figures 4 to 6" },
    scree: "How much PCA keeps of all classes",
    workflow: "What each detector does",
    workflowCaption: (/** @type {string} */ normal) => `The values are those used for ${normal}.`,
    steps: {
      pixels: `Scale the ${PIXELS} pixels to between 0 and 1`,
      strokes: "Describe the strokes with 588 numbers",
      pca: (/** @type {number} */ components, /** @type {boolean} */ onAll) =>
        `Keep ${components} principal components of ${onAll ? "all classes" : "the normal class"}`,
      standard: "Standardise",
      whiten: "Whiten",
    },
    scores: (/** @type {string} */ detector) => `What ${detector} flags`,
    /** @param {string} detector @param {string} all @param {number} flagged */
    histogramCaption: (detector, all, flagged) =>
      `Trained on all ${all}, ${detector} flags ${count(flagged)} test images; the oddest are below.`,
  },

  sensitivity: {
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
