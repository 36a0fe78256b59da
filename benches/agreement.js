/** Checks that a peer gave the same answer. A fast wrong answer stops the benchmark. */

import { max, mean, rank, sum } from "d3-array";
import assert from "node:assert/strict";

export function agreeClosely(ours, theirs, tolerance, name) {
  assert.equal(ours.length, theirs.length, name);
  const worst = max(
    theirs,
    (value, row) => Math.abs(value - ours[row]) / Math.max(1, Math.abs(value)),
  );
  assert.ok(worst <= tolerance, `${name}: answers differ by ${worst}`);
}

/** Spearman's correlation, for scores on other scales or from other random numbers. */
function rankCorrelation(ours, theirs) {
  const [a, b] = [ours, theirs]
    .map((scores) => rank(scores))
    .map((ranks) => {
      const middle = mean(ranks);
      return ranks.map((place) => place - middle);
    });
  const product = (x, y) => sum(x, (value, row) => value * y[row]);
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

export function agreeInRank(ours, theirs, least, name) {
  const correlation = rankCorrelation(ours, theirs);
  assert.ok(correlation >= least, `${name}: ranks correlate at only ${correlation}`);
}

/** Only rows that lie on the threshold may fall on either side. */
export function agreeInFlags(scores, flags, threshold, name) {
  const differs = (score, row) =>
    Math.abs(score - threshold) > 1e-3 && score > threshold !== Boolean(flags[row]);
  assert.equal(scores.filter(differs).length, 0, `${name}: flags differ`);
}

/** Our SVM score is a constant less the logarithm of the kernel sum, and theirs is minus that sum. */
export function agreeInKernelSums(ours, theirs, name) {
  // scikit-learn subtracts its offset and adds it again, which rounds away a tiny sum. Ours must be as tiny.
  const least = 1e-12 * max(theirs, Math.abs);
  const isKnown = (_, row) => -theirs[row] > least;
  const [known, logs] = [
    ours.filter(isKnown),
    theirs.filter(isKnown).map((value) => -Math.log(-value)),
  ];
  const constant = mean(known) - mean(logs);
  agreeClosely(
    known,
    logs.map((value) => value + constant),
    2e-3,
    name,
  );
  assert.ok(
    ours.every((score, row) => isKnown(score, row) || score - constant > -Math.log(least) - 2e-3),
    name,
  );
}
