/** A table file, and its cells as workers are given them. */

import { asset } from "../../engine/assets.js";
import { LANES, READER, cargo, run } from "../../engine/engine.js";

/**
 * @import { Choices } from "../../../pkg/misfit_table.js"
 * @import { Cargo } from "../../engine/pool.js"
 * @import { Settings } from "../../state/settings.js"
 * @typedef {{ name: string, key: string, content: Blob }} Copy
 * @typedef {ReturnType<typeof import("../../engine/jobs/table.js").describeTable> & { name: string, key: string, slot: string, needs: Cargo[] }} TableFile
 * @typedef {Copy & { guessed: TableFile }} Source `guessed` is how it first read.
 */

const EXAMPLE = "greenhouse.csv";

let filesSoFar = 0;

/** @param {string} owner @param {Copy} copy @param {Choices} choices @param {AbortSignal} signal @returns {Promise<TableFile>} */
export async function readSource(owner, { name, key: file, content }, choices, signal) {
  const key = JSON.stringify([file, choices]);
  const slot = `${owner}/table`;
  const cells = cargo(slot, key, "holdTable", async () => {
    const buffer = await content.arrayBuffer();
    return { bytes: new Uint8Array(buffer), choices, transfer: [buffer] };
  });
  const needs = [READER, cells];
  const described = await run(LANES.quick, "describeTable", { table: slot }, { signal, needs });
  return { ...described, name, key, slot, needs };
}

/** @param {string} owner @param {File} file @param {AbortSignal} signal @param {Choices["decimal"]} [decimal] @returns {Promise<Source>} */
export async function openSource(owner, file, signal, decimal) {
  await run(LANES.quick, "checkTableSize", { size: file.size }, { signal, needs: [READER] });
  // A browser refuses to read a file again once it has changed on disk.
  const content = await new Response(file.stream()).blob();
  const copy = { name: file.name, key: String(++filesSoFar), content };
  return {
    ...copy,
    guessed: await readSource(owner, copy, { decimal, leaveOut: [], keep: [] }, signal),
  };
}

/** @param {string} owner @param {AbortSignal} signal */
export const openExample = async (owner, signal) =>
  openSource(owner, new File([await asset(`data/${EXAMPLE}`, { signal })], EXAMPLE), signal);

/** @param {Source} source @param {Settings} settings @returns {Choices} */
export const choicesFor = ({ guessed }, { decimal, sheet, header, leaveOut, keep }) => ({
  decimal,
  leaveOut,
  keep,
  // The other choices were made for the sheet that was guessed, so they must not change the guess.
  sheet:
    guessed.sheets[sheet ?? -1] ??
    (header === undefined && !leaveOut.length ? undefined : guessed.sheet),
  header,
});
