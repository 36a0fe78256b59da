/** One scoring of a table: each detector in turn, with the consensus of those that have finished. */

import { detector, ownOptions } from "../../detectors.js";
import { LANES, cargo, run } from "../../engine/engine.js";

/**
 * @import { Accuracy, Options } from "../../../pkg/misfit.js"
 * @import { Labels } from "../../../pkg/misfit_table.js"
 * @import { ModelReport } from "../../engine/jobs/report.js"
 * @import { Cargo } from "../../engine/pool.js"
 * @import { Context } from "../../work.js"
 * @import { TableFile } from "./source.js"
 * @typedef {{ table: TableFile, used: number[], label?: number }} Selection
 * @typedef {{ detector: import("../../detectors.js").Detector, options: Options, raw: Float64Array, flags: Uint8Array, report: ModelReport, accuracy?: Accuracy }} Scored
 * @typedef {ReturnType<typeof import("../../engine/jobs/consensus.js").consensus> & { accuracy?: Accuracy }} Combined
 * @typedef {Selection & { numbers: Cargo, results: Scored[], consensus: Combined, labels?: Labels, scatter?: Float64Array }} Analysis
 * @typedef {{ analysis?: Analysis, atWork?: string }} SoFar
 */

/** @param {string} owner @param {Selection} selection */
const numbersOf = (owner, { table, used }) =>
  cargo(`${owner}/numbers`, `${table.key}/${used}`, "holdNumbers", async () => {
    const values = await run(
      LANES.quick,
      "tableNumbers",
      { table: table.slot, used },
      { needs: table.needs },
    );
    return { values, columns: used.length, transfer: [values.buffer] };
  });

/** @param {Cargo} numbers @param {Options} options */
export const modelOf = (numbers, options) => ({ numbers: numbers.slot, key: numbers.key, options });

/** @param {Selection} selection @param {Cargo} numbers @param {Options[]} detectors @param {Options} preparation @param {Context<SoFar>} context */
async function analyse(selection, numbers, detectors, preparation, { signal, onProgress }) {
  const { table, label } = selection;
  const labels =
    label === undefined
      ? undefined
      : await run(
          LANES.quick,
          "tableLabels",
          { table: table.slot, label },
          { signal, needs: table.needs },
        );
  const accuracyOf = (/** @type {ArrayLike<number>} */ scores) =>
    labels && run(LANES.first, "accuracy", { labels: labels.values, scores }, { signal });
  /** @type {Analysis | undefined} */
  let analysis;
  for (const options of detectors) {
    const entry = detector(String(options.detector));
    const report = (/** @type {number | undefined} */ share) =>
      onProgress(share, { analysis, atWork: entry.name });
    report(undefined);
    const scored = await run(LANES.first, "scoreTable", modelOf(numbers, options), {
      signal,
      onProgress: report,
      needs: [numbers],
    });
    const results = [
      ...(analysis?.results ?? []),
      { ...scored, detector: entry, options, accuracy: await accuracyOf(scored.raw) },
    ];
    const opinions = results.map(({ raw, flags }) => ({ scores: raw, flags }));
    const combined = await run(LANES.first, "consensus", { opinions }, { signal });
    const consensus = { ...combined, accuracy: await accuracyOf(combined.scores) };
    analysis = { ...selection, numbers, labels, results, consensus, scatter: analysis?.scatter };
    report(1);
    if (analysis.scatter) continue;
    analysis = {
      ...analysis,
      scatter: await run(
        LANES.first,
        "scatter",
        { numbers: numbers.slot, options: preparation },
        { signal, needs: [numbers] },
      ),
    };
  }
  return { analysis };
}

/**
 * @param {import("../../work.js").Work} work @param {string} owner @param {Selection} selection @param {string[]} ids
 * @param {import("../../state/settings.js").Settings} settings @returns {import("../../work.js").Result<SoFar, SoFar>}
 */
export function requestAnalysis(work, owner, selection, ids, settings) {
  /** @type {Options} */
  const preparation = { missing: "median", scale: settings.standardize ? "standard" : undefined };
  const detectors = ids.map((id) => ({ ...ownOptions(id, settings), ...preparation }));
  const numbers = numbersOf(owner, selection);
  return work.get(
    "analysis",
    [numbers.key, selection.label, detectors],
    (/** @type {Context<SoFar>} */ context) =>
      analyse(selection, numbers, detectors, preparation, context),
  );
}
