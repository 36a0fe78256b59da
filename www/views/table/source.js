/** A table file, as workers are given it. */

import { asset } from "../../engine/assets.js";
import { LANES, cargo, run } from "../../engine/engine.js";

/**
 * @import { Cargo } from "../../engine/pool.js"
 * @typedef {ReturnType<typeof import("../../engine/jobs/table.js").describeTable> & { name: string, key: string, slot: string, needs: Cargo[] }} TableFile
 */

const EXAMPLE = "greenhouse.csv";

const READER = cargo("reader", "", "startReader", async () => ({
  bytes: await asset("table.wasm"),
}));
let filesSoFar = 0;

/**
 * @param {string} owner @param {File} file @param {{ signal: AbortSignal, decimalComma?: boolean }} options
 * @returns {Promise<TableFile>}
 */
export async function openTable(owner, file, { signal, decimalComma }) {
  await run(LANES.quick, "checkTableSize", { size: file.size }, { signal, needs: [READER] });
  const key = String(++filesSoFar);
  const slot = `${owner}/table`;
  const cells = cargo(slot, key, "holdTable", async () => {
    const content = await file.arrayBuffer();
    return { bytes: new Uint8Array(content), decimalComma, transfer: [content] };
  });
  const needs = [READER, cells];
  return {
    ...(await run(LANES.quick, "describeTable", { table: slot }, { signal, needs })),
    name: file.name,
    key,
    slot,
    needs,
  };
}

/** @param {string} owner @param {AbortSignal} signal */
export const openExample = async (owner, signal) =>
  openTable(owner, new File([await asset(`data/${EXAMPLE}`, { signal })], EXAMPLE), { signal });

/** The columns in use and the one that holds labels, as the reader guessed them unless they are set. @param {TableFile} table @param {import("../../state/settings.js").Settings} settings */
export function chosenColumns(table, settings) {
  const isColumn = (/** @type {unknown} */ index) =>
    typeof index === "number" && index < table.columns.length;
  const wanted = settings.label ?? table.label;
  const label = isColumn(wanted) ? Number(wanted) : undefined;
  return {
    label,
    used: (settings.columns ?? table.used).filter((index) => isColumn(index) && index !== label),
  };
}
