import { LANES, READER, run } from "../engine/engine.js";

/** A list as CSV, in which no cell can run as a formula. @param {unknown[][]} rows The first heads the others. */
export async function listAsCsv(rows) {
  const bytes = await run(LANES.quick, "listAsCsv", { rows }, { needs: [READER] });
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type: "text/csv" });
}
