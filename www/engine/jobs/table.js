/** Jobs of the Table view. One worker holds the cells, so that scrolling never waits for a detector. */

import * as wasm from "../../../pkg/misfit.js";
import initReader, { Table, checkSize } from "../../../pkg/misfit_table.js";
import { inflate } from "./files.js";
import { reportOn } from "./report.js";
import { holds, kept } from "./slots.js";

/**
 * @import { OnShare } from "./progress.js"
 * @typedef {{ owner: string, id: number, file: File, reader: Blob, decimalComma?: boolean }} Source
 * @typedef {{ owner: string, key: string, numbers: Blob, columns: number }} Numbers
 */

/**
 * As `kept`, for values built from a Blob, which is read only when the value has to be rebuilt.
 * @template {{ free(): void }} T
 * @param {string} slot @param {unknown} recipe @param {Blob} blob @param {(bytes: ArrayBuffer) => T} build
 */
async function keptFrom(slot, recipe, blob, build) {
  const bytes = holds(slot, recipe) ? new ArrayBuffer(0) : await blob.arrayBuffer();
  return kept(slot, recipe, () => build(bytes));
}

/** @type {Promise<unknown> | undefined} */
let readerStarted;

/** @param {Source} source */
async function openTable({ owner, id, file, reader, decimalComma }) {
  readerStarted ??= inflate(new File([reader], "table.wasm")).then((bytes) =>
    initReader({ module_or_path: bytes }),
  );
  await readerStarted;
  checkSize(file.size);
  return keptFrom(
    `${owner}/table`,
    [id, decimalComma],
    file,
    (bytes) => new Table(new Uint8Array(bytes), decimalComma),
  );
}

/** @param {Numbers} data */
const openNumbers = ({ owner, key, numbers, columns }) =>
  keptFrom(
    `${owner}/numbers`,
    key,
    numbers,
    (bytes) => new wasm.Dataset(new Float64Array(bytes), columns),
  );

/** @param {Numbers} data @param {wasm.Options} options @param {OnShare} [onShare] */
async function openModel(data, options, onShare) {
  const rows = await openNumbers(data);
  return kept(
    `${data.owner}/table-${options.detector}`,
    [data.key, options],
    () => new wasm.Model(rows, options, onShare),
  );
}

/** @param {{ source: Source }} args */
export async function describeTable({ source }) {
  const table = await openTable(source);
  return {
    rows: table.rows(),
    columns: table.columns(),
    notes: table.notes().map(({ message }) => message),
    used: [...table.used()],
    label: table.likelyLabel(),
  };
}

/** @param {{ source: Source, used: number[], label?: number }} args */
export async function tableNumbers({ source, used, label }) {
  const table = await openTable(source);
  const numbers = /** @type {Float64Array<ArrayBuffer>} */ (table.numbers(Uint32Array.from(used)));
  return {
    numbers: new Blob([numbers]),
    labels: label === undefined ? undefined : table.labels(label),
  };
}

/** @param {{ source: Source, rows: number[], used: number[] }} args */
export async function tableRows({ source, rows, used }) {
  const table = await openTable(source);
  const columns = Uint32Array.from(used);
  return rows.map((row) => ({
    line: table.line(row),
    cells: table.cells(row),
    values: table.values(row, columns),
  }));
}

/** @param {{ source: Source, added: [string, ArrayLike<number>][] }} args */
export async function exportTable({ source, added }) {
  const table = await openTable(source);
  const bytes = table.toCsv(
    added.map(([name]) => name),
    added.map(([, values]) => Float64Array.from(values)),
  );
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type: "text/csv" });
}

/** @param {{ data: Numbers, options: wasm.Options }} args @param {OnShare} onShare */
export async function scoreTable({ data, options }, onShare) {
  const model = await openModel(data, options, onShare);
  const raw = model.scores();
  const flags = model.flags(raw);
  return { raw, flags, report: reportOn(model, raw, new Uint8Array(raw.length)) };
}

/** @param {{ labels: number[], scores: ArrayLike<number> }} args */
export const accuracy = ({ labels, scores }) =>
  wasm.accuracy(Int8Array.from(labels), Float64Array.from(scores));

/** @param {{ data: Numbers, options: wasm.Options }} args */
export const scatter = async ({ data, options }) => (await openNumbers(data)).scatter(options);

/** Each used column's part in a row's score. @param {{ data: Numbers, options: wasm.Options, values: Float64Array }} args */
export async function blame({ data, options, values }) {
  const rows = await openNumbers(data);
  const { medians } = kept(`${data.owner}/medians`, data.key, () => ({
    medians: rows.medians(),
    free() {},
  }));
  return (await openModel(data, options)).columnBlame(values, medians);
}

/** The numbers as lines of text, for a script to read. @param {{ data: Numbers }} args */
export async function numbersAsText({ data }) {
  const values = new Float64Array(await data.numbers.arrayBuffer());
  const line = (/** @type {unknown} */ _, /** @type {number} */ row) =>
    `${values.subarray(row * data.columns, (row + 1) * data.columns).join(",")}\n`;
  return new Blob([Array.from({ length: values.length / data.columns }, line).join("")]);
}
