/** Takes a table: from a file, from pasted cells, or the example. */

import { html, nothing } from "lit";
import { fileButton, inputOf, problem, progress } from "../../controls/fields.js";
import { PROPERTY, Part, define } from "../../part.js";
import { text } from "../../text.js";
import { openSource } from "./source.js";

const DECIMALS = /** @type {const} */ ([".", ","]);

export class Intake extends Part {
  static properties = { session: PROPERTY, hasTable: PROPERTY, incoming: PROPERTY };
  /** @type {number | undefined} When the file that was last opened came in. */
  openedAt;

  constructor() {
    super();
    this.session = /** @type {import("../../state/store.js").Session} */ ({});
    this.hasTable = false;
    /** @type {{ file: File, reading: AbortController, error?: Error & { code?: string } } | undefined} The file being read, or refused. */
    this.incoming = undefined;
  }

  #dropIncoming() {
    this.incoming?.reading.abort();
    this.incoming = undefined;
  }

  /** A file that fails to open leaves the present table in place. @param {File[]} files @param {"." | ","} [decimal] */
  async takeFiles([file], decimal) {
    this.#dropIncoming();
    const reading = new AbortController();
    this.incoming = { file, reading };
    const startedAt = performance.now();
    try {
      const opened = await openSource(this.app.owner, file, reading.signal, decimal);
      this.incoming = undefined;
      this.openedAt = startedAt;
      this.session.change({ file: opened, decimal });
    } catch (error) {
      if (!reading.signal.aborted)
        this.incoming = { file, reading, error: /** @type {Error} */ (error) };
    }
  }

  /** @param {ClipboardEvent} event */
  #paste = (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // A spreadsheet offers its cells both as text and as a picture.
    const pasted = types.includes("text/plain")
      ? [new File([event.clipboardData?.getData("text") ?? ""], text.table.pasted)]
      : [...files];
    if (pasted.length === 0) return;
    event.preventDefault();
    this.takeFiles(pasted);
  };

  /** The whole page takes a paste, unless it is meant for some other field. @param {ClipboardEvent} event */
  #pasteAnywhere = (event) => {
    const inField = /** @type {Element} */ (event.composedPath()[0]).matches?.("input, textarea");
    if (this.offsetParent && !inField && this.app.ownsPage) this.#paste(event);
  };

  /** @param {Event} event */
  #typed(event) {
    const { value } = inputOf(event);
    if (value.trim()) this.takeFiles([new File([value], text.table.pasted)]);
  }

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("paste", this.#pasteAnywhere);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("paste", this.#pasteAnywhere);
  }

  #renderIncoming() {
    if (!this.incoming) return nothing;
    const { file, error } = this.incoming;
    const words = text.table;
    if (!error)
      return html`<div class="row">
        ${progress(words.reading)}<button @click=${this.#dropIncoming}>${text.cancel}</button>
      </div>`;
    const choices = decimalChoices(error, (decimal) => this.takeFiles([file], decimal));
    return problem(words.refused(file.name, error.message), [
      choices,
      html`<button @click=${this.#dropIncoming}>${text.close}</button>`,
    ]);
  }

  render() {
    const words = text.table;
    const { example, file } = this.session.settings;
    const loadExample = () => {
      this.#dropIncoming();
      this.session.change({ example: true });
    };
    const ways = html`<div class="row">
      ${fileButton(words.choose, (files) => this.takeFiles(files))}
      <textarea
        rows="1"
        aria-label=${words.paste}
        placeholder=${words.paste}
        @paste=${this.#paste}
        @change=${this.#typed}
      ></textarea>
      <button ?hidden=${example} @click=${loadExample}>${words.example}</button>
      ${example && file ? html`<button @click=${() => this.session.change({ example: false })}>${words.returnTo(file.name)}</button>` : nothing}
    </div>`;
    return html`<section class=${this.hasTable ? "stack" : "card stack intake"}>
      ${
        this.hasTable
          ? nothing
          : html`<h2 class="purpose">${words.title}</h2>
              <p>${words.introduction}</p>`
      }
      ${ways} ${this.hasTable ? nothing : html`<small>${words.limits}</small>`}
      ${this.#renderIncoming()}
    </section>`;
  }
}

/** Buttons that settle an ambiguous file. @param {{ code?: string }} error @param {(decimal: "." | ",") => void} choose */
export const decimalChoices = ({ code }, choose) =>
  code === "ambiguous"
    ? DECIMALS.map(
        (mark) => html`<button @click=${() => choose(mark)}>${text.table.decimals[mark]}</button>`,
      )
    : nothing;

define("misfit-intake", Intake);
