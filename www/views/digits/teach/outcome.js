/** What teaching a drawing changed. */

import { html, nothing } from "lit";
import { badge } from "../../../controls/fields.js";
import { table } from "../../../controls/table.js";
import { detector } from "../../../detectors.js";
import { text } from "../../../text.js";
import { percent } from "../../../text/format.js";
import { passingShares } from "../threshold.js";
import { colourClass } from "../verdict.js";

/**
 * @import { Screen } from "../screen.js"
 * @typedef {{ settings: import("../../../state/settings.js").Settings, before: ReturnType<typeof standing> }} Teaching
 *   `settings` are those just after it.
 */

/** Each detector's verdict, and the share of anomalies that it catches. @param {Screen} screen */
export const standing = ({ verdicts }) =>
  new Map(
    verdicts?.ready.map(({ detector: { id }, verdict, report, threshold }) => [
      id,
      { verdict, caught: 1 - passingShares(report, threshold)[1] },
    ]),
  );

/** It shows until anything else changes. @param {Screen} screen @param {Teaching} [teaching] */
export function renderOutcome(screen, teaching) {
  const { session, chosen, isPenDown, examples } = screen;
  if (teaching?.settings !== session.settings || isPenDown) return nothing;
  const words = text.teach.outcome;
  const isLearned = examples.at(-1)?.example === session.settings.examples.at(-1);
  const now = isLearned ? standing(screen) : undefined;
  const row = (/** @type {string} */ id) => {
    const both = [teaching.before.get(id), now?.get(id)];
    const [was, is] = both.map((one) =>
      one?.verdict
        ? html`<b class=${colourClass(one.verdict)}>${text.verdict.word(one.verdict.flagged)}</b>
            ${words.rank(one.verdict.percentile)}`
        : "…",
    );
    const caught = both.map((one) => (one && one.caught >= 0 ? percent(one.caught) : "…"));
    return [badge(detector(id)), was, is, text.how.mixing.change(caught[0], caught[1])];
  };
  return html`<section class="card stack" aria-label=${words.title}>
    <div class="row spread">
      <h2>${words.title}</h2>
      <button ?disabled=${!session.undo} @click=${session.undo}>${words.undo}</button>
    </div>
    ${table(words.title, words.headings, chosen.map(row), "compact")}
    <small>${words.caption}</small>
  </section>`;
}
