/** Shares a large table's search for neighbours among the cores. */

import { mean } from "d3-array";
import { detector } from "../../detectors.js";
import { LANES, isOnMainThread, retire, run } from "../../engine/engine.js";

/** With fewer rows² × columns, a search ends about as soon as other workers could start. */
const WORTH_SHARING = 1e10;

/**
 * What each worker found, or nothing where one worker is best.
 * @param {import("./analysis.js").Analysis} analysis @param {import("../../engine/pool.js").Cargo} numbers
 * @param {import("../../../pkg/misfit.js").Options} options @param {import("../../engine/pool.js").RunOptions} context
 */
export async function searchTogether(
  { ranking, numeric },
  numbers,
  options,
  { signal, onProgress },
) {
  const { parameters } = detector(String(options.detector));
  const searches = parameters.some(({ name }) => name === "neighbors" || name === "minSamples");
  const parts = isOnMainThread() ? 1 : LANES.later.length;
  if (!searches || parts === 1 || ranking.order.length ** 2 * numeric.length < WORTH_SHARING)
    return [];
  const shares = LANES.later.map(() => 0);
  /** @param {number} lane @param {number} part */
  const search = (lane, part) =>
    run(
      [lane],
      "searchPart",
      { numbers: numbers.slot, options, part, parts },
      {
        signal,
        needs: [numbers],
        onProgress(share) {
          shares[part] = share;
          onProgress?.(mean(shares) ?? 0);
        },
      },
    );
  try {
    return await Promise.all(LANES.later.map(search));
  } finally {
    // The pool frees a lane only after its job has settled.
    setTimeout(() => retire(LANES.later.slice(1)));
  }
}
