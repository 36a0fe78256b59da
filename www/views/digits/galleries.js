/** Real test images: the flagged, the missed, the disputed, one histogram bar's, and the audit. */

import { html, nothing } from "lit";
import { disclosure } from "../../controls/fields.js";
import { SHOWN, gallery, withScores } from "../../plots/image.js";
import { text } from "../../text.js";
import { markOf } from "../../theme.js";
import { renderPending } from "../view.js";
import { focusPicker } from "./why.js";

/**
 * @import { ReadyCard } from "./cards.js"
 * @import { Screen } from "./screen.js"
 */

/** @param {Screen} screen @param {{ row: number, detail: string }[]} items */
export function showImages({ images, words, session }, items) {
  if (!images) return nothing;
  const putOnPad = (/** @type {number} */ row) => session.change({ image: images.positions[row] });
  return gallery(images, items, words.one, session.locks("drawing") ? undefined : putOnPad);
}

/** @param {Screen} screen */
export function renderPickedBin(screen) {
  const { settings, change } = screen.session;
  const card = screen.verdicts?.ready.find(({ detector }) => detector.id === settings.bar?.id);
  if (!card) return nothing;
  const { report, detector } = card;
  const rows = report.order.filter((row) => report.bins[row] === settings.bar?.at);
  const spaced = rows.filter((_, place) => place % Math.ceil(rows.length / SHOWN) === 0);
  return html`<section class="card stack picked">
    <div class="row spread">
      <h2 aria-live="polite">${text.galleries.inBar(rows.length, detector.name)}</h2>
      <button @click=${() => change({ bar: undefined })}>${text.close}</button>
    </div>
    ${showImages(screen, withScores(spaced, report.scores))}
  </section>`;
}

/** @param {ReadyCard[]} cards @param {Uint32Array} disputed */
function disputedItems(cards, disputed) {
  const items = [];
  for (const row of disputed) {
    const flaggers = cards.filter((card) => card.report.scores[row] > card.threshold);
    if (flaggers.length % cards.length)
      items.push({ row, detail: flaggers.map((card) => markOf(card.detector)).join("") });
    if (items.length === SHOWN) break;
  }
  return items;
}

/** @param {Screen} screen @param {ReadyCard} card */
export function renderGalleries(screen, { report: { order, scores }, threshold }) {
  const { normal, images, verdicts, details } = screen;
  const isNormal = (/** @type {number} */ row) =>
    normal === undefined || images?.labels[row] === normal;
  const flagged = order.filter((row) => isNormal(row) && scores[row] > threshold);
  const passed = order.filter((row) => !isNormal(row) && scores[row] <= threshold).reverse();
  const disputed = details?.disputed?.value;
  const list = (
    /** @type {string} */ title,
    /** @type {Parameters<typeof showImages>[1]} */ items,
  ) =>
    html`<h3>${title}</h3>
      ${showImages(screen, items)}`;
  return html`<section class="card stack">
    <div class="row spread">
      <h2>${text.galleries.title}</h2>
      ${focusPicker(screen)}
    </div>
    <p class="hint">${text.galleries.caption}</p>
    ${list(text.galleries.flagged(flagged.length, screen.normalName), withScores(flagged, scores))}
    ${normal === undefined ? nothing : list(text.galleries.passed(passed.length), withScores(passed, scores))}
    ${disputed && verdicts && list(text.galleries.disputed, disputedItems(verdicts.ready, disputed))}
  </section>`;
}

/** @param {Screen} screen */
export function renderAudit(screen) {
  const { session, details, words } = screen;
  const audit = details?.audit?.value;
  const list = (/** @type {"oddest" | "mistaken"} */ kind) => {
    const items = (audit?.[kind] ?? []).map(({ row, suits }) => ({
      row,
      detail: text.audit.suits(words.one(suits)),
    }));
    return html`<h3>${text.audit[kind]}</h3>
      ${showImages(screen, items)}`;
  };
  const content = () => [
    html`<p class="hint">${text.audit.caption}</p>`,
    audit
      ? [list("oddest"), list("mistaken")]
      : renderPending(details?.audit ?? details?.classModels, text.cards.training),
  ];
  return disclosure(session, "audit", text.audit.title, content);
}
