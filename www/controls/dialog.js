/** A modal dialog, and text to copy from one. */

import { html } from "lit";
import { text } from "../text.js";

const MARGIN = 8;
/** The most that a dialog lies above its button. */
const RISE = 200;

/**
 * A course page may stretch its frame far beyond the screen, so the middle of the frame can be out
 * of sight. The button that was just pressed cannot be.
 * @param {HTMLDialogElement | null} dialog @param {EventTarget | null} button
 */
export function openBeside(dialog, button) {
  if (!dialog || dialog.open) return;
  const { top } = /** @type {Element} */ (button).getBoundingClientRect();
  dialog.style.top = `${parent === window ? MARGIN : Math.max(MARGIN, top - RISE)}px`;
  dialog.showModal();
}

/** @param {string} title @param {unknown} content @param {() => void} onClose */
export function dialog(title, content, onClose, kind = "") {
  const close = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest("dialog")?.close();
  return html`<dialog class=${kind} aria-label=${title} @close=${onClose}>
    <div class="row spread">
      <h2>${title}</h2>
      <button @click=${close}>${text.close}</button>
    </div>
    ${content}
  </dialog>`;
}

/** @param {string} label @param {string} value @param {number} rows @param {(message: string) => void} onCopy */
export function copyable(label, value, rows, onCopy) {
  const copy = async (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.target).parentElement?.querySelector("textarea")?.select();
    // Frames and plain HTTP have no clipboard, so the text is also left selected.
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    onCopy(isCopied ? text.share.copied : text.share.selected);
  };
  return html`<div class="copyable">
    <textarea readonly rows=${rows} aria-label=${label} .value=${value}></textarea>
    <button aria-label=${text.share.copy(label)} @click=${copy}>${text.share.copyShort}</button>
  </div>`;
}
