/** Buttons that save a file, with word of how that went. */

import { html, nothing } from "lit";
import { problem, progress } from "../controls/fields.js";
import { forgetAssets } from "../engine/assets.js";
import { download } from "./download.js";
import { PROPERTY, Part, define } from "../part.js";
import { text } from "../text.js";

/** @typedef {[name: string, make: () => Promise<{ blob: Blob, name: string, guarded?: number }>]} Offer */

class Saver extends Part {
  static properties = { offers: PROPERTY, subject: PROPERTY, outcome: PROPERTY };

  constructor() {
    super();
    /** @type {Offer[]} */
    this.offers = [];
    /** @type {unknown} What is saved. The word of the last one goes when it changes. */
    this.subject = undefined;
    /** @type {{ isBusy?: boolean, guarded?: number, error?: unknown }} */
    this.outcome = {};
  }

  /** @param {Map<PropertyKey, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("subject")) this.outcome = { isBusy: this.outcome.isBusy };
  }

  /** @param {Offer[1]} make @param {Event} event */
  async #save(make, { target }) {
    if (this.outcome.isBusy) return;
    this.outcome = { isBusy: true };
    try {
      const { blob, name, guarded } = await make();
      download(blob, name, target);
      this.outcome = { guarded };
    } catch (error) {
      // A damaged download may be the cause.
      forgetAssets({ damaged: true });
      this.outcome = { error };
    }
  }

  render() {
    const { isBusy, guarded, error } = this.outcome;
    return html`<div class="row">
        ${this.offers.map(([name, make]) => html`<button aria-disabled=${Boolean(isBusy)} @click=${(/** @type {Event} */ event) => this.#save(make, event)}>${name}</button>`)}
        ${isBusy ? progress(text.working) : nothing}
        <small aria-live="polite">${guarded ? text.table.guarded(guarded) : nothing}</small>
      </div>
      ${problem(error)}`;
  }
}

define("misfit-saver", Saver);
