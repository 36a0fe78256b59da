/** The file's columns, which of them are in use, and what the reader noted. */

import { html, nothing } from "lit";
import { checkbox, problem, select, toggled } from "../../controls/fields.js";
import { text } from "../../text.js";

/** @param {import("../../state/store.js").Session} session @param {import("./analysis.js").Selection} selection */
export function renderColumns({ settings, change }, { table, used, label }) {
  const words = text.table;
  const { columns, notes } = table;
  // The label column keeps its tick, and so is in use again once it is no longer the label.
  const ticked = settings.columns ?? table.used;
  const boxes = columns.map(({ name, kind, numbers }, index) => {
    const reason = index === label ? words.kinds.label : words.kinds[kind];
    const toggle = (/** @type {boolean} */ on) =>
      change({ columns: toggled(ticked, index, on).sort((a, b) => a - b) });
    return checkbox(
      html`${name} <small>${reason}</small>`,
      used.includes(index),
      toggle,
      numbers === 0 || index === label,
    );
  });
  /** @type {[number | "none", string][]} */
  const labels = columns.map(({ name }, index) => [index, name]);
  labels.unshift(["none", words.noLabel]);
  return html`<section class="card stack">
    <div class="row spread">
      <h2>${words.summary(table.name, table.rows, used.length, columns.length)}</h2>
      ${select(words.labelColumn, labels, label ?? "none", (column) => change({ label: column }))}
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
              ${notes.map((note) => html`<li>${note.message}</li>`)}
            </ul>
          </details>`
        : nothing
    }
    ${used.length ? nothing : problem(words.noColumns)}
  </section>`;
}
