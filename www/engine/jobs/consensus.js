/** The job that combines several detectors' scores of the same rows. */

import * as wasm from "../../../pkg/misfit.js";

/** @param {{ opinions: { scores: ArrayLike<number>, flags?: Uint8Array }[] }} args */
export function consensus({ opinions }) {
  const { scores, votes, flags, disagreement } = wasm.consensus(
    opinions.map((opinion) => Float64Array.from(opinion.scores)),
    opinions.map((opinion) => opinion.flags ?? new Uint8Array(opinion.scores.length)),
  );
  const order = (/** @type {number[]} */ values) => wasm.descendingOrder(Float64Array.from(values));
  return {
    scores: Float64Array.from(scores),
    votes: Uint8Array.from(votes),
    flags: Uint8Array.from(flags, Number),
    order: order(scores),
    disputed: order(disagreement),
  };
}
