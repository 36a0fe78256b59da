/** The textbook detectors beside the default method, and each against the labels. */

import { html, nothing } from "lit";
import { badge, cardHeading, select } from "../../controls/fields.js";
import { table } from "../../controls/table.js";
import { LANES, run } from "../../engine/engine.js";
import { histogram } from "../../plots/histogram.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed, percent } from "../../text/format.js";
import { idOf } from "../../work.js";

/**
 * @import { Work } from "../../work.js"
 * @import { Analysis, Comparison, Ranking, Scored } from "./analysis.js"
 * @import { Labels } from "./reading.js"
 */

/** @param {Work} work @param {string} name @param {NonNullable<Labels>} labels @param {Ranking} ranking */
export const requestAccuracy = (work, name, labels, { scores }) =>
  work.get(`accuracy/${name}`, [idOf(labels), idOf(scores)], ({ signal }) =>
    run(LANES.first, "accuracy", { labels: labels.values, scores }, { signal }),
  ).value;

/** Every way in which the rows can be ranked so far, by the value of `rankBy`. @param {Analysis} analysis @param {Comparison} [comparison] */
export const rankingsOf = ({ ranking }, { results, consensus } = { results: [] }) => [
  {
    id: undefined,
    name: text.table.defaultMethod,
    heading: /** @type {unknown} */ (text.table.defaultMethod),
    ranking,
  },
  ...results.map((result) => ({
    id: result.detector.id,
    name: result.detector.name,
    heading: badge(result.detector),
    ranking: result,
  })),
  ...(consensus
    ? [
        {
          id: "consensus",
          name: text.table.consensus,
          heading: text.table.consensus,
          ranking: consensus,
        },
      ]
    : []),
];

/** @param {Scored} result */
function renderHistogram(result) {
  const { detector, report, flags } = result;
  const caption = text.table.flaggedCount(countFlags(flags), flags.length);
  const data = { report, detector, threshold: report.threshold, normalName: text.table.allRows };
  return html`<section class="card detector">
    ${cardHeading(detector)}
    ${figure(histogram, data, { name: text.cards.figureName(detector.name), label: `${detector.name}. ${caption}`, caption })}
    ${report.notes.map((note) => html`<small>${text.engine.note(note)}</small>`)}
  </section>`;
}

/** @param {Uint8Array} flags */
const countFlags = (flags) => flags.reduce((count, flag) => count + flag, 0);

/** @param {import("../../state/store.js").Session} session @param {Work} work @param {Analysis} analysis @param {Comparison | undefined} comparison @param {Labels} [labels] */
export function renderComparison({ settings, change }, work, analysis, comparison, labels) {
  const words = text.table;
  const rankings = rankingsOf(analysis, comparison);
  const judged = rankings.map(({ id, heading, ranking }) => {
    const accuracy = labels && requestAccuracy(work, `of/${id}`, labels, ranking);
    return [
      heading,
      accuracy ? fixed(accuracy.auc, 3) : "",
      accuracy ? percent(accuracy.precision) : "",
    ];
  });
  return html`<p class="prose">${words.comparisonIntroduction}</p>
    ${select(
      words.rankBy,
      rankings.map(({ id, name }) => [id, name]),
      settings.rankBy,
      (rankBy) => change({ rankBy }),
    )}
    <div class="panels">${comparison?.results.map(renderHistogram)}</div>
    ${labels ? table(words.accuracy, [words.accuracy, words.auc, words.precision], judged) : nothing}`;
}
