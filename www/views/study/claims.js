/** The paper's claims, and whether each held in this run. */

import { html, nothing } from "lit";
import { PAPER_COMPONENTS, PAPER_PAIR } from "../../detectors.js";
import { FULL } from "../../engine/shipped.js";
import { text } from "../../text.js";

/**
 * @import { Study } from "../../../pkg/misfit.js"
 * @import { Result } from "../../work.js"
 * @import { StudyRun } from "./run.js"
 * @typedef {{ measured: string, tests?: boolean[] }} Finding A claim held if it passes all of its tests.
 */

const words = text.claims;
/** The paper's figures, each with the room that its rounding leaves. */
const PUBLISHED = { auc: 0.915, variance: 0.945, svmScores: [0.35, 0.55] };

/** Why there is no figure, from the work that it needs. @param {(Result<unknown> | undefined)[]} [needed] @returns {Finding} */
function absent(needed = [undefined]) {
  if (needed.includes(undefined)) return { measured: words.notMeasured };
  if (needed.some((result) => result?.status === "failed")) return { measured: text.failed };
  return { measured: needed.some((result) => result?.status === "stopped") ? words.stopped : "…" };
}

/** @type {Record<keyof typeof words.published, (run: StudyRun, study: Study) => Finding>} */
const FINDINGS = {
  auc(_, study) {
    const svm = study.detectors[PAPER_PAIR[0]];
    return svm
      ? { measured: words.auc(svm.mean, svm.ci95), tests: [svm.ci95[1] >= PUBLISHED.auc] }
      : absent();
  },
  variance({ figures }) {
    const spectrum = figures?.spectrum?.value;
    if (!spectrum) return absent([figures?.spectrum]);
    const kept = spectrum.cumulative.slice(0, PAPER_COMPONENTS);
    const share = kept.at(-1) ?? 0;
    return {
      measured: words.variance(kept.length, share, spectrum.for95Percent),
      tests: [share >= PUBLISHED.variance],
    };
  },
  better(_, { contests, classes }) {
    const contest = contests.find(({ detectors }) =>
      PAPER_PAIR.every((id) => detectors.includes(id)),
    );
    if (!contest) return absent();
    const [svm, forest] = PAPER_PAIR.map((id) => contest.wins[contest.detectors.indexOf(id)]);
    return {
      measured: words.better(svm, forest, classes.length),
      tests: [svm > forest, svm > classes.length / 2],
    };
  },
  faster(_, study) {
    const [svm, forest] = PAPER_PAIR.map((id) => study.detectors[id]?.fitMs);
    return svm === undefined || forest === undefined
      ? absent()
      : { measured: words.faster(svm, forest), tests: [forest < svm] };
  },
  ranges({ figures }) {
    const results = PAPER_PAIR.map((id) => figures?.onAll.get(id));
    const [svm, forest] = results.map((result) => result?.value?.report.shape);
    if (!svm || !forest) return absent(results);
    const [low, high] = PUBLISHED.svmScores;
    const isWider = forest.bulk[1] - forest.bulk[0] > svm.bulk[1] - svm.bulk[0];
    return {
      measured: words.ranges(svm, forest),
      tests: [svm.bulk[0] >= low && svm.bulk[1] <= high, isWider],
    };
  },
  sensitivity({ figures, kind, normal }) {
    const results = PAPER_PAIR.map((id) => figures?.sensitivities.get(id));
    const [svm, forest] = results.map((result) => result?.value?.rise);
    if (!svm || !forest) return absent(results);
    const [style, structure] = svm;
    return {
      measured: words.sensitivity(kind.words.many(normal), svm, forest),
      tests: [structure > style, forest[0] > style],
    };
  },
};

/** @param {boolean[]} tests */
function outcomeOf(tests) {
  if (tests.every(Boolean)) return "held";
  return tests.some(Boolean) ? "partly" : "failed";
}

/** @param {StudyRun} run */
function renderCaveat({ session: { shows, allows, change } }) {
  const toFull = { ...FULL.settings, files: undefined, run: true };
  return html`<div class="row">
    <p>${words.otherData}</p>
    ${shows("data") && allows(toFull) ? html`<button @click=${() => change(toFull)}>${words.useFull}</button>` : nothing}
  </div>`;
}

/** @param {StudyRun} run @param {Study} study */
export function renderClaims(run, study) {
  const claim = (/** @type {keyof typeof FINDINGS} */ name) => {
    const { measured, tests } = FINDINGS[name](run, study);
    const outcome = tests && outcomeOf(tests);
    return html`<li data-claim=${name}>
      <b class="outcome ${outcome}">${outcome && words.outcomes[outcome]}</b>
      <span>${words.published[name]}</span>
      <small>${measured}</small>
    </li>`;
  };
  return html`<section class="card stack">
    <h2>${words.title}</h2>
    ${run.kind === FULL ? nothing : renderCaveat(run)}
    <ul class="claims">
      ${/** @type {(keyof typeof FINDINGS)[]} */ (Object.keys(FINDINGS)).map(claim)}
    </ul>
    <p class="hint">${words.caption}</p>
  </section>`;
}
