/** How a listed row opens and closes, the same in the findings and in the grid. */

import { html } from "lit";
import { text } from "../../text.js";

/** @param {import("../../state/store.js").Session} session @param {number} line */
export function opening(session, line) {
  const isOpen = session.settings.line === line;
  return {
    isOpen,
    rowClass: isOpen ? "finding open" : "finding",
    toggle: () => session.change({ line: isOpen ? undefined : line }),
    lineCell: html`<td>
      <button class="link" aria-expanded=${isOpen} aria-label=${text.table.lineName(line)}>
        ${line}
      </button>
    </td>`,
  };
}
