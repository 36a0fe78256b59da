/** The Table view: which rows of the visitor's own file are odd. */

import { html, nothing } from "lit";
import {
  checkbox,
  fileButton,
  inputOf,
  problem,
  progress,
  select,
  toggled,
} from "../../controls/fields.js";
import {
  detectorPicker,
  parameterFields,
  parametersOf,
  settingSwitch,
  settingsPanel,
} from "../../controls/settings.js";
import { DETECTORS, plainDetectors } from "../../detectors.js";
import { asset } from "../../engine/assets.js";
import { LANES, run } from "../../engine/pool.js";
import { download } from "../../export/download.js";
import { tableScript } from "../../export/script.js";
import { define } from "../../part.js";
import { text } from "../../text.js";
import { View, markReady, measure } from "../view.js";
import { Analysis } from "./analysis.js";
import "./ranking.js";
import { countFlags, renderSummary } from "./summary.js";

/**
 * @import { Source } from "../../engine/jobs/table.js"
 * @typedef {Awaited<ReturnType<typeof import("../../engine/jobs/table.js").describeTable>> & { source: Source, names: string[] }} Opened
 */

const USUAL = ["iforest", "mahalanobis", "lof"];
const EXAMPLE = "greenhouse.csv";

export class TableView extends View {
  /** @type {Opened | undefined} A file that fails to open leaves this one in place. */
  #table;
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {{ file: File, error?: Error & { code?: string } } | undefined} The file being read, or refused. */
  #incoming;
  /** @type {string | undefined} The detector to rank by; otherwise the consensus. */
  #rankBy;
  #files = 0;
  /** @type {number | undefined} */
  #openedAt;

