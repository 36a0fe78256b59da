/** One detector's verdict and histogram, with a threshold to drag. */

import { bisectRight } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { cardHeading, inputOf, progress } from "../../controls/fields.js";
import { histogram } from "../../plots/histogram.js";
import { captioned, locate } from "../../plots/plot.js";
import { text } from "../../text.js";
import { DIRECTIONS } from "../keys.js";

/**
 * @import { Card, ReadyCard } from "./models.js"
 * @import { DigitsView } from "./view.js"
 */

const GRAB_PIXELS = 7;

/** @param {DigitsView} view @param {Card} card */
export function verdictOf(view, card) {
  const verdict = view.judge.verdicts.get(card);
  if (!verdict) return nothing;
  const flagged = view.judge.flags(card);
  const [kind, word] = flagged ? ["odd", text.verdict.anomaly] : ["good", text.verdict.normal];
  const standing = text.verdict.odderThan(verdict.percentile, view.normalName);
  return html`<b class=${kind}>${word}</b> ${standing}`;
}

/** The shares of normal images that are flagged, and of others that pass. @param {ReadyCard} card */
function rates({ report, threshold }) {
  const [normal, others] = report.groups.map(
    ({ sorted }) => bisectRight(sorted, threshold) / sorted.length,
  );
  return text.cards.rates(1 - normal, others);
}

/** @param {DigitsView} view @param {ReadyCard} card */
function renderHistogram(view, card) {
  const { report, detector, threshold } = card;
  const bins = report.groups[0].shares.length;
  const bin = view.picked?.card === card ? view.picked.bin : undefined;
  const move = (/** @type {number} */ value) =>
    view.moveThreshold(card, Math.max(0, Math.min(1, value)));
  const pick = (/** @type {number} */ index) =>
    view.pickBin(card, Math.max(0, Math.min(bins - 1, index)));

  const grabs = (/** @type {PointerEvent} */ event) => {
    const place = locate(event);
    return (
      place &&
      !view.locks("threshold") &&
      Math.abs(place.x(Math.min(1, threshold)) - place.left) <= GRAB_PIXELS
    );
  };
  const onDown = (/** @type {PointerEvent} */ event) => {
    view.dragging = grabs(event) ? card : undefined;
    if (view.dragging)
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  };
  const onMove = (/** @type {PointerEvent} */ event) => {
    const dragging = view.dragging === card && event.buttons > 0;
    /** @type {HTMLElement} */ (event.currentTarget).style.cursor =
      dragging || grabs(event) ? "ew-resize" : "";
    if (dragging) move(locate(event)?.at[0] ?? threshold);
  };
  const onClick = (/** @type {MouseEvent} */ event) =>
    view.dragging || pick(Math.floor((locate(event)?.at[0] ?? 0) * bins));
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const step = event.key.startsWith("Arrow") && DIRECTIONS[event.key]?.[0];
    if (!step) return;
    event.preventDefault();
    pick(bin === undefined ? Math.floor(threshold * bins) : bin + step);
  };

  const mark = view.judge.verdicts.get(card)?.score;
  return html`<figure>
    <misfit-plot
      class="histogram"
      role="application"
      tabindex="0"
      aria-label=${text.cards.histogramLabel(detector.name, rates(card))}
      .painter=${histogram}
      .data=${{ report, detector, threshold, normalName: view.normalName, mark, bin }}
      @pointerdown=${onDown}
      @pointermove=${onMove}
      @click=${onClick}
      @keydown=${onKey}
    ></misfit-plot>
    <input
      class="threshold"
      type="range"
      max="1"
      step="0.005"
      aria-label=${text.cards.threshold(detector.name)}
      aria-valuetext=${rates(card)}
      ?disabled=${view.locks("threshold")}
      .value=${live(String(threshold))}
      @input=${(/** @type {Event} */ event) => move(Number(inputOf(event).value))}
    />
    ${captioned(rates(card), text.cards.figureName(detector.name))}
  </figure>`;
}

/** @param {DigitsView} view @param {import("../../detectors.js").Detector} detector @param {Card} [card] */
export function renderCard(view, detector, card) {
  const waiting = view.error
    ? nothing
    : progress(card ? text.cards.training : text.data.loading, card?.progress);
  return html`<section class="card detector">
    ${cardHeading(detector, card?.report?.auc === undefined ? nothing : text.cards.auc(card.report.auc))}
    <p class="verdict">${card && verdictOf(view, card)}</p>
    ${card?.report ? renderHistogram(view, /** @type {ReadyCard} */ (card)) : html`<div class="placeholder">${waiting}</div>`}
    ${card?.report?.notes.slice(0, 2).map((note) => html`<small>${text.engine.note(note)}</small>`)}
  </section>`;
}
