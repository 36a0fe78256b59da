/**
 * Jobs on a table's cells. One worker holds them, and another the numbers that `ranking.js` scores, so
 * that scrolling never waits for a detector. `table` names the slot.
 */

import { asSentence, namedReasons } from "../../../js/reasons.js";
import initReader, { Table, cellsAsCsv, checkSize } from "../../../pkg/misfit_table.js";
import { table as words } from "../../text/table.js";
import { held, hold } from "./slots.js";

/**
 * @import { Reason } from "../../../pkg/misfit.js"
 * @typedef {{ table: string, numeric: number[], categories: number[] }} Used
 * @typedef {{ row: number, reasons: Reason[] }} Explained
 */

/** A plot of one cell among the others draws at most this many of each kind. */
const MOST_PEERS = 600;
const MOST_CATEGORIES = 6;

/** @param {string} slot @returns {Table} */
const heldTable = (slot) => held(slot);

/** @param {{ module: WebAssembly.Module }} args */
export async function startReader({ module }) {
  await initReader({ module_or_path: module });
}

/** @param {{ rows: unknown[][] }} args */
export const listAsCsv = ({ rows }) =>
  cellsAsCsv(
    rows.flat().map((cell) => String(cell ?? "")),
    rows[0].length,
  );

/** @param {{ size: number }} args */
export const checkTableSize = ({ size }) => checkSize(size);

/** @param {{ slot: string, bytes: Uint8Array, choices: import("../../../pkg/misfit_table.js").Choices }} args */
export const holdTable = ({ slot, bytes, choices }) => hold(slot, new Table(bytes, choices));

/** @param {{ table: string }} args */
export function describeTable({ table: slot }) {
  const table = heldTable(slot);
  table.checkRankable();
  return {
    ...table.outline(),
    lines: table.lines(),
    columns: table.columns(),
    notes: table.notes(),
    numeric: [...table.used()],
    categories: [...table.categories()],
    label: table.likelyLabel(),
  };
}

/** @param {Used} args */
export const tableNumbers = ({ table, numeric, categories }) =>
  heldTable(table).numbers(Uint32Array.from(numeric), Uint32Array.from(categories));

/** @param {{ table: string, column: number }} args */
export const tableTimes = ({ table, column }) => heldTable(table).times(column);

/** @param {{ table: string, label: number, anomaly?: "rarer" | "commoner" }} args */
export function tableLabels({ table: slot, label, anomaly }) {
  const table = heldTable(slot);
  const guessed = table.labels(label);
  const labels =
    anomaly && guessed
      ? table.labels(label, guessed.marks[Number(anomaly === "commoner")])
      : guessed;
  return labels && { ...labels, values: Int8Array.from(labels.values) };
}

/** @param {Used} used */
function reasonNamer({ table: slot, numeric, categories }) {
  const table = heldTable(slot);
  const names = table.columns().map(({ name }) => name);
  const ranked = [...numeric, ...categories];
  return (/** @type {Explained} */ { row, reasons }) =>
    namedReasons(table, names, ranked, row, reasons);
}

/** @param {Used & { rows: Explained[] }} args */
export function tableRows({ rows, ...used }) {
  const name = reasonNamer(used);
  return rows.map((one) => ({
    row: one.row,
    cells: heldTable(used.table).cells(one.row),
    reasons: name(one),
  }));
}

/** @param {{ table: string, column: number }} args */
export const commonestCells = ({ table, column }) =>
  heldTable(table).commonest(column, MOST_CATEGORIES);

/**
 * A sample of the column's values, each with that of the column `beside`: first those of the row's
 * own group, and then the others.
 * @param {{ table: string, row: number, column: number, beside?: number, group?: number }} args
 */
export function cellPeers({ table: slot, row, column, beside = column, group }) {
  const groups = group === undefined ? [] : [group];
  const cells = tableNumbers({ table: slot, numeric: [column, beside], categories: groups });
  const width = 2 + groups.length;
  const pair = (/** @type {number} */ at) => [cells[at * width], cells[at * width + 1]];
  /** @type {number[][]} */
  const [alike, others] = [[], []];
  for (let at = 0; at < cells.length / width; at++) {
    if (at === row || pair(at).some(Number.isNaN)) continue;
    (group === undefined || cells[at * width + 2] === cells[row * width + 2] ? alike : others).push(
      at,
    );
  }
  const sample = (/** @type {number[]} */ rows) =>
    rows.filter((_, place) => place % Math.ceil(rows.length / MOST_PEERS) === 0).map(pair);
  return { own: pair(row), alike: sample(alike), others: sample(others) };
}

/** @param {Used & { format: "csv" | "xlsx", order: Uint32Array, scores: ArrayLike<number>, flags: ArrayLike<any>, explained: Explained[], more: [string, ArrayLike<any>][] }} args */
export function exportTable({ format, order, scores, flags, explained, more, ...used }) {
  const table = heldTable(used.table);
  const ranks = new Float64Array(order.length);
  order.forEach((row, place) => (ranks[row] = place + 1));
  const name = reasonNamer(used);
  const reasons = new Array(order.length).fill("");
  for (const one of explained)
    reasons[one.row] = name(one).map(words.reason).map(asSentence).join(". ");
  const numbers = {
    misfit_line: table.lines(),
    misfit_rank: ranks,
    misfit_score: scores,
    misfit_flag: flags,
  };
  const names = [...Object.keys(numbers), "misfit_reason", ...more.map(([title]) => title)];
  const asNumbers = (/** @type {ArrayLike<any>} */ values) => Float64Array.from(values);
  const values = [
    ...Object.values(numbers).map(asNumbers),
    reasons,
    ...more.map(([, list]) => asNumbers(list)),
  ];
  const [bytes, guarded] =
    format === "csv" ? table.toCsv(names, values) : [table.toWorkbook(names, values), 0];
  return { bytes, guarded };
}

/** The numbers as lines of text, for a script to read. @param {{ table: string, numeric: number[] }} args */
export function numbersAsText({ table, numeric }) {
  const values = tableNumbers({ table, numeric, categories: [] });
  const line = (/** @type {unknown} */ _, /** @type {number} */ row) =>
    `${values.subarray(row * numeric.length, (row + 1) * numeric.length).join(",")}\n`;
  return new TextEncoder().encode(
    Array.from({ length: values.length / numeric.length }, line).join(""),
  );
}
