/** A table's rows, ranked by the default method or by the detectors that it is compared with. */

import { detector } from "../../detectors.js";
import { LANES, cargo, run } from "../../engine/engine.js";
import { idOf } from "../../work.js";
import { searchTogether } from "./neighbours.js";

/**
 * @import { Options } from "../../../pkg/misfit.js"
 * @import { Cargo } from "../../engine/pool.js"
 * @import { Context, Work } from "../../work.js"
 * @import { Selection } from "./selection.js"
 * @typedef {{ scores: Float64Array, flags: Uint8Array, order: Uint32Array }} Ranking `order` has the oddest row first.
 * @typedef {Selection & { owner: string, numbers: Cargo, seed: number, ranking: Ranking }} Analysis
 * @typedef {ReturnType<typeof import("../../engine/jobs/ranking.js").scoreTable> & { detector: import("../../detectors.js").Detector }} Scored
 * @typedef {{ results: Scored[], consensus?: Ranking & { votes: Uint8Array }, atWork?: string }} Comparison
 * @typedef {Ranking & { places: number[] }} Verdicts `places` are those of the flagged rows in `order`.
 * @typedef {Awaited<ReturnType<typeof fetchRows>>[number]} Row
 */

/** Runs a job on the table's cells. @template {keyof import("../../engine/engine.js").Jobs} Name @param {import("./source.js").TableFile} table @param {Name} name @param {Omit<Parameters<import("../../engine/engine.js").Jobs[Name]>[0], "table">} args @param {AbortSignal} [signal] */
export const askTable = (table, name, args, signal) =>
  run(LANES.quick, name, /** @type {any} */ ({ ...args, table: table.slot }), {
    signal,
    needs: table.needs,
  });

/** @param {string} owner @param {Selection} selection */
function numbersOf(owner, { table, numeric, categories }) {
  const slot = `${owner}/${categories.length ? "cells" : "numbers"}`;
  return cargo(slot, JSON.stringify([table.key, numeric, categories]), "holdNumbers", async () => {
    const values = await askTable(table, "tableNumbers", { numeric, categories });
    return { values, columns: numeric.length + categories.length, transfer: [values.buffer] };
  });
}

/** The textbook detectors and the map know nothing of categories. @param {Analysis} analysis */
export const onlyNumbers = (analysis) => numbersOf(analysis.owner, { ...analysis, categories: [] });

/** @param {Omit<Analysis, "ranking">} analysis */
const methodOf = ({ numbers, numeric, categories, seed }) => ({
  numbers: numbers.slot,
  key: numbers.key,
  codes: categories.map((_, place) => numeric.length + place),
  seed,
});

/** @param {Work} work @param {string} owner @param {Selection} selection @param {number} seed */
export function requestAnalysis(work, owner, selection, seed) {
  const numbers = numbersOf(owner, selection);
  const inputs = { ...selection, owner, numbers, seed };
  return work.follow(
    "analysis",
    [numbers.key, seed, selection.label, selection.time],
    async ({ signal, onProgress }) => ({
      ...inputs,
      ranking: await run(LANES.first, "rankRows", methodOf(inputs), {
        signal,
        onProgress,
        needs: [numbers],
      }),
    }),
  );
}

/** On a lane of its own, a slow detector holds up no reason. @param {Analysis} analysis @param {Options} options @param {import("../../engine/pool.js").RunOptions} [context] @returns {Promise<Scored>} */
export async function scoreWith(analysis, options, context = {}) {
  const numbers = onlyNumbers(analysis);
  const searched = await searchTogether(analysis, numbers, options, context);
  // Copying them would hold up the page. If they end with a worker, the next one searches by itself.
  const found = cargo(`${analysis.owner}/found`, String(idOf(searched)), "holdFound", async () => {
    const parts = searched.splice(0);
    return { parts, transfer: parts.map(({ buffer }) => /** @type {ArrayBuffer} */ (buffer)) };
  });
  const scored = await run(
    LANES.second,
    "scoreTable",
    { numbers: numbers.slot, options, found: found.slot },
    { ...context, needs: [numbers, found] },
  );
  return { ...scored, detector: detector(String(options.detector)) };
}

/** Each detector in turn, with the consensus of those that have finished. @param {Work} work @param {Analysis} analysis @param {Options[]} detectors */
export function requestComparison(work, analysis, detectors) {
  const numbers = onlyNumbers(analysis);
  return work.get(
    "comparison",
    [numbers.key, detectors],
    async (/** @type {Context<Comparison>} */ { signal, onProgress }) => {
      /** @type {Comparison} */
      let comparison = { results: [] };
      for (const options of detectors) {
        const entry = detector(String(options.detector));
        const report = (/** @type {number | undefined} */ share) =>
          onProgress(share, { ...comparison, atWork: entry.name });
        report(undefined);
        const results = [
          ...comparison.results,
          await scoreWith(analysis, options, { signal, onProgress: report }),
        ];
        const opinions = results.map(({ scores, flags }) => ({ scores, flags }));
        comparison = {
          results,
          consensus: await run(LANES.second, "consensus", { opinions }, { signal }),
        };
      }
      return comparison;
    },
  );
}

/** @param {Analysis} analysis @param {number[]} rows @param {AbortSignal} [signal] */
export const explainRows = (analysis, rows, signal) =>
  run(
    LANES.first,
    "explainRows",
    { ...methodOf(analysis), rows },
    { signal, needs: [analysis.numbers] },
  );

/** @param {Analysis} analysis @param {number[]} rows @param {AbortSignal} signal */
async function fetchRows(analysis, rows, signal) {
  const { table, numeric, categories } = analysis;
  return askTable(
    table,
    "tableRows",
    { numeric, categories, rows: await explainRows(analysis, rows, signal) },
    signal,
  );
}

/** The cells and reasons of some rows. @param {Work} work @param {string} name @param {Analysis} analysis @param {number[]} rows */
export const requestRows = (work, name, analysis, rows) =>
  work.get(name, [idOf(analysis), rows], ({ signal }) => fetchRows(analysis, rows, signal));

/** @type {WeakMap<Ranking, { count?: number, verdicts: Verdicts }>} */
const known = new WeakMap();

/** @param {Ranking} ranking @param {number} [count] How many rows to flag, in place of the method's own choice. */
export function verdictsOf(ranking, count) {
  const last = known.get(ranking);
  if (last && last.count === count) return last.verdicts;
  const { scores, order } = ranking;
  const flags = count === undefined ? ranking.flags : new Uint8Array(order.length);
  for (const row of order.subarray(0, count ?? 0)) flags[row] = 1;
  const places = [];
  for (let place = 0; place < order.length; place++) if (flags[order[place]]) places.push(place);
  const verdicts = { scores, order, flags, places };
  known.set(ranking, { count, verdicts });
  return verdicts;
}
