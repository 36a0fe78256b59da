/** The rows that stand out, a page at a time, with their reasons. One of them can be open. */

import { html, nothing } from "lit";
import { problem } from "../../controls/fields.js";
import { PROPERTY, Part, define } from "../../part.js";
import { text } from "../../text.js";
import { count } from "../../text/format.js";
import { Work } from "../../work.js";
import { requestRows } from "./analysis.js";
import "./detail.js";
import { opening } from "./opening.js";
import { renderReasons } from "./reasons.js";

/** @import { Analysis, Row, Verdicts } from "./analysis.js" */

const PAGES = { usual: 8, inLesson: 3 };
/** Where nothing is flagged, this many of the least ordinary rows are listed. */
const RUNNERS_UP = 3;
const CONTEXT_CELLS = 3;

/** The cells that tell a person which row this is. @param {Analysis} analysis @param {Row} row */
function contextOf({ table, label }, { cells, reasons }) {
  const isName = (/** @type {string} */ cell, /** @type {number} */ index) =>
    cell &&
    index !== label &&
    ["identifier", "date", "text"].includes(table.columns[index].kind) &&
    !reasons.some((reason) => reason.index === index);
  return cells
    .filter(isName)
    .slice(0, CONTEXT_CELLS)
    .map((cell) => cell.slice(0, 40))
    .join(" · ");
}

/** The places in the ranking that are listed. @param {Verdicts} verdicts */
export const listedPlaces = ({ places, order }) =>
  places.length ? places : [...order.subarray(0, RUNNERS_UP).keys()];

class Findings extends Part {
  static properties = { session: PROPERTY, analysis: PROPERTY, verdicts: PROPERTY, page: PROPERTY };
  #work = new Work(this);

  constructor() {
    super();
    this.session = /** @type {import("../../state/store.js").Session} */ ({});
    this.analysis = /** @type {Analysis} */ ({});
    this.verdicts = /** @type {Verdicts} */ ({});
    this.page = 0;
  }

  get #size() {
    return this.session.figures ? PAGES.inLesson : PAGES.usual;
  }

  /** @param {Map<PropertyKey, any>} changed */
  willUpdate(changed) {
    const { line } = this.session.settings;
    const [before, { order }] = [changed.get("verdicts"), this.verdicts];
    const places = listedPlaces(this.verdicts);
    const isNewList = changed.has("verdicts") && before?.order !== order;
    if (isNewList || (changed.has("session") && changed.get("session").settings.line !== line)) {
      const open = places.findIndex((place) => this.analysis.table.lines[order[place]] === line);
      if (isNewList || open >= 0) this.page = Math.floor(Math.max(0, open) / this.#size);
    }
    this.page = Math.min(this.page, Math.ceil(places.length / this.#size) - 1);
  }

  /** @param {number} place @param {Row} [row] */
  #renderRow(place, row) {
    const { session, analysis, verdicts } = this;
    const index = verdicts.order[place];
    const { isOpen, rowClass, toggle, lineCell } = opening(session, analysis.table.lines[index]);
    return html`<tr class=${rowClass} @click=${toggle}>
        <th scope="row">${count(place + 1)}</th>
        ${lineCell}
        <td>
          ${row ? html`${renderReasons(row, verdicts.flags[index])}<small>${contextOf(analysis, row)}</small>` : "…"}
        </td>
      </tr>
      ${
        isOpen && row
          ? html`<tr>
              <td colspan="3">
                <misfit-row-detail
                  .session=${session}
                  .analysis=${analysis}
                  .row=${row}
                  .isFlagged=${verdicts.flags[index]}
                ></misfit-row-detail>
              </td>
            </tr>`
          : nothing
      }`;
  }

  /** @param {number} total */
  #renderPager(total) {
    if (total <= this.#size || this.session.figures) return nothing;
    const words = text.table;
    const turn = (/** @type {string} */ name, /** @type {number} */ page) => {
      const exists = page >= 0 && page * this.#size < total;
      return html`<button aria-disabled=${!exists} @click=${() => exists && (this.page = page)}>
        ${name}
      </button>`;
    };
    return html`<div class="row">
      ${turn(words.previous, this.page - 1)}${turn(words.next, this.page + 1)}
      <small
        >${words.pageOf(this.page * this.#size + 1, Math.min(total, (this.page + 1) * this.#size), total)}</small
      >
    </div>`;
  }

  render() {
    const words = text.table;
    const all = listedPlaces(this.verdicts);
    const places = all.slice(this.page * this.#size, (this.page + 1) * this.#size);
    const rows = requestRows(
      this.#work,
      "rows",
      this.analysis,
      places.map((place) => this.verdicts.order[place]),
    );
    return html`<table class="findings-list" aria-label=${words.oddRows}>
        <thead>
          <tr>
            ${[words.rank, words.line, words.why].map((heading) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${places.map((place, at) => this.#renderRow(place, rows.value?.[at]))}
        </tbody>
      </table>
      ${this.#renderPager(all.length)}${problem(rows.error)}`;
  }
}

define("misfit-findings", Findings);
