/** Form controls, as templates. */

import { minIndex } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { CODECS, limitOf } from "../state.js";
import { text } from "../text.js";
import { markOf } from "../theme.js";

/** @import { Parameter } from "../../pkg/misfit.js" */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {import("../detectors.js").Detector} detector */
export const badge = (detector) =>
  html`<span class="mark" aria-hidden="true" .style=${`color:var(--detector-${detector.index})`}
      >${markOf(detector)}</span
    >${detector.name}`;

/** A card's title, which opens to the detector's explanation. @param {import("../detectors.js").Detector} detector @param {unknown} [aside] */
export const cardHeading = (detector, aside) =>
  html`<details class="about">
    <summary>
      <h2>${badge(detector)}</h2>
      <span>${aside}</span>
    </summary>
    <p>${detector.explanation} <cite>${detector.citation}.</cite></p>
  </details>`;

/**
 * @template T
 * @param {string} label @param {[T, string][]} options @param {T} value @param {(value: T) => void} onChange
 */
export const select = (label, options, value, onChange, disabled = false) =>
  html`<label class="inline">
    <span>${label}</span>
    <select
      ?disabled=${disabled}
      @change=${(/** @type {Event} */ event) => onChange(options[Number(inputOf(event).value)][0])}
    >
      ${options.map(([option, name], index) => html`<option value=${index} .selected=${live(option === value)}>${name}</option>`)}
    </select>
  </label>`;

/** @param {unknown} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export const checkbox = (label, checked, onChange, disabled = false) =>
  html`<label class="check">
    <input
      type="checkbox"
      .checked=${live(checked)}
      ?disabled=${disabled}
      @change=${(/** @type {Event} */ event) => onChange(inputOf(event).checked)}
    />
    <span>${label}</span>
  </label>`;

/**
 * A row of buttons, one of them pressed.
 * @template T
 * @param {string} label @param {[T, unknown][]} options @param {T} value @param {(value: T) => void} onChange
 */
export const segmented = (label, options, value, onChange, disabled = false) =>
  html`<div class="segmented" role="group" aria-label=${label}>
    <span aria-hidden="true">${label}</span>
    ${options.map(([option, name]) => html`<button aria-pressed=${option === value} ?disabled=${disabled} @click=${() => onChange(option)}>${name}</button>`)}
  </div>`;

/** @param {string} label @param {(files: File[]) => void} onFiles @param {{ multiple?: boolean, disabled?: boolean }} [options] */
export function fileButton(label, onFiles, { multiple = false, disabled = false } = {}) {
  const chosen = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  };
  return html`<label class="button"
    >${label}<input
      class="unseen"
      type="file"
      ?multiple=${multiple}
      ?disabled=${disabled}
      @change=${chosen}
  /></label>`;
}

/** @template T @param {readonly T[]} list @param {T} item @param {boolean} present */
export const toggled = (list, item, present) => [
  ...list.filter((other) => other !== item),
  ...(present ? [item] : []),
];

/**
 * A box for a numeric setting. Emptying it restores the default.
 * @param {string} name @param {string} label @param {number | undefined} value @param {(value?: number) => void} onChange
 */
export function numberBox(name, label, value, onChange) {
  const typed = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const parsed = CODECS[name].read(input.value.replace(",", "."));
    const valid = parsed !== undefined || input.value.trim() === "";
    input.setCustomValidity(valid ? "" : text.settings.outOfRange(label, limitOf(name)));
    if (input.reportValidity()) onChange(parsed);
  };
  return html`<input
    class="number"
    inputmode="decimal"
    aria-label=${label}
    placeholder=${text.settings.automatic}
    .value=${String(value ?? "")}
    @change=${typed}
  />`;
}

/** @param {Parameter} parameter @param {any} value @param {(value: any) => void} onChange */
export function parameterField({ name, label, help, stops, choices }, value, onChange) {
  const hint = html`<small>${help}</small>`;
  if (choices.length) {
    return html`<div class="field">
      ${select(
        label,
        choices.map((choice) => [choice, choice]),
        value ?? choices[0],
        onChange,
      )}${hint}
    </div>`;
  }
  const stop =
    value === undefined ? stops.length >> 1 : minIndex(stops, (other) => Math.abs(other - value));
  return html`<div class="field">
    <div class="inline">
      <span aria-hidden="true">${label}</span>${numberBox(name, label, value, onChange)}
    </div>
    <input
      type="range"
      max=${stops.length - 1}
      aria-label=${text.settings.slider(label)}
      aria-valuetext=${value ?? text.settings.automatic}
      .value=${live(String(stop))}
      @input=${(/** @type {Event} */ event) => onChange(stops[Number(inputOf(event).value)])}
    />
    ${hint}
  </div>`;
}

/** @param {string} label @param {number} [share] Absent while the length of the work is unknown. */
export const progress = (label, share) =>
  html`<span class="progress"
    ><progress aria-label=${label} value=${share ?? nothing}></progress
    ><span aria-hidden="true">${label}</span></span
  >`;

/** @param {unknown} error @param {unknown} [actions] */
export const problem = (error, actions) =>
  error
    ? html`<div class="problem" role="alert">
        <p>${error instanceof Error ? text.engine.error(error) : error}</p>
        ${actions}
      </div>`
    : nothing;
