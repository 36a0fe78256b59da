/** Text of the Table view. */

import { count } from "./format.js";

export const table = {
  title: "Which rows of your file are odd?",
  introduction:
    "Drop a CSV or TSV file here, choose one, or paste cells from a spreadsheet. It stays in this tab.",
  limits: "Up to 200 MB, 1,000,000 rows, 1,000 columns and 25,000,000 cells.",
  choose: "Choose a file",
  paste: "Paste cells here",
  pasted: "pasted.txt",
  returnTo: (/** @type {string} */ name) => `Return to ${name}`,
  example: "Load an example",
  reading: "Reading",
  resume: "Score the rest",
  refused: (/** @type {string} */ name, /** @type {string} */ reason) =>
    `${name} was not read: ${reason}.`,
  decimals: ["The decimal mark is a point (1.5)", "The decimal mark is a comma (1,5)"],
  /** @param {string} name @param {number} rows @param {number} used @param {number} columns */
  summary: (name, rows, used, columns) =>
    `${name}: ${count(rows)} rows, using ${used} of ${columns} columns`,
  columns: "Columns to use",
  kinds: {
    number: "",
    text: "text",
    date: "dates",
    identifier: "identifier",
    empty: "empty",
    constant: "constant",
    extra: "beyond the header",
    label: "labels",
  },
  notes: (/** @type {number} */ total) => `Notes on reading the file (${total})`,
  noColumns: "No column is in use. Tick one that holds numbers, or open another file.",
  labelColumn: "Labels",
  noLabel: "none",
  unusableLabels:
    "A label column needs one value for anomalies, and another, or blanks, for normal rows.",
  consensus: "Consensus",
  rankBy: "Rank by",
  ranked: "Ranked rows",
  rank: "Rank",
  line: "Line",
  votes: "Votes",
  why: "Odd because of",
  flagMark: " ⚑",
  filled: " (median)",
  rankedCaption:
    "The consensus averages the detectors' ranks, and flags a row when at least half of them do. Scores here run from 0 to 1. Shaded cells raise the score most, and a missing cell takes its column's median.",
  someColumns: (/** @type {number} */ shown) =>
    `The first ${shown} columns are shown here. The export has them all.`,
  allRows: "all rows",
  histogramCaption: (/** @type {number} */ flagged, /** @type {number} */ rows) =>
    `${count(flagged)} of ${count(rows)} rows are flagged.`,
  map: "Map of the rows",
  mapCaption:
    "The two directions in which the rows vary most; a row that is odd in another direction can hide in the crowd.",
  components: ["First principal component", "Second principal component"],
  passes: "not flagged",
  flagged: "flagged",
  accuracy: "Against your labels",
  auc: "AUC",
  precision: (/** @type {number} */ top) => `Precision in the top ${count(top)}`,
  /** @param {string} mark @param {number} labelled @param {boolean} blankIsNormal */
  labelCaption: (mark, labelled, blankIsNormal) =>
    `“${mark}” marks an anomaly. ${blankIsNormal ? "Blank rows count as normal" : `Only the ${count(labelled)} labelled rows count`}. The detectors never see the labels.`,
};
