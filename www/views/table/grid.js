/** Every row, in order of rank. Only those in view exist, so a million scroll as easily as a hundred. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { badge, problem } from "../../controls/fields.js";
import { PROPERTY, Part, define } from "../../part.js";
import { text } from "../../text.js";
import { brief } from "../../text/format.js";
import { Work } from "../../work.js";
import { requestRows } from "./analysis.js";
import "./detail.js";
import { opening } from "./opening.js";
import { renderReasons } from "./reasons.js";

/** @import { Analysis, Comparison, Row, Verdicts } from "./analysis.js" */

const ROW_PIXELS = 30;
/** The header, and room for a scroll bar. */
const FRAME_PIXELS = 42 + 16;
const VISIBLE = 14;
/** Browsers cap an element's height, so beyond this a pixel of scrolling covers more rows. */
const MAX_PIXELS = 8_000_000;
const MAX_COLUMNS = 100;
/** Rows that are fetched together. */
const BLOCK = 32;

class Grid extends Part {
  static properties = {
    session: PROPERTY,
    analysis: PROPERTY,
    verdicts: PROPERTY,
    comparison: PROPERTY,
    first: PROPERTY,
  };
  #work = new Work(this);

  constructor() {
    super();
    this.session = /** @type {import("../../state/store.js").Session} */ ({});
    this.analysis = /** @type {Analysis} */ ({});
    this.verdicts = /** @type {Verdicts} */ ({});
    /** @type {Comparison | undefined} */
    this.comparison = undefined;
    /** The place of the first row in view. */
    this.first = 0;
  }

  /** The rows in and around the view. @param {number} first */
  #requestRows(first) {
    const { order } = this.verdicts;
    /** @type {Map<number, Row>} */
    const found = new Map();
    const end = Math.min(order.length, first + VISIBLE + BLOCK);
    for (
      let start = Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK;
      start < end;
      start += BLOCK
    ) {
      const block = requestRows(this.#work, `cells/${start}`, this.analysis, [
        ...order.subarray(start, start + BLOCK),
      ]);
      block.value?.forEach((row) => found.set(row.row, row));
    }
    return found;
  }

  /** @param {Event} event */
  #scroll(event) {
    const { scrollTop, scrollHeight, clientHeight } = /** @type {Element} */ (event.target);
    const share = scrollTop / (scrollHeight - clientHeight || 1);
    this.first = Math.round(share * Math.max(0, this.verdicts.order.length - VISIBLE));
  }

  /** @param {number} index @param {Row | undefined} row @param {number} rank @param {string[]} names */
  #renderRow(index, row, rank, names) {
    const { analysis, session } = this;
    const words = text.table;
    const isFlagged = this.verdicts.flags[index];
    const { rowClass, toggle, lineCell } = opening(session, analysis.table.lines[index]);
    const used = new Set([...analysis.numeric, ...analysis.categories]);
    const cell = (/** @type {unknown} */ _, /** @type {number} */ column) => {
      const isCause = isFlagged && row?.reasons.some((reason) => reason.index === column);
      return html`<td class=${isCause ? "cause" : used.has(column) ? "" : "unused"}>
        ${row?.cells[column].slice(0, 200)}
      </td>`;
    };
    return html`<tr aria-rowindex=${rank + 1} class=${rowClass} @click=${toggle}>
      <th scope="row" class=${isFlagged ? "odd" : ""}>${rank}${isFlagged ? words.flagMark : ""}</th>
      ${lineCell}
      ${this.comparison?.results.map(({ scores, flags }) => html`<td class=${flags[index] ? "odd" : ""}>${brief(scores[index])}${flags[index] ? words.flagMark : ""}</td>`)}
      ${names.map(cell)}
    </tr>`;
  }

  #renderOpenRow() {
    const { session, analysis, verdicts } = this;
    const index = analysis.table.lines.indexOf(session.settings.line ?? -1);
    if (index < 0) return nothing;
    const row = requestRows(this.#work, "open", analysis, [index]).value?.[0];
    if (!row) return nothing;
    return html`<section class="card stack">
      <h3>${text.table.lineName(analysis.table.lines[index])}</h3>
      <p>${renderReasons(row, verdicts.flags[index])}</p>
      <misfit-row-detail
        .session=${session}
        .analysis=${analysis}
        .row=${row}
        .isFlagged=${verdicts.flags[index]}
      ></misfit-row-detail>
    </section>`;
  }

  render() {
    const { table } = this.analysis;
    const { order } = this.verdicts;
    const results = this.comparison?.results ?? [];
    const words = text.table;
    const count = order.length;
    const names = table.columns.slice(0, MAX_COLUMNS).map(({ name }) => name);
    const first = Math.min(this.first, Math.max(0, count - VISIBLE));
    const rows = this.#requestRows(first);
    // Rows that stay in view keep their elements, and so their layout.
    const body = repeat(
      order.subarray(first, first + VISIBLE),
      (index) => index,
      (index, place) => this.#renderRow(index, rows.get(index), first + place + 1, names),
    );
    const headings = [
      words.rank,
      words.line,
      ...results.map(({ detector }) => badge(detector)),
      ...names,
    ];
    const digitsWidth = Math.max(4, 2.6 + 0.6 * String(count).length);
    const widths = [digitsWidth, digitsWidth, ...results.map(() => 10.5), ...names.map(() => 10)];
    const [shown, whole] = [Math.min(count, VISIBLE), count].map(
      (rows) => Math.min(MAX_PIXELS, rows * ROW_PIXELS) + FRAME_PIXELS,
    );
    return html`
      <div
        class="scroller ranking"
        tabindex="0"
        role="group"
        aria-label=${words.ranked}
        .style=${`height:${shown}px;--rank-width:${digitsWidth}em`}
        @scroll=${this.#scroll}
      >
        <div .style=${`height:${count > VISIBLE ? whole : 0}px`}>
          <table aria-rowcount=${count + 1}>
            <thead>
              <tr aria-rowindex="1">
                ${headings.map((heading, index) => html`<th scope="col" .style=${`width:${widths[index]}em`}>${heading}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${body}
            </tbody>
          </table>
        </div>
      </div>
      ${this.#renderOpenRow()} ${problem(this.#work.overview.errors[0])}
      ${table.columns.length > MAX_COLUMNS ? html`<p class="hint">${words.someColumns(MAX_COLUMNS)}</p>` : nothing}
    `;
  }
}

define("misfit-grid", Grid);
