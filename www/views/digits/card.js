/** Each detector in full: its explanation, its verdict and its threshold. */

import { html, nothing } from "lit";
import { cardHeading } from "../../controls/fields.js";
import { detector } from "../../detectors.js";
import { text } from "../../text.js";
import { outdatedIf, renderPending } from "../view.js";
import { renderPickedBin } from "./galleries.js";
import { thresholdPlot } from "./threshold.js";
import { colourClass } from "./verdict.js";

/**
 * @import { ReadyCard } from "./cards.js"
 * @import { Screen } from "./screen.js"
 */

/** @param {Screen} screen @param {ReadyCard} [card] */
function renderVerdict({ words, normal, rank }, card) {
  if (!card?.verdict) return nothing;
  const headline = text.verdict.headline(card.verdict.flagged, words.a(normal));
  return html`<b class=${colourClass(card.verdict)}>${headline}.</b> ${rank(card.verdict)}`;
}

/** @param {Screen} screen @param {string} id */
function renderCard(screen, id) {
  const { verdicts, loading } = screen;
  const isOwn = (/** @type {import("./cards.js").Card} */ card) => card.detector.id === id;
  const card = verdicts?.ready.find(isOwn);
  const pending = verdicts
    ? renderPending(verdicts.cards.find(isOwn)?.training, text.cards.training)
    : renderPending(loading, text.data.loading);
  return html`<section class="card detector" data-detector=${id}>
    ${cardHeading(detector(id), card?.report.auc === undefined ? nothing : text.cards.auc(card.report.auc))}
    <p class="verdict ${outdatedIf(verdicts?.isOutdated)}">
      ${screen.shortage(id) ?? renderVerdict(screen, card)}
    </p>
    ${card ? thresholdPlot(screen, card) : html`<div class="placeholder">${pending}</div>`}
    ${card?.report.notes.slice(0, 2).map((note) => html`<small>${text.engine.note(note)}</small>`)}
  </section>`;
}

/** @param {Screen} screen */
export const renderCards = (screen) =>
  html`<p class="hint prose">${text.cards.caption}</p>
    <div class="cards">${screen.chosen.map((id) => renderCard(screen, id))}</div>
    ${renderPickedBin(screen)}`;