  get #chosen() {
    return plainDetectors(this.state, USUAL);
  }

  /** @param {File[]} files @param {boolean} [decimalComma] */
  takeFiles([file], decimalComma) {
    const [id, incoming] = [
      ++this.#files,
      (this.#incoming = /** @type {{ file: File, error?: Error }} */ ({ file })),
    ];
    this.#openedAt = performance.now();
    this.follow("file", id, async (signal) => {
      try {
        const source = {
          owner: this.app.owner,
          id,
          file,
          decimalComma,
          reader: await asset("table.wasm"),
        };
        const table = await run(LANES.reader, "describeTable", { source }, { signal });
        const used = table.used.filter((column) => column !== table.label);
        this.#table = { ...table, source, used, names: table.columns.map(({ name }) => name) };
        this.#incoming = this.#analysis = undefined;
      } catch (error) {
        incoming.error = /** @type {Error} */ (error);
      }
    });
    this.requestUpdate();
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
    if (!this.hidden && !inField && this.app.ownsPage) this.#paste(event);
  };

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("paste", this.#pasteAnywhere);
    markReady();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("paste", this.#pasteAnywhere);
  }

  willUpdate() {
    const table = this.#table;
    if (!table?.used.length) {
      this.forget("analysis");
      this.#analysis = undefined;
      return;
    }
    const analysis = new Analysis(table.source, table.used, table.label, this.#chosen, this.state);
    this.follow("analysis", analysis.inputs, (signal) => {
      [this.#analysis, this.error] = [analysis, undefined];
      return analysis.start(signal, () => this.requestUpdate());
    });
  }

  updated() {
    if (this.#openedAt === undefined || this.#incoming || !this.#analysis?.consensus) return;
    measure("misfit:table", this.#openedAt);
    this.#openedAt = undefined;
  }

  #renderIntake() {
    const [words, incoming] = [text.table, this.#incoming];
    const example = () =>
      asset(`data/${EXAMPLE}`).then(
        (blob) => this.takeFiles([new File([blob], EXAMPLE)]),
        this.fail,
      );
    const choices =
      incoming?.error?.code === "ambiguous" &&
      words.decimals.map(
        (name, comma) =>
          html`<button @click=${() => this.takeFiles([incoming.file], comma === 1)}>
            ${name}
          </button>`,
      );
    return html`<section class=${this.#table ? "card stack" : "card stack intake"}>
      ${
        this.#table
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
        <button @click=${example}>${words.example}</button>
      </div>
      ${this.#table ? nothing : html`<small>${words.limits}</small>`}
      ${incoming && (incoming.error ? problem(words.refused(incoming.file.name, incoming.error.message), choices || nothing) : progress(words.reading))}
    </section>`;
  }

  /** @param {Event} event */
  #typed(event) {
    const { value } = inputOf(event);
    if (value.trim()) this.takeFiles([new File([value], text.table.pasted)]);
  }

  /** @param {Opened} table */
  #renderColumns(table) {
    const [words, { columns, used, label, notes }] = [text.table, table];
    const amend = (/** @type {Partial<Opened>} */ change) => {
      this.#table = { ...table, ...change };
      this.requestUpdate();
    };
    const boxes = columns.map(({ name, kind, numbers }, index) => {
      const reason = index === label ? words.kinds.label : words.kinds[kind];
      const toggle = (/** @type {boolean} */ on) =>
        amend({ used: toggled(used, index, on).sort((a, b) => a - b) });
      return checkbox(
        html`${name} <small>${reason}</small>`,
        used.includes(index),
        toggle,
        numbers === 0 || index === label,
      );
    });
    /** @type {[number | undefined, string][]} */
    const labels = [
      [undefined, words.noLabel],
      ...columns.map(({ name }, index) => /** @type {[number, string]} */ ([index, name])),
    ];
    const relabel = (/** @type {number | undefined} */ column) =>
      amend({ label: column, used: used.filter((other) => other !== column) });
    return html`<section class="card stack">
      <div class="row spread">
        <h2>${words.summary(table.source.file.name, table.rows, used.length, columns.length)}</h2>
        ${select(words.labelColumn, labels, label, relabel)}
      </div>
      <fieldset class="choices columns">
        <legend class="unseen">${words.columns}</legend>
        ${boxes}
      </fieldset>
      ${
        notes.length
          ? html`<details ?open=${notes.length <= 4}>
              <summary>${words.notes(notes.length)}</summary>
              <ul class="notes">
                ${notes.map((note) => html`<li>${note}</li>`)}
              </ul>
            </details>`
          : nothing
      }
      ${used.length ? nothing : problem(words.noColumns)}
    </section>`;
  }

  /** @param {Analysis} analysis @param {string[]} names */
  #renderExport({ source, results, consensus, data, used }, names) {
    if (!consensus || !data || !this.shows("export")) return nothing;
    const saveRows = async () => {
      /** @type {[string, ArrayLike<any>][]} */
      const added = [
        ["consensus_score", consensus.scores],
        ["consensus_votes", consensus.votes],
        ["consensus_flag", consensus.flags],
      ];
      for (const { detector, raw, flags } of results)
        added.push([`${detector.id}_score`, raw], [`${detector.id}_flag`, flags]);
      download(
        await run(LANES.reader, "exportTable", { source, added }),
        `${source.file.name.replace(/\.\w+$/, "")}-scored.csv`,
      );
    };
    const saveScript = async () => {
      const detectors = Object.fromEntries(
        results.map(({ detector, report }) => [
          detector.id,
          { ...report.options, setAside: report.setAside && [...report.setAside] },
        ]),
      );
      const numbers = await run(LANES.reader, "numbersAsText", { data });
      download(
        tableScript({ columns: used.map((column) => names[column]), detectors }, numbers),
        "misfit_table.py",
      );
    };
    return html`
      <button @click=${() => saveRows().catch(this.fail)}>${text.export.rows}</button>
      <button @click=${() => saveScript().catch(this.fail)}>${text.export.script}</button>
    `;
  }

  /** @param {Analysis} analysis @param {Opened} table */
  #renderResults(analysis, table) {
    const [words, { results, consensus, running }] = [text.table, analysis];
    if (!consensus) return nothing;
    const by = results.find(({ detector }) => detector.id === this.#rankBy);
    const flags = by?.flags ?? consensus.flags;
    /** @type {[string | undefined, string][]} */
    const orders = [
      [undefined, words.consensus],
      ...results.map(
        ({ detector }) => /** @type {[string, string]} */ ([detector.id, detector.name]),
      ),
    ];
    const reorder = (/** @type {string | undefined} */ id) => {
      this.#rankBy = id;
      this.requestUpdate();
    };
    return html`<section class="card stack">
        <div class="row spread">
          <h2 aria-live="polite">${words.histogramCaption(countFlags(flags), table.rows)}</h2>
          <div class="row">
            ${select(words.rankBy, orders, by?.detector.id, reorder)}${this.#renderExport(analysis, table.names)}
          </div>
        </div>
        <misfit-ranking
          .ranked=${{ analysis, results, by, names: table.names, running, onError: this.fail }}
        ></misfit-ranking>
        <p class="hint">${words.rankedCaption}</p>
      </section>
      ${renderSummary(analysis, flags)}`;
  }

  /** @param {Analysis} analysis */
  #renderProgress({ running, current, results, options }) {
    if (running) {
      return html`<button @click=${() => this.cancel("analysis")}>${text.cancel}</button
        >${progress(current?.name ?? text.table.reading, current?.share)}`;
    }
    const resume = () => (this.forget("analysis"), this.requestUpdate());
    return results.length < options.length
      ? html`<button @click=${resume}>${text.table.resume}</button>`
      : nothing;
  }

  render() {
    const [table, analysis, chosen] = [this.#table, this.#analysis, this.#chosen];
    const { button, panel } = settingsPanel(this, () => [
      detectorPicker(this, DETECTORS, chosen),
      settingSwitch(this, "standardize"),
      parameterFields(this, parametersOf(chosen)),
    ]);
    return html`
      <div class="toolbar">
        <div class="row">${button}${analysis && this.#renderProgress(analysis)}</div>
      </div>
      ${panel} ${this.renderError()} ${this.#renderIntake()} ${table && this.#renderColumns(table)}
      ${table && analysis && this.#renderResults(analysis, table)}
    `;
  }
}

define("misfit-table", TableView);
