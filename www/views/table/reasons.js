/** A row's reasons, with each odd cell marked. */

import { html } from "lit";
import { text } from "../../text.js";

/** @param {import("./analysis.js").Row} row @param {unknown} isFlagged */
export const renderReasons = ({ reasons }, isFlagged) =>
  reasons.length
    ? reasons
        .map(text.table.reason)
        .map(
          ({ cell, usual }) =>
            html`<span class="reason"
              ><b class=${isFlagged ? "cause" : ""}>${cell}</b>; ${usual}.
            </span>`,
        )
    : text.table.noReason;
