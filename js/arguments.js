/** Turns what callers pass into typed arrays, or says exactly what is wrong with it. */

import { Dataset, checkShape } from "../pkg/misfit.js";

/**
 * A list of rows, a flat typed array with its width, or a bare list for one column.
 * @typedef {ArrayLike<ArrayLike<number | null>> | ArrayLike<number | null>
 *   | { data: Float64Array | Float32Array | Uint8Array | Uint8ClampedArray, columns: number }} Rows
 */

/** @param {string} name @param {string} expected @param {unknown} value */
export function invalid(name, expected, value) {
  const plain = typeof value === "string" ? JSON.stringify(value) : value;
  const shown =
    typeof value === "object" && value ? `a ${value.constructor?.name ?? "map"}` : plain;
  return new Error(`${name} must be ${expected}, but is ${String(shown).slice(0, 60)}`);
}

/** @param {unknown} value @returns {value is ArrayLike<any>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @param {string} name @param {unknown} value */
export function list(name, value) {
  if (!isList(value)) throw invalid(name, "an array", value);
  return value;
}

/** @param {string} name @param {unknown} value */
export function bytes(name, value, expected = "bytes") {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw invalid(name, expected, value);
}

/** @param {string} name @param {any} given @param {string[]} known */
export function checkKeys(name, given, known) {
  if (typeof given !== "object" || !given) throw invalid(name, "an object", given);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown) {
    throw new Error(
      `unknown option ${unknown}: ${given[unknown]}. The options are ${known.join(", ")}`,
    );
  }
}

/**
 * @param {string} name
 * @param {unknown} values
 * @param {string} expected
 * @param {(value: any) => boolean} fits
 */
function checked(name, values, expected, fits) {
  const items = list(name, values);
  for (let index = 0; index < items.length; index++) {
    if (!fits(items[index])) throw invalid(`${name}[${index}]`, expected, items[index]);
  }
  return items;
}

/** @param {string} name @param {unknown} values */
export const numbers = (name, values) =>
  new Float64Array(checked(name, values, "a number", (value) => typeof value === "number"));

/** @param {string} name @param {unknown} values */
export const integers = (name, values) =>
  new Int32Array(
    checked(
      name,
      values,
      "a whole number",
      (value) => typeof value === "number" && (value | 0) === value,
    ),
  );

/** @param {string} name @param {unknown} values */
export const zerosAndOnes = (name, values) =>
  new Uint8Array(checked(name, values, "0 or 1", (value) => [0, 1, false, true].includes(value)));

/** @param {ArrayLike<any>} cells @param {Float64Array} data @param {number} start @param {number} columns */
function copyCells(cells, data, start, columns) {
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const at = start + index;
    if (typeof cell !== "number" && cell !== null) {
      throw invalid(`row ${Math.floor(at / columns)}, column ${at % columns}`, "a number", cell);
    }
    data[at] = cell ?? NaN;
  }
}

/** @param {ArrayLike<any>} cells @param {number} columns */
function fromFlat(cells, columns) {
  if (!Number.isInteger(columns) || columns < 1 || columns > 2 ** 31) {
    throw invalid("columns", "a whole number above 0", columns);
  }
  if (
    cells instanceof Float64Array ||
    cells instanceof Float32Array ||
    cells instanceof Uint8Array
  ) {
    return new Dataset(cells, columns);
  }
  checkShape(Math.floor(cells.length / columns), columns, false);
  const data = new Float64Array(cells.length);
  copyCells(cells, data, 0, columns);
  return new Dataset(data, columns);
}

/** @param {ArrayLike<ArrayLike<any>>} rows */
function fromNested(rows) {
  const columns = rows[0].length;
  const areBytes = Array.prototype.every.call(rows, (row) => row instanceof Uint8Array);
  checkShape(rows.length, columns, areBytes);
  const data = new (areBytes ? Uint8Array : Float64Array)(rows.length * columns);
  for (let index = 0; index < rows.length; index++) {
    const row = list(`row ${index}`, rows[index]);
    if (row.length !== columns)
      throw new Error(`row ${index} has ${row.length} columns, but row 0 has ${columns}`);
    if (data instanceof Uint8Array) data.set(row, index * columns);
    else copyCells(row, data, index * columns, columns);
  }
  return new Dataset(data, columns);
}

/**
 * Copies rows into the module for as long as `use` runs.
 * @template T
 * @param {Rows} rows
 * @param {number} bareColumns The width of a bare list.
 * @param {(dataset: Dataset) => T} use
 */
export function withRows(rows, bareColumns, use) {
  let dataset;
  if (isList(rows))
    dataset = isList(rows[0]) ? fromNested(/** @type {any} */ (rows)) : fromFlat(rows, bareColumns);
  else if (rows?.data) dataset = fromFlat(list("data", rows.data), rows.columns);
  else throw invalid("rows", "an array of rows, or { data, columns }", rows);
  try {
    return use(dataset);
  } finally {
    dataset.free();
  }
}

/** @param {ArrayLike<ArrayLike<ArrayLike<number>>>} strokes @returns {[Float64Array, Uint32Array]} */
export function flatStrokes(strokes) {
  const lists = Array.from(list("strokes", strokes), (stroke, index) =>
    list(`stroke ${index}`, stroke),
  );
  const points = [];
  for (const [strokeIndex, stroke] of lists.entries()) {
    for (let index = 0; index < stroke.length; index++) {
      const point = stroke[index];
      if (typeof point?.[0] !== "number" || typeof point[1] !== "number")
        throw invalid(`stroke ${strokeIndex}, point ${index}`, "[x, y]", point);
      points.push(point[0], point[1]);
    }
  }
  return [new Float64Array(points), Uint32Array.from(lists, (stroke) => stroke.length)];
}
