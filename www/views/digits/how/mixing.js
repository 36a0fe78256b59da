/** Anomalies are mixed into the training set, a few more at each step, to see which detectors survive. */

import { html } from "lit";
import { badge } from "../../../controls/fields.js";
import { stepper } from "../../../controls/stepper.js";
import { table } from "../../../controls/table.js";
import { detector } from "../../../detectors.js";
import { run } from "../../../engine/engine.js";
import { chart } from "../../../plots/chart.js";
import { lines, symbols } from "../../../plots/marks.js";
import { text } from "../../../text.js";
import { fixed, percent } from "../../../text/format.js";
import { colourOf, dashOf } from "../../../theme.js";
import { laneFor, modelSpec } from "../cards.js";
import { passingShares } from "../threshold.js";
import { colourClass } from "../verdict.js";
import { plot } from "./parts.js";

/** @typedef {{ detector: import("../../../detectors.js").Detector, points: number[][] }} Course */

const MIXED = [0, 0.01, 0.02, 0.05, 0.1, 0.2];

/** @param {import("../../../state/settings.js").Settings} settings */
const mixingStep = ({ howStep = Infinity }) => Math.min(howStep, MIXED.length - 1);

/** The share of anomalies among the training images, if there are any. @param {import("../../../state/settings.js").Settings} settings */
export const mixedIn = (settings) =>
  (settings.how === "mixing" && MIXED[mixingStep(settings)]) || undefined;

const courses = chart((/** @type {{ all: Course[] }} */ { all }, palette) => ({
  across: {
    domain: [0, MIXED.length - 1],
    ticks: [...MIXED.keys()],
    format: (step) => percent(MIXED[step]),
    label: text.how.mixing.across,
  },
  up: { domain: [0, 1], label: text.how.mixing.caught, format: percent },
  marks: all.flatMap(({ detector: one, points }) => [
    lines([points], {
      stroke: colourOf(palette, one),
      dash: dashOf(one),
      width: 2,
      name: one.name,
    }),
    symbols("circle", points.slice(-1), 4, { fill: colourOf(palette, one) }),
  ]),
}));

/** @param {import("../cards.js").Desk} desk @param {string} id @param {number} mixed */
function requestOutcome(desk, id, mixed) {
  const { work, images } = desk;
  const spec = modelSpec({ ...desk, mixed }, id);
  const lane = laneFor(id, images);
  return work.get(`mixing/${id}/${mixed}`, [images.id, spec], async ({ signal }) => {
    const { report } = await run(
      lane,
      "trainAndTest",
      { ...spec, saves: false },
      { signal, needs: [images.cargo] },
    );
    return { auc: report.auc ?? NaN, caught: 1 - passingShares(report, report.threshold)[1] };
  }).value;
}

/** @param {import("../screen.js").Screen} screen */
export function renderMixing({ session, desk, chosen, verdicts, normal, normalName }) {
  const words = text.how.mixing;
  if (normal === undefined) return html`<p>${text.how.rarity.needsClass}</p>`;
  const step = mixingStep(session.settings);
  const byStep = MIXED.slice(0, step + 1).map((mixed) =>
    chosen.map((id) => desk && requestOutcome(desk, id, mixed)),
  );
  const all = chosen.map((id, at) => ({
    detector: detector(id),
    points: byStep.flatMap((outcomes, index) =>
      outcomes[at] ? [[index, outcomes[at].caught]] : [],
    ),
  }));
  const row = (/** @type {string} */ id, /** @type {number} */ at) => {
    const [clean, now] = [byStep[0][at], byStep[step][at]];
    const verdict = verdicts?.ready.find((card) => card.detector.id === id)?.verdict;
    const both = (/** @type {(outcome: { auc: number, caught: number }) => string} */ write) =>
      clean && now ? words.change(write(clean), step ? write(now) : undefined) : "…";
    return [
      badge(detector(id)),
      both(({ caught }) => percent(caught)),
      both(({ auc }) => fixed(auc, 3)),
      verdict
        ? html`<b class=${colourClass(verdict)}>${text.verdict.word(verdict.flagged)}</b>`
        : "…",
    ];
  };
  // A lesson may show this figure without the pad.
  const columns = session.pictures("pad") ? 4 : 3;
  const reached = byStep.filter((outcomes) => outcomes.every(Boolean)).length - 1;
  return html`${stepper(session, "howStep", MIXED.length - 1, { label: words.across, reached })}
    <p class="said" aria-live="polite">${words.say(MIXED[step], normalName)}</p>
    ${plot(courses, { all }, words.plot, "")}
    ${table(
      words.title,
      [text.why.detector, words.caught, "AUC", text.how.yours].slice(0, columns),
      chosen.map(row).map((cells) => cells.slice(0, columns)),
      "compact",
    )}
    <small>${words.caption}</small>`;
}
