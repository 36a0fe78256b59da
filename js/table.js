/** Reads tables. The reader is a second module, loaded on first use. */

import { bytes, checkKeys, invalid, list } from "./arguments.js";
import { init } from "./engine.js";
import { loadModule, once } from "./load.js";
import { RankedTable } from "./ranked.js";

const loadReader = once(async () => {
  const reader = await import("../pkg/misfit_table.js");
  await reader.default({
    module_or_path: await loadModule(new URL("../pkg/misfit_table_bg.wasm", import.meta.url)),
  });
  return reader;
});

const READING = ["decimal", "sheet", "header", "leaveOut", "keep"];

/**
 * @typedef {ArrayBufferView | ArrayBuffer | string} File
 * @typedef {import("../pkg/misfit_table.js").Choices} Choices
 */

/** @param {Choices} choices */
function checkChoices({ decimal, sheet, header, leaveOut = [], keep = [] }) {
  const isLine = (/** @type {unknown} */ line) =>
    Number.isInteger(line) && Number(line) >>> 0 === line;
  if (![undefined, ".", ","].includes(decimal)) throw invalid("decimal", '"." or ","', decimal);
  if (sheet !== undefined && typeof sheet !== "string") throw invalid("sheet", "a name", sheet);
  if (header !== undefined && !isLine(header)) throw invalid("header", "a line, or 0", header);
  for (const [name, lines] of Object.entries({ leaveOut, keep })) {
    if (!Array.isArray(lines) || !lines.every(isLine))
      throw invalid(name, "an array of lines", lines);
  }
  return { decimal, sheet, header, leaveOut, keep };
}

/** @param {File} file @param {Choices} choices */
async function open(file, choices) {
  const checked = checkChoices(choices);
  const content =
    typeof file === "string"
      ? new TextEncoder().encode(file)
      : bytes("the file", file, "bytes or a string");
  const reader = await loadReader();
  reader.checkSize(content.length);
  const table = new reader.Table(content, checked);
  const columns = table.columns();
  /** @param {string} option @param {string[]} names */
  const indicesOf = (option, names) =>
    Array.from(list(option, names), (name) => {
      const index = columns.findIndex((column) => column.name === name);
      if (index < 0) throw invalid(`each of ${option}`, "a name in the header", name);
      return index;
    });
  return { table, columns, indicesOf };
}

/** @param {import("../pkg/misfit_table.js").WordedNote[]} noteCodes */
const inEnglish = (noteCodes) => noteCodes.map(({ message }) => message);

/** @param {import("../pkg/misfit_table.js").WordedNote[]} noteCodes */
function noNumbers(noteCodes) {
  const error = new Error(
    `no column holds numbers that can be used. ${inEnglish(noteCodes).join(" ")}`,
  );
  return Object.assign(error, { code: "noNumbers", details: { noteCodes } });
}

/**
 * Reads the numeric columns of a CSV or TSV file, or of a workbook. Missing cells are NaN.
 * @param {File} file
 * @param {Choices & { columns?: string[] }} [options]
 */
export async function readTable(file, options = {}) {
  checkKeys("options", options, [...READING, "columns"]);
  const { table, columns, indicesOf } = await open(file, options);
  try {
    const noteCodes = table.notes();
    const used = options.columns
      ? Uint32Array.from(indicesOf("columns", options.columns))
      : table.used();
    if (used.length === 0) throw noNumbers(noteCodes);
    return {
      names: Array.from(used, (index) => columns[index].name),
      rows: { data: table.numbers(used, new Uint32Array()), columns: used.length },
      notes: inEnglish(noteCodes),
      noteCodes,
      columns,
    };
  } finally {
    table.free();
  }
}

/**
 * Ranks a file's rows as the Table view does by default.
 * @param {File} file
 * @param {Choices & { columns?: string[], categories?: string[] }} [options]
 */
export async function rankTable(file, options = {}) {
  checkKeys("options", options, [...READING, "columns", "categories"]);
  await init();
  const { table, columns, indicesOf } = await open(file, options);
  try {
    table.checkRankable();
    const label = table.likelyLabel();
    /** @param {"columns" | "categories"} option @param {"columns" | "categories"} other @param {Uint32Array} guessed */
    const chosen = (option, other, guessed) => {
      const taken = [label, ...indicesOf(other, options[other] ?? [])];
      return options[option]
        ? indicesOf(option, options[option])
        : [...guessed].filter((index) => !taken.includes(index));
    };
    const numeric = chosen("columns", "categories", table.used());
    const categories = chosen("categories", "columns", table.categories());
    if (numeric.length === 0) throw noNumbers(table.notes());
    return new RankedTable(table, columns, numeric, categories);
  } catch (error) {
    table.free();
    throw error;
  }
}
