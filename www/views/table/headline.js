/** How many rows stand out, with a control for more or fewer. */

import { html, nothing } from "lit";
import { text } from "../../text.js";

/** Past this many, each press changes the count by a share and not by one. */
const ONE_BY_ONE = 10;
const GROWTH = 1.5;

/** @param {import("../../state/store.js").Session} session @param {import("./analysis.js").Verdicts} verdicts @param {string} [method] Its name, unless it is the default. */
export function renderHeadline({ settings, change, isLocked }, { places, order }, method) {
  const words = text.table;
  const [count, rows] = [places.length, order.length];
  const isChosen = settings.flagged !== undefined;
  const more = Math.min(rows, count < ONE_BY_ONE ? count + 1 : Math.round(count * GROWTH));
  const fewer =
    count <= ONE_BY_ONE ? Math.max(0, count - 1) : Math.max(ONE_BY_ONE, Math.round(count / GROWTH));
  const step = (/** @type {string} */ name, /** @type {number} */ flagged) =>
    html`<button
      aria-disabled=${flagged === count}
      @click=${() => flagged !== count && change({ flagged })}
    >
      ${name}
    </button>`;
  const isNothing = count === 0 && !isChosen;
  return html`<div class="row spread">
      <h2 class="purpose" aria-live="polite">
        ${isNothing ? words.nothing : words.flaggedCount(count, rows)}
      </h2>
      <div class="row" ?hidden=${isLocked("flagged")}>
        ${step(words.fewer, fewer)}${step(words.more, more)}
      </div>
    </div>
    <p class="hint">
      ${method ? words.rankedBy(method) : nothing}
      ${isChosen ? words.yourCount : isNothing ? words.runnersUp(rows) : words.openHint}
      ${isChosen && !isLocked("flagged") ? html`<button class="link" @click=${() => change({ flagged: undefined })}>${words.ownCount}</button>` : nothing}
    </p>`;
}
