/** Reads tables. The reader is a second module, loaded on first use. */

import { bytes, checkKeys, invalid } from "./arguments.js";
import { loadModule, once } from "./load.js";

const loadReader = once(async () => {
  const reader = await import("../pkg/misfit_table.js");
  await reader.default({
    module_or_path: await loadModule(new URL("../pkg/misfit_table_bg.wasm", import.meta.url)),
  });
  return reader;
});

/** @param {unknown} file */
const toBytes = (file) =>
  typeof file === "string"
    ? new TextEncoder().encode(file)
    : bytes("the file", file, "bytes or a string");

/**
 * Reads the numeric columns of a CSV or TSV file. Missing cells are NaN.
 * @param {ArrayBufferView | ArrayBuffer | string} file
 * @param {{ decimal?: "." | ",", columns?: string[] }} [options]
 */
export async function readTable(file, options = {}) {
  checkKeys("options", options, ["decimal", "columns"]);
  const { decimal } = options;
  if (![undefined, ".", ","].includes(decimal)) throw invalid("decimal", '"." or ","', decimal);
  const content = toBytes(file);
  const reader = await loadReader();
  reader.checkSize(content.length);
  const table = new reader.Table(content, decimal && decimal === ",");
  try {
    const columns = table.columns();
    const noteCodes = table.notes();
    const notes = noteCodes.map(({ message }) => message);
    const indexOf = (/** @type {string} */ name) => {
      const index = columns.findIndex((column) => column.name === name);
      if (index < 0) throw invalid("each of columns", "a name in the header", name);
      return index;
    };
    const used = options.columns ? Uint32Array.from(options.columns, indexOf) : table.used();
    if (used.length === 0) {
      const error = new Error(`no column holds numbers that can be used. ${notes.join(" ")}`);
      throw Object.assign(error, { code: "noNumbers", details: { noteCodes } });
    }
    return {
      names: Array.from(used, (index) => columns[index].name),
      rows: { data: table.numbers(used), columns: used.length },
      notes,
      noteCodes,
      columns,
    };
  } finally {
    table.free();
  }
}
