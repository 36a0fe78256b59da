/** What the reader guessed, with a control to overrule each guess. */

import { html, nothing } from "lit";
import { checkbox, select, toggled } from "../../controls/fields.js";
import { COLUMN_KINDS } from "../../state/names.js";
import { text } from "../../text.js";
import { kindOf, selectionOf, tickedColumns } from "./selection.js";

/**
 * @import { Session } from "../../state/store.js"
 * @import { TableFile } from "./source.js"
 * @typedef {ReturnType<typeof import("../../engine/jobs/table.js").tableLabels>} Labels
 */

const MOST_NOTES = 4;

/** @param {Session} session @param {TableFile} table @param {number} index @param {number[]} ticked @param {number} [label] */
function renderColumn({ settings, change }, table, index, ticked, label) {
  const words = text.table;
  const { name, kind, numbers } = table.columns[index];
  const usedAs = kindOf(table, settings, index);
  const withTick = (/** @type {boolean} */ on) => toggled(ticked, index, on).sort((a, b) => a - b);
  const choose = (/** @type {string} */ id) =>
    change({
      kinds: [...settings.kinds.filter(({ at }) => at !== index), { id, at: index }],
      columns: withTick(id !== "date"),
    });
  /** @type {[string, string][]} */
  const kinds = COLUMN_KINDS.filter((id) => id !== "number" || numbers > 0).map((id) => [
    id,
    words.uses[id],
  ]);
  const isFixed = index === label || kind === "empty" || (usedAs === "date" && numbers === 0);
  const remark =
    index === label ? words.kinds.label : ticked.includes(index) ? "" : words.kinds[kind];
  return html`<div class="column-choice">
    ${checkbox(html`${name.slice(0, 60)} <small>${remark}</small>`, ticked.includes(index) && index !== label, (on) => change({ columns: withTick(on) }), isFixed)}
    ${select(words.kindOf(name), kinds, usedAs, choose, index === label || kind === "empty")}
  </div>`;
}

/** @param {Session} session @param {TableFile} table */
function renderLines({ settings, change }, { header, opening, setAside }) {
  const words = text.table;
  /** @type {[number, string][]} */
  const headers = opening.map(({ line, text: excerpt }) => [line, words.excerpt(line, excerpt)]);
  const useAsData = (/** @type {number} */ line) =>
    change(
      settings.leaveOut.includes(line)
        ? { leaveOut: toggled(settings.leaveOut, line, false) }
        : { keep: toggled(settings.keep, line, true) },
    );
  const item = (
    /** @type {number} */ line,
    /** @type {string} */ description,
    /** @type {string} */ action,
    /** @type {() => void} */ act,
  ) =>
    html`<li>
      ${description}
      <button class="link" aria-label=${`${action}: ${words.lineName(line)}`} @click=${act}>
        ${action}
      </button>
    </li>`;
  return html`${select(words.header, [[0, words.noHeader], ...headers], settings.header ?? header, (line) => change({ header: line === header && settings.header === undefined ? undefined : line }))}
  ${
    setAside.length + settings.keep.length
      ? html`<h3>${words.setAside}</h3>
          <ul class="notes">
            ${setAside.map(({ line, text: excerpt }) => item(line, words.excerpt(line, excerpt), words.useAsData, () => useAsData(line)))}
            ${settings.keep.map((line) => item(line, words.kept(line), words.leaveOutAgain, () => change({ keep: toggled(settings.keep, line, false) })))}
          </ul>`
      : nothing
  }`;
}

/** @param {Session} session @param {TableFile} table @param {Labels} [labels] */
export function renderReading(session, table, labels) {
  const { settings, change } = session;
  const words = text.table;
  const { label } = selectionOf(table, settings);
  const ticked = tickedColumns(table, settings);
  /** @type {[number | "none", string][]} */
  const labelColumns = table.columns.map(({ name }, index) => [index, name.slice(0, 60)]);
  labelColumns.unshift(["none", words.noLabel]);
  const sides = /** @type {const} */ (["rarer", "commoner"]);
  const renderMark = (/** @type {NonNullable<Labels>} */ { marks, mark }) =>
    select(
      words.anomalyIs,
      sides.map((side, at) => [side, marks[at] || words.blank]),
      sides[marks.indexOf(mark)],
      (anomaly) => change({ anomaly }),
    );
  return html`<fieldset class="columns">
      <legend>${words.columns}</legend>
      <div>
        ${table.columns.map((_, index) => renderColumn(session, table, index, ticked, label))}
      </div>
    </fieldset>
    <div class="row">
      ${select(words.labelColumn, labelColumns, label ?? "none", (column) => change({ label: column }))}
      ${labels && renderMark(labels)}
    </div>
    ${renderLines(session, table)}`;
}

/** What a reader of the results should know about the rows and cells behind them. @param {import("./selection.js").Selection} selection */
export function renderNotes({ table, numeric, categories }) {
  const words = text.table;
  const names = numeric.map((index) => table.columns[index].name);
  const concerns = table.notes.filter(
    (note) =>
      note.code !== "leftOut" &&
      (!("column" in note.details) || names.includes(note.details.column)),
  );
  const notes = concerns.map((note) => html`<li>${words.note(note)}</li>`);
  return html`<ul class="notes">
      <li>${words.using(numeric.length + categories.length, table.columns.length)}</li>
      ${notes.slice(0, MOST_NOTES)}
    </ul>
    ${
      notes.length > MOST_NOTES
        ? html`<details>
            <summary class="hint">${words.moreNotes(notes.length - MOST_NOTES)}</summary>
            <ul class="notes">
              ${notes.slice(MOST_NOTES)}
            </ul>
          </details>`
        : nothing
    }`;
}
