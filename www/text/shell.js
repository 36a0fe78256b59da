/** Text that several views share. */

import { SIDE } from "../../js/image.js";
import { count, percent } from "./format.js";

/** @param {string} value */
const quoted = (value) => `“${value.length > 40 ? `${value.slice(0, 40)}…` : value}”`;

const ROW_NAMES = { digits: "image", study: "image", plane: "point", table: "row" };

export const shell = {
  language: "en",
  name: "Misfit",
  viewsLabel: "Views",
  views: { digits: "Digits", study: "Study", plane: "Plane", table: "Table" },
  present: "Present",
  close: "Close",
  cancel: "Cancel",
  working: "Working",
  stopped: "Stopped.",
  resume: "Resume",
  failed: "This could not be computed.",
  credits:
    "Everything is computed in this tab, and nothing leaves it. MNIST: LeCun, Cortes and Burges (CC BY-SA 3.0). Pen-written digits: Alpaydin and Alimoglu, UCI (CC BY 4.0). Fashion-MNIST: Zalando Research (MIT).",

  /** @type {Record<string, { name?: string, explanation?: string }>} Replaces the registry's English, by id. */
  detectors: {},
  /** @type {Record<string, { label?: string, help?: string }>} Likewise, by option name. */
  parameters: {},

  parts: {
    detectors: {
      title: "Scores and thresholds",
      summary: "How each detector works, and where it draws the line",
    },
    why: {
      title: "What the detectors see",
      summary: "Your drawing as pixels, and the real images nearest to it",
    },
    classes: { title: "How odd is it as each class?", summary: "One detector for each" },
    galleries: {
      title: "Mistakes on real images",
      summary: "False alarms, misses and disagreements",
    },
    curves: { title: "ROC curves and PCA", summary: "Every threshold at once, and what PCA keeps" },
    audit: {
      title: "Audit the labels",
      summary: "Find images that are labelled wrongly, here or in a set of your own",
    },
    tasks: { title: "Each task in numbers", summary: "AUCs, tests, ROC curves and times" },
    figures: {
      title: "Inside the detectors",
      summary: "Their steps, their scores and what they flag",
    },
    sensitivity: { title: "What damage do they notice?", summary: "Six ways to change an image" },
    grid: { title: "Search for better settings", summary: "A grid over two of them" },
    reading: {
      title: "How the file was read",
      summary: "Change the header, the rows, the columns or the labels",
    },
    rows: { title: "Every row", summary: "The whole table, oddest first" },
    comparison: { title: "Compare detectors", summary: "What the textbook methods make of it" },
  },

  settings: {
    title: "Settings",
    close: "Close the settings",
    detectors: "Detectors",
    features: "Describe images by",
    featureNames: { pixels: "pixels", strokes: "strokes" },
    reduce: "Reduce with PCA",
    standardize: "Standardise",
    pcaOnAll: "Fit PCA on all classes (sees the anomalies)",
    /** The engine's help speaks of rows. @param {string} help @param {keyof typeof ROW_NAMES} view */
    inTermsOf: (help, view) =>
      help.replace(/\brow(?=s?\b)/g, ROW_NAMES[view]).replace(/\ba image/g, "an image"),
    seed: "Seed",
    newSeed: "New seed",
    reset: "Reset all",
    automatic: "auto",
    ambiguous: "Its comma could be a decimal mark or could separate thousands.",
    refused: (/** @type {string} */ typed, /** @type {string} */ reason) =>
      `${quoted(typed)} was not applied. ${reason}`,
    slider: (/** @type {string} */ label) => `${label} slider`,
    /** @param {string} label @param {import("../../pkg/misfit.js").Limit} limit */
    outOfRange: (label, { min, max, whole, excludesMin }) =>
      `${label} must be a ${whole ? "whole " : ""}number ${excludesMin ? "above" : "from"} ${min}, up to ${max}.`,
  },

  data: {
    label: "Data",
    /** @type {Record<string, string>} */
    sets: {
      "mnist-quick": "MNIST, quick",
      mnist: "MNIST, full (11 MB)",
      fashion: "Fashion (5 MB)",
    },
    handwriting: "Also learn from pen-written digits",
    handwritingHelp:
      "MNIST is American handwriting. Turn this off, draw a 1 or a 9, and see whose writing counts as normal.",
    loading: "Loading images",
    useQuick: "Use the quick set",
    openFiles: "Open files",
    openFolder: "Open a folder",
    filesHelp: `Or drop them on the page: pictures, a folder or a zip, whose subfolders are classes. IDX files of ${SIDE}×${SIDE} images also work, gzipped or not. Nothing leaves this tab.`,
    reading: "Reading your files",
    locked: "That would change something that is locked here.",
    /** @param {string[]} names @param {boolean} isSet */
    waiting: (names, isSet) =>
      `Got ${names.join(", ")}. ${isSet ? "You can add its labels, or a test set: four files in all." : "Four files are needed: images and labels, for training and for testing."}`,
    awaitsFiles:
      "Some of your examples belong to a set of your own, which no link holds. Open that set again to use them.",
    stopWaiting: "Add no more",
    noSuchClass: (/** @type {number} */ label) =>
      `These images have no class ${label}, so another is shown.`,
  },

  plots: {
    png: "PNG",
    savePng: (/** @type {string} */ name) => `Save PNG: ${name}`,
    score: "Score, lowest to highest",
    share: "Share",
    others: "all others",
    yours: "yours",
    beyond: "yours →",
    roc: "ROC curves",
    falseAlarms: "Normal images flagged",
    caught: "Anomalies caught",
    rocLabel: (/** @type {string[]} */ names) =>
      `ROC curves. Areas under them: ${names.join(", ")}.`,
    rocCaption: (/** @type {string} */ normal) =>
      `Every threshold at once: the nearer a curve comes to the top left, the better it tells ${normal} from the rest.`,
    whatPcaKeeps: "What PCA keeps",
    scree: "Scree plot",
    components: "Components",
    variance: "Share of the variance",
    cumulative: "Kept so far",
    each: "Each component",
    screeCaption: (/** @type {number} */ components, /** @type {number} */ share) =>
      `${components} components keep ${percent(share)} of the variance.`,
    eigenImage: (/** @type {number} */ rank) => `Component ${rank} as an image`,
    eigenCaption:
      "The first components: each adds ink where it is red and removes it where it is blue.",
  },

  export: {
    title: "Take it away",
    results: "Results as CSV",
    workbook: "Export workbook",
    rows: "Export CSV",
    notebook: "Jupyter notebook",
    copyText: (/** @type {string} */ name) =>
      `This page may not be allowed to save files. If nothing was saved, copy this text into a file named ${name}.`,
    copyWorkbook:
      "This page may not be allowed to save files. If nothing was saved, close this and export as CSV, which can be copied.",
    copyZip:
      "This page may not be allowed to save files. If nothing was saved, open Misfit in a tab of its own.",
    copyPicture:
      "This page may not be allowed to save files. If nothing was saved, close this, right-click the plot and choose to copy the image.",
  },

  link: {
    unknown: (/** @type {string} */ name, /** @type {string} */ value) =>
      `There is no setting ${quoted(name)}${value && ` (given ${quoted(value)})`}.`,
    invalid: (/** @type {string} */ name, /** @type {string} */ value) =>
      `${quoted(value)} is not a valid value for ${name}.`,
    version: (/** @type {string} */ value) =>
      `This link has format version ${quoted(value)}, which this Misfit does not know.`,
  },

  lessons: {
    title: "Lessons",
    refused: (/** @type {string} */ name, /** @type {string} */ reason) =>
      `The lesson ${quoted(name)} could not be opened: ${reason}.`,
    locked: "it would change settings that are locked here",
  },

  errors: {
    retry: "Try again",
    sentence: (/** @type {string} */ message) =>
      message
        .replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
        .replace(/[^.]$/, "$&."),
    download: (/** @type {string} */ name, /** @type {string} */ reason) =>
      `Could not download ${name} (${reason}). Check your connection and try again.`,
    notInSingleFile:
      "This single file holds only the quick set. The larger sets are on any hosted copy of Misfit, and in the dist/site/data folder of its package. You can also drop the four IDX files of MNIST or Fashion-MNIST here.",
    oldBrowser:
      "Misfit needs WebAssembly with SIMD and recent CSS, which this browser lacks or has turned off. Please open it in a current browser: Chrome 105, Firefox 113, Safari 16.4 or later.",
    blockedByPolicy:
      "This site's Content Security Policy blocks WebAssembly. Its owner can allow it with script-src 'wasm-unsafe-eval' and worker-src blob:, or embed Misfit in a frame.",
    noWorkers:
      "Background workers could not start here, so the page may pause while it trains. If this site has a Content Security Policy, worker-src blob: allows them.",
    tooManyFiles: (/** @type {string[]} */ names) =>
      `Two image files and two label files are needed, but these were given: ${names.join(", ")}.`,
    /** @param {string} images @param {number} imageCount @param {string} labels @param {number} labelCount */
    mismatch: (images, imageCount, labels, labelCount) =>
      `${images} holds ${count(imageCount)} images, but ${labels} holds ${count(labelCount)} labels.`,
  },
};
