/** The ranked rows. Only those in view exist, so a million scroll as easily as a hundred. */

import { html, nothing } from "lit";
import { badge, problem } from "../../controls/fields.js";
import { LANES, run } from "../../engine/engine.js";
import { PROPERTY, Part, define } from "../../part.js";
import { text } from "../../text.js";
import { fixed } from "../../text/format.js";
import { Work, idOf } from "../../work.js";
import { modelOf } from "./analysis.js";

/**
 * @import { Analysis, Scored } from "./analysis.js"
 * @typedef {{ line: number, cells: string[], values: Float64Array }} Row
 */

const ROW_PIXELS = 30;
/** The header, and room for a scroll bar. */
const FRAME_PIXELS = 42 + 16;
const VISIBLE = 14;
/** Browsers cap an element's height, so beyond this a pixel of scrolling covers more rows. */
const MAX_PIXELS = 8_000_000;
const MAX_COLUMNS = 100;
/** Rows that are fetched together. */
const BLOCK = 32;
/** A column with at least this part in the score, against the largest, is named as a cause. */
const CAUSE = 0.4;

class Ranking extends Part {
  static properties = { analysis: PROPERTY, by: PROPERTY, first: PROPERTY };
  #work = new Work(this);

  constructor() {
    super();
    this.analysis = /** @type {Analysis} */ ({});
    /** @type {Scored | undefined} Absent: the consensus. */
    this.by = undefined;
    /** The place of the first row in view. */
    this.first = 0;
  }

  get #order() {
    return this.by?.report.order ?? this.analysis.consensus.order;
  }

  /** The cells of the rows in and around the view. @param {number} first */
  #requestRows(first) {
    const { table, used, numbers } = this.analysis;
    const order = this.#order;
    /** @type {Map<number, Row>} */
    const found = new Map();
    const from = Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK;
    for (
      let start = from;
      start < Math.min(order.length, first + VISIBLE + BLOCK);
      start += BLOCK
    ) {
      const rows = [...order.slice(start, start + BLOCK)];
      const block = this.#work.get(`cells/${start}`, [numbers.key, idOf(order)], ({ signal }) =>
        run(
          LANES.quick,
          "tableRows",
          { table: table.slot, rows, used },
          { signal, needs: table.needs },
        ),
      );
      block.value?.forEach((row, place) => found.set(rows[place], row));
    }
    return found;
  }

  /** The consensus is explained by the first detector that flags the row. @param {number} index @param {Row} row */
  #requestBlame(index, { values }) {
    const { results, numbers } = this.analysis;
    const model = modelOf(
      numbers,
      (this.by ?? results.find(({ flags }) => flags[index]) ?? results[0]).options,
    );
    return this.#work.get(`blame/${index}`, model, ({ signal }) =>
      run(LANES.first, "blame", { ...model, values }, { signal, needs: [numbers] }),
    ).value;
  }

  /** @param {Event} event */
  #scroll(event) {
    const { scrollTop, scrollHeight, clientHeight } = /** @type {Element} */ (event.target);
    const share = scrollTop / (scrollHeight - clientHeight || 1);
    this.first = Math.round(share * Math.max(0, this.#order.length - VISIBLE));
  }

  /** @param {number} index @param {Row | undefined} row @param {number} rank @param {string[]} names */
  #renderRow(index, row, rank, names) {
    const { analysis, by } = this;
    const { results } = analysis;
    const words = text.table;
    const flagged = (by ?? analysis.consensus).flags[index];
    const blame = row && this.#requestBlame(index, row);
    const partOf = (/** @type {number} */ place) => blame?.[place] ?? 0;
    const causes = [...analysis.used.keys()]
      .filter((place) => partOf(place) >= CAUSE)
      .sort((a, b) => partOf(b) - partOf(a))
      .slice(0, 3);
    const reasons = causes
      .map((place) => analysis.table.columns[analysis.used[place]].name)
      .join(", ");
    const cell = (/** @type {unknown} */ _, /** @type {number} */ column) => {
      const place = analysis.used.indexOf(column);
      const filled = Number.isNaN(row?.values[place]);
      const kind =
        place < 0 ? "unused" : filled ? "filled" : flagged && causes.includes(place) ? "cause" : "";
      return html`<td class=${kind}>
        ${row?.cells[column].slice(0, 200)}${filled ? words.filled : ""}
      </td>`;
    };
    return html`<tr aria-rowindex=${rank + 1}>
      <th scope="row" class=${flagged ? "odd" : ""}>${rank}${flagged ? words.flagMark : ""}</th>
      <td>${row?.line}</td>
      <td>${analysis.consensus.votes[index]}/${results.length}</td>
      ${results.map(({ report, flags }) => html`<td class=${flags[index] ? "odd" : ""}>${fixed(report.scores[index], 2)}${flags[index] ? words.flagMark : ""}</td>`)}
      <td title=${reasons}>${blame ? reasons : "…"}</td>
      ${names.map(cell)}
    </tr>`;
  }

  render() {
    const { results, table, used } = this.analysis;
    const words = text.table;
    const count = this.#order.length;
    const names = table.columns.slice(0, MAX_COLUMNS).map(({ name }) => name);
    const first = Math.min(this.first, Math.max(0, count - VISIBLE));
    const rows = this.#requestRows(first);
    const body = Array.from(this.#order.slice(first, first + VISIBLE), (index, place) =>
      this.#renderRow(index, rows.get(index), first + place + 1, names),
    );
    const headings = [
      words.rank,
      words.line,
      words.votes,
      ...results.map(({ detector }) => badge(detector)),
      words.why,
      ...names,
    ];
    const widths = [
      6.5,
      5.5,
      5,
      ...results.map(() => 10.5),
      19,
      ...names.map((_, column) => (used.includes(column) ? 9 : 11)),
    ];
    const [shown, whole] = [Math.min(count, VISIBLE), count].map(
      (rows) => Math.min(MAX_PIXELS, rows * ROW_PIXELS) + FRAME_PIXELS,
    );
    return html`
      <div
        class="scroller ranking"
        tabindex="0"
        role="group"
        aria-label=${words.ranked}
        .style=${`height:${shown}px`}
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
      ${problem(this.#work.overview.errors[0])}
      ${table.columns.length > MAX_COLUMNS ? html`<p class="hint">${words.someColumns(MAX_COLUMNS)}</p>` : nothing}
    `;
  }
}

define("misfit-ranking", Ranking);
