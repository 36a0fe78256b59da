/** Shares a large table's search for neighbours among the cores. */

import { sum } from "d3-array";
import { detector } from "../../detectors.js";
import { LANES, isOnMainThread, retire, run } from "../../engine/engine.js";

/** With fewer rows² × columns, a search ends about as soon as other workers could start. */
const WORTH_SHARING = 1e10;
/** The least share of a search that is worth a message. */
const SHORTEST_SPAN = 1 / 128;

/**
 * Cores differ in speed and in what else they must do, so each takes a span of the work when it is
 * ready for one. Spans shrink, so that all finish together.
 * @param {number} workers
 */
function* spansFor(workers) {
  for (let from = 0; from < 1;) {
    const to = Math.min(1, from + Math.max(SHORTEST_SPAN, (1 - from) / (2 * workers)));
    yield [from, to];
    from = to;
  }
}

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
  const isAlone = isOnMainThread() || LANES.later.length === 1;
  if (!searches || isAlone || ranking.order.length ** 2 * numeric.length < WORTH_SHARING) return [];
  const spans = spansFor(LANES.later.length);
  const shares = LANES.later.map(() => 0);
  /** @param {number} lane @param {number} place */
  function search(lane, place) {
    /** A worker that replaces a crashed one gets the same spans again. @type {unknown[]} */
    const own = [];
    return run(
      [lane],
      "searchSpans",
      { numbers: numbers.slot, options },
      {
        signal,
        needs: [numbers],
        onQuestion: (turn) => (own[turn] ??= spans.next().value),
        onProgress(share) {
          shares[place] = share;
          onProgress?.(sum(shares));
        },
      },
    );
  }
  try {
    return await Promise.all(LANES.later.map(search));
  } finally {
    // The pool frees a lane only after its job has settled.
    setTimeout(() => retire(LANES.later.slice(1)));
  }
}
