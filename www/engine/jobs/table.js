/**
 * Jobs of the Table view. One worker holds the cells and another the numbers, so that scrolling never
 * waits for a detector. `table` and `numbers` name their slots.
 */

import * as wasm from "../../../pkg/misfit.js";
import initReader, { Table, checkSize } from "../../../pkg/misfit_table.js";
import { fromBytes, unpack } from "../unpack.js";
import { reportOn } from "./report.js";
import { held, hold, kept } from "./slots.js";

/**
 * @import { OnShare } from "./progress.js"
 * @typedef {{ numbers: string, key: string, options: wasm.Options }} TableModel
 */

/** @param {string} slot @returns {Table} */
const heldTable = (slot) => held(slot);
/** @param {string} slot @returns {wasm.Dataset} */
const heldNumbers = (slot) => held(slot);

/** @param {{ bytes: Uint8Array<ArrayBuffer> }} args */
export async function startReader({ bytes }) {
  await initReader({
    module_or_path: (await unpack(fromBytes({ name: "table.wasm", bytes }))).bytes,
  });
}

/** @param {{ size: number }} args */
export const checkTableSize = ({ size }) => checkSize(size);

/** @param {{ slot: string, bytes: Uint8Array, decimalComma?: boolean }} args */
export const holdTable = ({ slot, bytes, decimalComma }) =>
  hold(slot, new Table(bytes, decimalComma));

/** @param {{ slot: string, values: Float64Array, columns: number }} args */
export const holdNumbers = ({ slot, values, columns }) =>
  hold(slot, new wasm.Dataset(values, columns));

/** @param {{ table: string }} args */
export function describeTable({ table: slot }) {
  const table = heldTable(slot);
  return {
    rows: table.rows(),
    columns: table.columns(),
    notes: table.notes(),
    used: [...table.used()],
    label: table.likelyLabel(),
  };
}

/** @param {{ table: string, used: number[] }} args */
export const tableNumbers = ({ table, used }) => heldTable(table).numbers(Uint32Array.from(used));

/** @param {{ table: string, label: number }} args */
export const tableLabels = ({ table, label }) => heldTable(table).labels(label);

/** @param {{ table: string, rows: number[], used: number[] }} args */
export function tableRows({ table: slot, rows, used }) {
  const table = heldTable(slot);
  const columns = Uint32Array.from(used);
  return rows.map((row) => ({
    line: table.line(row),
    cells: table.cells(row),
    values: table.values(row, columns),
  }));
}

/** @param {{ table: string, added: [string, ArrayLike<number>][] }} args */
export const exportTable = ({ table, added }) =>
  /** @type {Uint8Array<ArrayBuffer>} */ (
    heldTable(table).toCsv(
      added.map(([name]) => name),
      added.map(([, values]) => Float64Array.from(values)),
    )
  );

/** The numbers as lines of text, for a script to read. @param {{ table: string, used: number[] }} args */
export function numbersAsText({ table, used }) {
  const values = tableNumbers({ table, used });
  const line = (/** @type {unknown} */ _, /** @type {number} */ row) =>
    `${values.subarray(row * used.length, (row + 1) * used.length).join(",")}\n`;
  return new TextEncoder().encode(
    Array.from({ length: values.length / used.length }, line).join(""),
  );
}

/** @param {TableModel} model @param {OnShare} [onShare] */
const openModel = ({ numbers, key, options }, onShare) =>
  kept(
    `${numbers}/${options.detector}`,
    [key, options],
    () => new wasm.Model(heldNumbers(numbers), options, onShare),
  );

/** @param {TableModel} args @param {OnShare} onShare */
export function scoreTable(args, onShare) {
  const model = openModel(args, onShare);
  const raw = model.scores();
  return { raw, flags: model.flags(raw), report: reportOn(model, raw, new Uint8Array(raw.length)) };
}

/** @param {{ labels: number[], scores: ArrayLike<number> }} args */
export const accuracy = ({ labels, scores }) =>
  wasm.accuracy(Int8Array.from(labels), Float64Array.from(scores));

/** @param {{ numbers: string, options: wasm.Options }} args */
export const scatter = ({ numbers, options }) => heldNumbers(numbers).scatter(options);

/** Each used column's part in a row's score. @param {TableModel & { values: Float64Array }} args */
export function blame(args) {
  const { numbers, key, values } = args;
  const { medians } = kept(`${numbers}/medians`, key, () => ({
    medians: heldNumbers(numbers).medians(),
    free() {},
  }));
  return openModel(args).columnBlame(values, medians);
}
