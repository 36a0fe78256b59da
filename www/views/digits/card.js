/** One detector's verdict and histogram. */

import { html, nothing } from "lit";
import { cardHeading } from "../../controls/fields.js";
import { detector } from "../../detectors.js";
import { text } from "../../text.js";
import { outdatedIf, renderPending } from "../view.js";
import { thresholdPlot } from "./threshold.js";

/**
 * @import { ReadyCard } from "./cards.js"
 * @import { Screen } from "./screen.js"
 */

/** @param {Screen} screen @param {ReadyCard} [card] */
export function renderVerdict({ normalName }, card) {
  if (!card?.verdict) return nothing;
  const { flagged, percentile } = card.verdict;
  const word = flagged ? text.verdict.anomaly : text.verdict.normal;
  const rank = text.verdict.odderThan(percentile, normalName);
  return html`<b class=${flagged ? "odd" : "good"}>${word}</b> ${rank}`;
}

/** @param {Screen} screen @param {string} id */
export function renderCard(screen, id) {
  const { verdicts, loading } = screen;
  const isOwn = (/** @type {import("./cards.js").Card} */ card) => card.detector.id === id;
  const card = verdicts?.ready.find(isOwn);
  const pending = verdicts
    ? renderPending(verdicts.cards.find(isOwn)?.training, text.cards.training)
    : renderPending(loading, text.data.loading);
  return html`<section class="card detector">
    ${cardHeading(detector(id), card?.report.auc === undefined ? nothing : text.cards.auc(card.report.auc))}
    <p class="verdict ${outdatedIf(verdicts?.isOutdated)}">${renderVerdict(screen, card)}</p>
    ${card ? thresholdPlot(screen, card) : html`<div class="placeholder">${pending}</div>`}
    ${card?.report.notes.slice(0, 2).map((note) => html`<small>${text.engine.note(note)}</small>`)}
  </section>`;
}
