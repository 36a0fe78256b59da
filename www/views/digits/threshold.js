/** A histogram whose threshold can be dragged and whose bars can be opened. */

import { bisectRight } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { inputOf } from "../../controls/fields.js";
import { PROPERTY, Part, define } from "../../part.js";
import { histogram } from "../../plots/histogram.js";
import { captioned, locate } from "../../plots/plot.js";
import { text } from "../../text.js";
import { DIRECTIONS } from "../keys.js";

/**
 * @import { ReadyCard } from "./cards.js"
 * @import { Screen } from "./screen.js"
 */

const GRAB_PIXELS = { touch: 24, other: 7 };
/** A pointer that moves less than this has clicked. */
const DRAG_PIXELS = 3;

/** The shares of normal images and of the others that pass. @param {ReadyCard["report"]} report @param {number} threshold */
export const passingShares = ({ groups }, threshold) =>
  groups.map(({ sorted }) => bisectRight(sorted, threshold) / sorted.length);

/** @param {ReadyCard} card */
function rates({ report, threshold }) {
  const [normal, others] = passingShares(report, threshold);
  return text.cards.rates(1 - normal, others);
}

class ThresholdPlot extends Part {
  static properties = { screen: PROPERTY, card: PROPERTY };
  /** @type {{ left: number, holdsLine: boolean, hasMoved: boolean } | undefined} */
  #press;

  constructor() {
    super();
    this.screen = /** @type {Screen} */ ({});
    this.card = /** @type {ReadyCard} */ ({});
  }

  get #bin() {
    const { bar } = this.screen.session.settings;
    return bar?.id === this.card.detector.id ? bar.at : undefined;
  }

  get #binCount() {
    return this.card.report.groups[0].shares.length;
  }

  /** @param {number | undefined} value Absent: the detector's own. */
  #setThreshold(value, midGesture = false) {
    const { settings, change } = this.screen.session;
    const { id } = this.card.detector;
    const moved =
      value === undefined ? [] : [{ id, at: Number(Math.max(0, Math.min(1, value)).toFixed(3)) }];
    change(
      {
        thresholds: [...settings.thresholds.filter((other) => other.id !== id), ...moved],
        focus: id,
      },
      { midGesture },
    );
  }

  /** @param {number} index */
  #openBin(index) {
    this.screen.session.change({
      bar: { id: this.card.detector.id, at: Math.max(0, Math.min(this.#binCount - 1, index)) },
    });
  }

  /** @param {PointerEvent} event */
  #isOnLine(event) {
    const place = locate(event);
    if (!place || this.screen.session.locks("threshold")) return false;
    const line = place.x(Math.max(0, Math.min(1, this.card.threshold)));
    return (
      Math.abs(line - place.left) <= GRAB_PIXELS[event.pointerType === "touch" ? "touch" : "other"]
    );
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#press = { left: event.clientX, holdsLine: this.#isOnLine(event), hasMoved: false };
    if (this.#press.holdsLine)
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    /** @type {HTMLElement} */ (event.currentTarget).style.cursor =
      press?.holdsLine || this.#isOnLine(event) ? "ew-resize" : "";
    if (!press?.holdsLine) return;
    press.hasMoved ||= Math.abs(event.clientX - press.left) > DRAG_PIXELS;
    if (press.hasMoved) this.#setThreshold(locate(event)?.at[0], true);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#press = undefined;
    if (press?.hasMoved) this.screen.session.change({});
    else if (press && event.type === "pointerup")
      this.#openBin(Math.floor((locate(event)?.at[0] ?? 0) * this.#binCount));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = event.key.startsWith("Arrow") && DIRECTIONS[event.key]?.[0];
    if (!step) return;
    event.preventDefault();
    this.#openBin(
      this.#bin === undefined ? Math.floor(this.card.threshold * this.#binCount) : this.#bin + step,
    );
  }

  render() {
    const { card } = this;
    const { report, detector, threshold, verdict } = card;
    const { normalName, session } = this.screen;
    const isLocked = session.locks("threshold");
    const slide = (/** @type {Event} */ event) =>
      this.#setThreshold(Number(inputOf(event).value), event.type === "input");
    const reset = html`<button
      class="quiet"
      aria-label=${text.cards.resetThreshold(detector.name)}
      @click=${() => this.#setThreshold(undefined)}
    >
      ${text.cards.reset}
    </button>`;
    return html`<figure>
      <misfit-plot
        class="histogram"
        role="application"
        tabindex="0"
        aria-label=${text.cards.histogramLabel(detector.name, rates(card))}
        .painter=${histogram}
        .data=${{ report, detector, threshold, normalName, mark: verdict?.score, bin: this.#bin }}
        @pointerdown=${this.#down}
        @pointermove=${this.#move}
        @pointerup=${this.#up}
        @pointercancel=${this.#up}
        @keydown=${this.#key}
      ></misfit-plot>
      <input
        class="threshold"
        type="range"
        max="1"
        step="0.005"
        aria-label=${text.cards.threshold(detector.name)}
        aria-valuetext=${rates(card)}
        ?disabled=${isLocked}
        .value=${live(String(threshold))}
        @input=${slide}
        @change=${slide}
      />
      ${captioned(rates(card), text.cards.figureName(detector.name), card.isDragged && !isLocked ? reset : nothing)}
    </figure>`;
  }
}

define("misfit-threshold", ThresholdPlot);

/** @param {Screen} screen @param {ReadyCard} card */
export const thresholdPlot = (screen, card) =>
  html`<misfit-threshold .screen=${screen} .card=${card}></misfit-threshold>`;
