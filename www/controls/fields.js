/** Form controls, as templates. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { text } from "../text.js";
import { markOf } from "../theme.js";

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

/** @param {string} label @param {(files: File[]) => void} onFiles @param {{ multiple?: boolean, disabled?: boolean, folder?: boolean, accept?: string }} [options] */
export function fileButton(
  label,
  onFiles,
  { multiple = false, disabled = false, folder = false, accept } = {},
) {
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
      ?webkitdirectory=${folder}
      accept=${accept ?? nothing}
      ?disabled=${disabled}
      @change=${chosen}
  /></label>`;
}

/** @template T @param {readonly T[]} list @param {T} item @param {boolean} present */
export const toggled = (list, item, present) => [
  ...list.filter((other) => other !== item),
  ...(present ? [item] : []),
];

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

/**
 * A part that is one step deeper. Whether it is open is a setting, so it is in the link.
 * @param {import("../state/store.js").Session} session @param {keyof typeof text.parts} part @param {() => unknown} content
 */
export function disclosure({ isOpen, setOpen }, part, content) {
  const { title, summary } = text.parts[part];
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    setOpen(part, !isOpen(part));
  };
  return html`<details class="deeper" .open=${live(isOpen(part))}>
    <summary @click=${toggle}>
      <h2>${title}</h2>
      <small>${summary}</small>
    </summary>
    <div class="stack">${isOpen(part) ? content() : nothing}</div>
  </details>`;
}
