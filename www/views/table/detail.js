/** An open row: where each odd cell lies among the others, and all of its cells. */

import { html, nothing } from "lit";
import { asSentence } from "../../../js/reasons.js";
import { problem, toggled } from "../../controls/fields.js";
import { PROPERTY, Part, define } from "../../part.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { Work } from "../../work.js";
import { askTable } from "./analysis.js";
import { against, strip, tally } from "./cell-plots.js";

/** @import { Analysis, Row } from "./analysis.js" */

const MOST_CELLS = 60;

class RowDetail extends Part {
  static properties = { session: PROPERTY, analysis: PROPERTY, row: PROPERTY, isFlagged: PROPERTY };
  #work = new Work(this);

  constructor() {
    super();
    this.session = /** @type {import("../../state/store.js").Session} */ ({});
    this.analysis = /** @type {Analysis} */ ({});
    this.row = /** @type {Row} */ ({});
    this.isFlagged = 0;
  }

  /** @param {Row["reasons"][number]} reason */
  #renderPlot(reason) {
    const { table, numeric } = this.analysis;
    const { index: column, cause, group, given } = reason;
    const name = `cell/${column}`;
    const words = {
      name: reason.column,
      label: asSentence(text.table.reason(reason)),
      caption: text.table.causes[cause],
    };
    if (cause === "category") {
      const { value: commonest } = this.#work.get(name, table.key, ({ signal }) =>
        askTable(table, "commonestCells", { column }, signal),
      );
      return commonest && figure(tally, { commonest, reason }, words);
    }
    const partners = [...this.row.reasons.map(({ index }) => index), ...numeric];
    const partner = partners.find((other) => other !== column && numeric.includes(other));
    const beside = cause === "combination" ? partner : given[0]?.index;
    const args = { row: this.row.row, column, beside, group: group?.index };
    const { value } = this.#work.get(name, [table.key, args], ({ signal }) =>
      askTable(table, "cellPeers", args, signal),
    );
    if (!value) return nothing;
    if (beside === undefined)
      return figure(strip, { ...value, reason }, { ...words, shape: "short" });
    return figure(against, { ...value, reason, beside: table.columns[beside].name }, words);
  }

  render() {
    const { settings, change } = this.session;
    const { table } = this.analysis;
    const { row, cells, reasons } = this.row;
    const line = table.lines[row];
    const isCause = (/** @type {number} */ column) =>
      this.isFlagged && reasons.some(({ index }) => index === column);
    const shown = [...cells.keys()].filter((column) => column < MOST_CELLS || isCause(column));
    const leaveOut = () =>
      change({
        leaveOut: toggled(settings.leaveOut, line, true),
        keep: toggled(settings.keep, line, false),
        line: undefined,
      });
    return html`<div class="stack">
      ${reasons.map((reason) => this.#renderPlot(reason))} ${problem(this.#work.overview.errors[0])}
      <dl class="cells">
        ${shown.map(
          (column) =>
            html`<div>
              <dt>${table.columns[column].name.slice(0, 60)}</dt>
              <dd class=${isCause(column) ? "cause" : ""}>${cells[column].slice(0, 200) || "–"}</dd>
            </div>`,
        )}
      </dl>
      <div class="row"><button @click=${leaveOut}>${text.table.leaveOut}</button></div>
    </div>`;
  }
}

define("misfit-row-detail", RowDetail);
