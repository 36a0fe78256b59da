/** Text of the Table view. */

import { spellNumber, wordReason } from "../../js/reasons.js";
import { count, fixed, percent } from "./format.js";

/** @import { Note } from "../../pkg/misfit_table.js" */

/** @param {{ lines: number[], more: number }} list */
const linesIn = ({ lines, more }) =>
  `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}${more ? ` and ${count(more)} more` : ""}`;

/** @param {string} text */
const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** @type {{ [One in Note as One["code"]]: (details: One["details"]) => string }} */
const notes = {
  skippedLines: (list) => `Not read as data, being titles, totals or notes: ${linesIn(list)}.`,
  leftOutLines: (list) => `You left out ${linesIn(list)}.`,
  longLines: (list) =>
    `More cells than the header has, perhaps from an unquoted separator: ${linesIn(list)}.`,
  joinedLines: (list) => `A cell in quotation marks runs on over the lines after ${linesIn(list)}.`,
  otherSheets: ({ sheet, others }) =>
    `This is the sheet ${quoted(sheet)}, one of ${others.length + 1}.`,
  noHeader: () => "There is no header, so the columns are numbered.",
  leftOut: ({ column }) => `${quoted(column)} is not used.`,
  missingNumbers: ({ column, count: cells, example }) =>
    `${quoted(column)} has no number in ${count(cells)} ${cells === 1 ? "row" : "rows"}${example ? `, as in ${quoted(example.value)} on line ${example.line}` : ""}.`,
  guessedDecimal: ({ column, value, number }) =>
    `In ${quoted(column)}, ${value} was read as ${spellNumber(number)}.`,
};

export const table = {
  title: "Which rows of your file are odd?",
  introduction:
    "Drop a CSV file or a workbook anywhere here, choose one, or paste cells from a spreadsheet. It stays in this tab.",
  limits:
    "CSV, TSV, .xlsx, .xls or .ods. Up to 200 MB, 1,000,000 rows, 1,000 columns and 25,000,000 cells.",
  choose: "Choose a file",
  paste: "Paste cells here",
  pasted: "pasted.txt",
  returnTo: (/** @type {string} */ name) => `Return to ${name}`,
  example: "Load an example",
  reading: "Reading",
  resume: "Score the rest",
  refused: (/** @type {string} */ name, /** @type {string} */ reason) =>
    `${name} was not read: ${reason}.`,
  refusedChoice: (/** @type {Error & { code?: string }} */ { code, message }) =>
    code === "empty"
      ? "With this sheet, header and choice of rows, there are no rows of data."
      : `The file cannot be read that way: ${message}.`,
  guessAgain: "Read it as at first",
  decimals: { ".": "The decimal mark is a point (1.5)", ",": "The decimal mark is a comma (1,5)" },
  sheet: "Sheet",

  nothing: "Nothing stands out.",
  flaggedCount: (/** @type {number} */ flagged, /** @type {number} */ rows) =>
    `${count(flagged)} of ${count(rows)} rows ${flagged === 1 ? "is" : "are"} flagged.`,
  runnersUp: (/** @type {number} */ rows) =>
    `None of the ${count(rows)} rows lies far beyond the others. These come nearest.`,
  openHint: "Open a row to see where it lies among the others.",
  rankedBy: (/** @type {string} */ method) => `Ranked by: ${method}.`,
  yourCount: "You chose how many.",
  ownCount: "Let the data decide",
  fewer: "Fewer",
  more: "More",
  oddRows: "Odd rows",
  rank: "Rank",
  line: "Line",
  lineName: (/** @type {number} */ line) => `Line ${line}`,
  why: "Why",
  reason: wordReason,
  noReason: "No one cell stands out.",
  previous: "Previous",
  next: "Next",
  /** @param {number} first @param {number} last @param {number} total */
  pageOf: (first, last, total) => `${count(first)} to ${count(last)} of ${count(total)}`,
  leaveOut: "Leave this row out",

  thisRow: "this row",
  otherRows: "other rows",
  usual: "usual",
  rowsWithIt: "Rows",
  causes: {
    value: "Each dot is a row. The band holds 95 in 100 of the ordinary ones.",
    category: "The commonest values in the column, and this row's.",
    relation: "The columns move together, and the bar is what the row's other cells predict.",
    combination: "The bar spans the rows that are most like this one.",
  },
  map: "Map of the rows",
  mapCaption:
    "The two directions in which the rows vary most. A row that is odd in another direction can hide in the crowd.",
  components: ["First principal component", "Second principal component"],
  overTime: (/** @type {string} */ column) => `${column} over time`,
  inOrder: (/** @type {string} */ column) => `${column} in the file's order`,
  columnCaption: (/** @type {string} */ name) =>
    `${name}. Open a row to see the column that makes it odd.`,
  passes: "not flagged",
  flagged: "flagged",

  using: (/** @type {number} */ used, /** @type {number} */ columns) =>
    `Using ${used} of ${columns} columns.`,
  note: (/** @type {Note} */ { code, details }) => notes[code](/** @type {any} */ (details)),
  moreNotes: (/** @type {number} */ more) => `${more} more`,
  columns: "Columns to use",
  kinds: {
    number: "",
    text: "text",
    date: "dates",
    identifier: "identifier",
    empty: "empty",
    constant: "constant",
    extra: "beyond the header",
    result: "earlier results",
    label: "labels",
  },
  kindOf: (/** @type {string} */ name) => `Kind of ${name}`,
  uses: { number: "numbers", category: "categories", date: "dates" },
  noColumns: "No column of numbers is in use. Tick one below, or open another file.",
  header: "Header",
  noHeader: "none",
  excerpt: (/** @type {number} */ line, /** @type {string} */ cells) => `Line ${line}: ${cells}`,
  setAside: "Lines that are not read as data",
  useAsData: "Use as data",
  kept: (/** @type {number} */ line) => `Line ${line} is used, as you chose.`,
  leaveOutAgain: "Leave out",
  labelColumn: "Labels",
  noLabel: "none",
  anomalyIs: "An anomaly is",
  blank: "(blank)",
  unusableLabels:
    "A label column needs one value for anomalies, and another, or blanks, for normal rows.",
  /** @param {string} column @param {string} mark @param {import("../../pkg/misfit.js").Accuracy} accuracy */
  againstLabels: (column, mark, { auc, precision, top, labelled }) =>
    `Against the ${count(labelled)} labels in ${quoted(column)}, which no method sees, ${percent(precision)} of the top ${count(top)} are marked ${mark ? quoted(mark) : "blank"}. AUC ${fixed(auc, 3)}.`,

  ranked: "Ranked rows",
  flagMark: " ⚑",
  someColumns: (/** @type {number} */ shown) =>
    `The first ${shown} columns are shown here. The export has them all.`,
  comparisonIntroduction:
    "These detectors see only the numbers, with a column's median in each blank, and most flag a fixed share of the rows. Their consensus averages their ranks, but keeps an extreme score on top. Settings chooses the detectors.",
  defaultMethod: "The default method",
  consensus: "Consensus",
  rankBy: "Rank by",
  allRows: "all rows",
  accuracy: "Against your labels",
  auc: "AUC",
  precision: "Anomalies in the top places",
  guarded: (/** @type {number} */ cells) =>
    `${count(cells)} ${cells === 1 ? "cell" : "cells"} got an apostrophe, so as not to run as a formula. The workbook has them unchanged.`,
};
