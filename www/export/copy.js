/** Offers a file's content to copy, where its download may have been blocked. */

import { html, nothing } from "lit";
import { copyable, dialog, openBeside } from "../controls/dialog.js";
import { PROPERTY, Part, define } from "../part.js";
import { text } from "../text.js";

export class CopyOffer extends Part {
  static properties = { file: PROPERTY, message: PROPERTY };

  constructor() {
    super();
    /** @type {{ name: string, content?: string } | undefined} A picture has no content to copy as text. */
    this.file = undefined;
    this.message = "";
  }

  /** @param {CustomEvent<{ blob: Blob, name: string }>} event */
  async offer({ detail: { blob, name }, target }) {
    this.file = { name, content: blob.type.startsWith("image/") ? undefined : await blob.text() };
    this.message = "";
    await this.updateComplete;
    openBeside(this.querySelector("dialog"), target);
  }

  render() {
    if (!this.file) return nothing;
    const { name, content } = this.file;
    const body = html`<div class="stack">
      <p>${content === undefined ? text.export.copyPicture : text.export.copyText(name)}</p>
      ${content && copyable(name, content, 10, (message) => (this.message = message))}
      <span role="status">${this.message}</span>
    </div>`;
    return dialog(name, body, () => (this.file = undefined), "narrow");
  }
}

define("misfit-copy", CopyOffer);
