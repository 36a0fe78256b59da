/** The Table view: which rows of the visitor's own file are odd. */

import { html, nothing } from "lit";
import { fileButton, inputOf, problem, progress, select } from "../../controls/fields.js";
import {
  detectorPicker,
  parameterFields,
  parametersOf,
  settingSwitch,
  settingsButton,
  workspace,
} from "../../controls/settings.js";
import { DETECTORS, plainDetectors } from "../../detectors.js";
import { download } from "../../export/download.js";
import { PROPERTY, define } from "../../part.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { View } from "../view.js";
import { requestAnalysis } from "./analysis.js";
import { renderColumns } from "./columns.js";
import { scoredRows, scoringScript } from "./export.js";
import "./ranking.js";
import { chosenColumns, openExample, openTable } from "./source.js";
import { countFlags, renderSummary } from "./summary.js";

/** @import { Analysis } from "./analysis.js" */

const USUAL = ["iforest", "mahalanobis", "lof"];

export class TableView extends View {
  static properties = { incoming: PROPERTY, exportError: PROPERTY };
  /** @type {number | undefined} */
  #openedAt;

  constructor() {
    super();
    /** @type {{ file: File, reading: AbortController, error?: Error & { code?: string } } | undefined} The file being read, or refused. */
    this.incoming = undefined;
    /** @type {unknown} */
    this.exportError = undefined;
  }

  #dropIncoming() {
    this.incoming?.reading.abort();
    this.incoming = undefined;
  }

  /** A file that fails to open leaves the present table in place. @param {File[]} files @param {boolean} [decimalComma] */
  async takeFiles([file], decimalComma) {
    this.#dropIncoming();
    const reading = new AbortController();
    this.incoming = { file, reading };
    const startedAt = performance.now();
    try {
      const opened = await openTable(this.app.owner, file, {
        signal: reading.signal,
        decimalComma,
      });
      this.incoming = undefined;
      this.#openedAt = startedAt;
      this.session.change({ file: opened });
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
    if (this.isShowing && !inField && this.app.ownsPage) this.#paste(event);
  };

  /** @param {Event} event */
  #typed(event) {
    const { value } = inputOf(event);
    if (value.trim()) this.takeFiles([new File([value], text.table.pasted)]);
  }

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("paste", this.#pasteAnywhere);
    markReady();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("paste", this.#pasteAnywhere);
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    super.updated(changed);
    if (this.#openedAt === undefined || !this.querySelector("misfit-ranking")) return;
    measure("misfit:table", this.#openedAt);
    this.#openedAt = undefined;
  }

  #renderIncoming() {
    if (!this.incoming) return nothing;
    const { file, error } = this.incoming;
    const words = text.table;
    if (!error)
      return html`<div class="row">
        ${progress(words.reading)}<button @click=${this.#dropIncoming}>${text.cancel}</button>
      </div>`;
    const decimals = error.code === "ambiguous" ? words.decimals : [];
    const choices = decimals.map(
      (name, comma) =>
        html`<button @click=${() => this.takeFiles([file], comma === 1)}>${name}</button>`,
    );
    return problem(words.refused(file.name, error.message), choices);
  }

  /** @param {boolean} hasTable */
  #renderIntake(hasTable) {
    const words = text.table;
    const { example, file } = this.session.settings;
    const loadExample = () => {
      this.#dropIncoming();
      this.session.change({ example: true });
    };
    return html`<section class=${hasTable ? "card stack" : "card stack intake"}>
      ${
        hasTable
          ? nothing
          : html`<h2>${words.title}</h2>
              <p>${words.introduction}</p>`
      }
      <div class="row">
        ${fileButton(words.choose, (files) => this.takeFiles(files))}
        <textarea
          rows="1"
          aria-label=${words.paste}
          placeholder=${words.paste}
          @paste=${this.#paste}
          @change=${this.#typed}
        ></textarea>
        <button @click=${loadExample}>${words.example}</button>
        ${example && file ? html`<button @click=${() => this.session.change({ example: false })}>${words.returnTo(file.name)}</button>` : nothing}
      </div>
      ${hasTable ? nothing : html`<small>${words.limits}</small>`} ${this.#renderIncoming()}
    </section>`;
  }

  /** @param {Analysis} analysis */
  #renderExport(analysis) {
    const saves =
      (/** @type {typeof scoredRows} */ make) =>
      async (/** @type {Event} */ { target }) => {
        this.exportError = undefined;
        try {
          const { blob, name } = await make(analysis);
          download(blob, name, target);
        } catch (error) {
          this.exportError = error;
        }
      };
    return html`<button @click=${saves(scoredRows)}>${text.export.rows}</button>
      <button @click=${saves(scoringScript)}>${text.export.script}</button>`;
  }

  /** @param {Analysis} analysis */
  #renderResults(analysis) {
    const { settings, change, shows } = this.session;
    const { results, consensus, table } = analysis;
    const words = text.table;
    const by = results.find(({ detector }) => detector.id === settings.rankBy);
    const { flags } = by ?? consensus;
    /** @type {[string | undefined, string][]} */
    const orders = results.map(({ detector }) => [detector.id, detector.name]);
    orders.unshift([undefined, words.consensus]);
    return html`<section class="card stack">
        <div class="row spread">
          <h2 aria-live="polite">${words.histogramCaption(countFlags(flags), table.rows)}</h2>
          <div class="row">
            ${select(words.rankBy, orders, by?.detector.id, (rankBy) => change({ rankBy }))}${shows("export") ? this.#renderExport(analysis) : nothing}
          </div>
        </div>
        ${problem(this.exportError)}
        <misfit-ranking .analysis=${analysis} .by=${by}></misfit-ranking>
        <p class="hint">${words.rankedCaption}</p>
      </section>
      ${renderSummary(analysis, flags)}`;
  }

  render() {
    const { session, work } = this;
    const { settings } = session;
    const { owner } = this.app;
    const chosen = plainDetectors(settings, USUAL);
    const table = settings.example
      ? work.get("example", null, ({ signal }) => openExample(owner, signal)).value
      : settings.file;
    const selection = table && { table, ...chosenColumns(table, settings) };
    const scoring = selection?.used.length
      ? requestAnalysis(work, owner, selection, chosen, settings)
      : undefined;
    const { analysis, atWork = text.table.reading } = scoring?.value ?? scoring?.partial ?? {};
    const used = (/** @type {string} */ id) =>
      analysis?.results.find(({ detector }) => detector.id === id)?.report.options;
    const knobs = () => [
      detectorPicker(session, DETECTORS, chosen),
      settingSwitch(session, "standardize"),
      parameterFields(session, parametersOf(session, chosen, { used })),
    ];
    const lead = html`
      <div class="toolbar">
        <div class="row">
          ${this.renderActivity({ label: atWork, atOnce: true, resume: text.table.resume })}
        </div>
        ${settingsButton(session)}
      </div>
      ${this.renderErrors()} ${this.#renderIntake(Boolean(table))}
      ${selection && renderColumns(session, selection)} ${analysis && this.#renderResults(analysis)}
    `;
    return workspace(session, { lead, settings: knobs });
  }
}

define("misfit-table", TableView);
