/** Jobs on a table's numbers. `numbers` names their slot. */

import * as wasm from "../../../pkg/misfit.js";
import { partOf } from "./progress.js";
import { reportOn } from "./report.js";
import { borrow, held, hold, kept } from "./slots.js";

/**
 * @import { OnShare } from "./progress.js"
 * @typedef {{ numbers: string, key: string, codes: number[], seed: number }} Method `codes` are the columns of categories.
 */

/** @param {string} slot @returns {wasm.Dataset} */
const heldNumbers = (slot) => held(slot);

/** @param {{ slot: string, values: Float64Array, columns: number }} args */
export const holdNumbers = ({ slot, values, columns }) =>
  hold(slot, new wasm.Dataset(values, columns));

/** @param {Method} method @param {OnShare} [onShare] */
const openRanked = ({ numbers, key, codes, seed }, onShare) =>
  kept(
    `${numbers}/ranked`,
    [key, seed],
    () => new wasm.Ranked(heldNumbers(numbers), Uint32Array.from(codes), seed, onShare),
  );

/** @param {Method} method @param {OnShare} onShare */
export function rankRows(method, onShare) {
  const ranked = openRanked(method, onShare);
  const scores = ranked.scores();
  return { scores, flags: ranked.flags(), order: wasm.descendingOrder(scores) };
}

/** @param {Method & { rows: number[] }} args */
export function explainRows({ rows, ...method }) {
  const ranked = openRanked(method);
  return rows.map((row) => ({ row, reasons: ranked.reasons(row) }));
}

/**
 * Does spans of a search for neighbours until it is given no more. It reports the share of the whole that it has done.
 * @param {{ numbers: string, options: wasm.Options }} args @param {OnShare} onShare
 * @param {(turn: number) => Promise<[from: number, to: number] | undefined>} spanFor
 */
export async function searchSpans({ numbers, options }, onShare, spanFor) {
  const search = new wasm.Search(heldNumbers(numbers), options);
  try {
    for (let turn = 0, done = 0; ; turn++) {
      const span = await spanFor(turn);
      if (!span) return search.found();
      const before = done;
      done += span[1] - span[0];
      search.run(...span, partOf(onShare, before, done));
    }
  } finally {
    search.free();
  }
}

/** @param {{ slot: string, parts: Uint32Array[] }} args The results of `searchSpans`, if any. */
export function holdFound({ slot, parts }) {
  const found = { parts, free() {} };
  hold(slot, found);
}

/** @typedef {{ numbers: string, options: wasm.Options, found: string }} TableFit */

/** @param {TableFit} fit @param {OnShare} onShare */
function fitTable({ numbers, options, found }, onShare) {
  /** @type {Uint32Array[]} */
  const parts = held(found).parts.splice(0);
  return parts.some(({ length }) => length > 0)
    ? wasm.Search.finish(heldNumbers(numbers), options, parts)
    : new wasm.Model(heldNumbers(numbers), options, onShare);
}

/** @param {TableFit} args @param {OnShare} onShare */
export const scoreTable = (args, onShare) =>
  borrow(fitTable(args, onShare), (model) => {
    const scores = model.scores();
    // A histogram needs no list as long as the table, and lists are slow to send.
    const {
      groups,
      threshold,
      notes,
      options: used,
      setAside,
      order,
    } = reportOn(model, scores, new Uint8Array(scores.length));
    const report = {
      threshold,
      notes,
      options: used,
      setAside,
      groups: groups.map(({ shares }) => ({ shares })),
    };
    return { scores, flags: model.flags(scores), order: Uint32Array.from(order), report };
  });

/** @param {{ labels: Int8Array, scores: ArrayLike<number> }} args */
export const accuracy = ({ labels, scores }) => wasm.accuracy(labels, Float64Array.from(scores));

/** The rows' first two principal components, as one list each. @param {{ numbers: string }} args */
export function mapRows({ numbers }) {
  const pairs = heldNumbers(numbers).scatter({ detector: "centroid", scale: "standard" });
  return [0, 1].map((axis) => pairs.filter((_, at) => at % 2 === axis));
}
