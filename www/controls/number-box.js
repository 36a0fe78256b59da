/** A box for a numeric setting. It never keeps a value that was refused, and it says why it refused. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { PROPERTY, Part, define } from "../part.js";
import * as codecs from "../state/codecs.js";
import { text } from "../text.js";
import { plainNumber } from "./numbers.js";

/**
 * @typedef {object} NumberField
 * @property {Pick<import("../../pkg/misfit.js").Parameter, "label" | "limit">} parameter
 * @property {number} [value]
 * @property {(value?: number) => void} onChange Emptying the box restores the default.
 * @property {unknown} context A refusal is shown until this changes.
 */

class NumberBox extends Part {
  static properties = { field: PROPERTY, refusal: PROPERTY, draft: PROPERTY };

  constructor() {
    super();
    this.field = /** @type {NumberField} */ ({});
    /** @type {{ message: string, context: unknown } | undefined} */
    this.refusal = undefined;
    /** @type {string | undefined} What is being typed. */
    this.draft = undefined;
  }

  /** @param {Event} event */
  #type(event) {
    this.draft = /** @type {HTMLInputElement} */ (event.target).value;
  }

  /** @param {Event} event */
  #commit(event) {
    const { parameter, onChange, context } = this.field;
    const { label, limit } = parameter;
    const typed = /** @type {HTMLInputElement} */ (event.target).value.trim();
    this.draft = undefined;
    const plain = plainNumber(typed, limit.whole);
    const value = codecs.number(limit).read(plain ?? "");
    if (value === undefined && typed !== "") {
      const reason =
        plain === undefined ? text.settings.ambiguous : text.settings.outOfRange(label, limit);
      this.refusal = { message: text.settings.refused(typed, reason), context };
      return;
    }
    this.refusal = undefined;
    onChange(value);
  }

  render() {
    const { parameter, value, context } = this.field;
    return html`<div class="inline">
        <span aria-hidden="true">${parameter.label}</span>
        <input
          class="number"
          inputmode="decimal"
          aria-label=${parameter.label}
          placeholder=${text.settings.automatic}
          .value=${live(this.draft ?? String(value ?? ""))}
          @input=${this.#type}
          @change=${this.#commit}
          @blur=${() => (this.draft = undefined)}
        />
      </div>
      ${this.refusal && this.refusal.context === context ? html`<small class="refusal" role="alert">${this.refusal.message}</small>` : nothing}`;
  }
}

define("misfit-number", NumberBox);

/** @param {NumberField} field */
export const numberBox = (field) => html`<misfit-number .field=${field}></misfit-number>`;
