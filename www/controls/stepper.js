/** Steps through a figure, by hand or by itself. */

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { PROPERTY, Part, define } from "../part.js";
import { text } from "../text.js";
import { inputOf } from "./fields.js";

const SLOWEST_MS = 1600;
/** A figure of many steps plays faster, so as to take about this long. */
const WHOLE_MS = 14_000;

class Stepper extends Part {
  static properties = {
    step: PROPERTY,
    last: PROPERTY,
    onStep: PROPERTY,
    timer: PROPERTY,
    label: PROPERTY,
    reached: PROPERTY,
  };

  constructor() {
    super();
    this.step = 0;
    this.last = 0;
    this.label = text.how.stepper.slider;
    /** @type {number | undefined} The step that the figure shows, if it takes time to get there. */
    this.reached = undefined;
    /** @type {(step: number, isPassing: boolean) => void} */
    this.onStep = () => {};
    /** @type {ReturnType<typeof setInterval> | undefined} */
    this.timer = undefined;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#stop();
  }

  get #isBehind() {
    return this.step > (this.reached ?? this.step);
  }

  get #isMoving() {
    return Boolean(this.timer) || this.step > (this.reached ?? this.step) + 1;
  }

  #stop() {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** @param {number} step */
  #goTo(step, isPassing = false) {
    this.#stop();
    this.onStep(Math.max(0, Math.min(this.last, step)), isPassing);
  }

  #play() {
    if (this.#isMoving)
      return this.#goTo(Math.max(0, Math.min(this.step, this.reached ?? this.step)));
    if (this.step >= this.last) this.onStep(0, true);
    const advance = () => {
      if (!this.offsetParent) return this.#stop();
      if (this.#isBehind) return;
      if (this.step + 1 >= this.last) return this.#goTo(this.last);
      this.onStep(this.step + 1, true);
    };
    this.timer = setInterval(advance, Math.min(SLOWEST_MS, WHOLE_MS / this.last));
  }

  render() {
    const { step, last } = this;
    const words = text.how.stepper;
    const slide = (/** @type {Event} */ event) =>
      this.#goTo(Number(inputOf(event).value), event.type === "input");
    return html`<button @click=${this.#play}>${this.#isMoving ? words.pause : words.play}</button>
      <button
        aria-label=${words.back}
        aria-disabled=${step === 0}
        @click=${() => this.#goTo(step - 1)}
      >
        ‹
      </button>
      <input
        type="range"
        max=${last}
        aria-label=${this.label}
        .value=${live(String(step))}
        @input=${slide}
        @change=${slide}
      />
      <button
        aria-label=${words.forward}
        aria-disabled=${step === last}
        @click=${() => this.#goTo(step + 1)}
      >
        ›
      </button>`;
  }
}

define("misfit-stepper", Stepper);

/**
 * A stepper for a setting that is absent at the last step, which so stays the last as the steps change.
 * @param {import("../state/store.js").Session} session @param {"howStep" | "explainStep"} name @param {number} last
 * @param {{ label?: string, reached?: number }} [options]
 */
export function stepper({ settings, change }, name, last, options = {}) {
  const { label = text.how.stepper.slider, reached } = options;
  const onStep = (/** @type {number} */ to, /** @type {boolean} */ midGesture) =>
    change({ [name]: to === last ? undefined : to }, { midGesture });
  return html`<misfit-stepper
    ?hidden=${!last}
    .step=${Math.min(settings[name] ?? last, last)}
    .last=${last}
    .label=${label}
    .reached=${reached}
    .onStep=${onStep}
  ></misfit-stepper>`;
}
