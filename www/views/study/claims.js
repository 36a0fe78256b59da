/** The paper's claims beside this run's figures. */

import { html } from "lit";
import { table } from "../../controls/table.js";
import { PAPER_PAIR } from "../../detectors.js";
import { text } from "../../text.js";

/** Why there is no figure, from the work that it needs. @param {(import("../../work.js").Result<unknown> | undefined)[]} needed */
function whyAbsent(needed) {
  if (needed.includes(undefined)) return text.claims.notMeasured;
  if (needed.some((result) => result?.status === "failed")) return text.failed;
  return needed.some((result) => result?.status === "stopped") ? text.claims.stopped : "…";
}

/** @param {import("./run.js").StudyRun} run @param {import("../../../pkg/misfit.js").Study} study */
export function renderClaims({ figures, components, kind, normal }, study) {
  const words = text.claims;
  const [svm, forest] = PAPER_PAIR.map((id) => study.detectors[id]);
  const contest = study.contests.find(({ detectors }) =>
    PAPER_PAIR.every((id) => detectors.includes(id)),
  );
  const [svmWins, forestWins] = PAPER_PAIR.map(
    (id) => contest?.wins[contest.detectors.indexOf(id)] ?? 0,
  );
  const onAll = PAPER_PAIR.map((id) => figures?.onAll.get(id));
  const damaged = PAPER_PAIR.map((id) => figures?.sensitivities.get(id));
  const [svmShape, forestShape] = onAll.map((result) => result?.value?.report.shape);
  const [svmRise, forestRise] = damaged.map((result) => result?.value?.rise);
  const spectrum = figures?.spectrum?.value;
  const kept = spectrum?.cumulative.slice(0, components);
  const measured = {
    auc: svm ? words.auc(svm.mean, svm.ci95) : words.notMeasured,
    variance: kept
      ? words.variance(kept.length, kept.at(-1) ?? 0, spectrum?.for95Percent)
      : whyAbsent([figures?.spectrum]),
    better: contest ? words.better(svmWins, forestWins, study.classes.length) : words.notMeasured,
    faster: svm && forest ? words.faster(svm.fitMs, forest.fitMs) : words.notMeasured,
    ranges: svmShape && forestShape ? words.ranges(svmShape, forestShape) : whyAbsent(onAll),
    sensitivity:
      svmRise && forestRise
        ? words.sensitivity(kind.words.many(normal), svmRise, forestRise)
        : whyAbsent(damaged),
  };
  const rows = Object.entries(measured).map(([claim, figure]) => [
    words.published[/** @type {keyof typeof measured} */ (claim)],
    figure,
  ]);
  return html`<section class="card stack">
    <h2>${words.title}</h2>
    ${table(words.title, words.columns, rows, "prose")}
    <p class="hint">${words.caption} <cite>${text.study.source}</cite></p>
  </section>`;
}
