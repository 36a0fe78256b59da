/** Offers a file's content to copy, where its download may have been blocked. */

import { html, nothing } from "lit";
import { copyable, dialog, openBeside } from "../controls/dialog.js";
import { PROPERTY, Part, define } from "../part.js";
import { text } from "../text.js";

export class CopyOffer extends Part {
  static properties = { file: PROPERTY, message: PROPERTY };

  constructor() {
    super();
    /** @type {{ name: string, advice: string, content?: string } | undefined} Only text can be copied from here. */
    this.file = undefined;
    this.message = "";
  }

  /** @param {CustomEvent<{ blob: Blob, name: string }>} event */
  async offer({ detail: { blob, name }, target }) {
    const { copyPicture, copyWorkbook, copyText } = text.export;
    if (blob.type.startsWith("image/")) this.file = { name, advice: copyPicture };
    else if (name.endsWith(".zip")) this.file = { name, advice: text.export.copyZip };
    else if (name.endsWith(".xlsx")) this.file = { name, advice: copyWorkbook };
    else this.file = { name, advice: copyText(name), content: await blob.text() };
    this.message = "";
    await this.updateComplete;
    openBeside(this.querySelector("dialog"), target);
  }

  render() {
    if (!this.file) return nothing;
    const { name, advice, content } = this.file;
    const body = html`<div class="stack">
      <p>${advice}</p>
      ${content && copyable(name, content, 10, (message) => (this.message = message))}
      <span role="status">${this.message}</span>
    </div>`;
    return dialog(name, body, () => (this.file = undefined), "narrow");
  }
}

define("misfit-copy", CopyOffer);
