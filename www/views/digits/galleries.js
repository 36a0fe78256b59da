/** Real test images: the flagged, the missed, the disputed, one histogram bar's, and the audit. */

import { group, sort } from "d3-array";
import { html, nothing } from "lit";
import { SHOWN, gallery, withScores } from "../../plots/image.js";
import { text } from "../../text.js";
import { markOf } from "../../theme.js";
import { renderPending } from "../view.js";
import { onPad } from "./subject.js";
import { focusPicker } from "./why.js";

/**
 * @import { ReadyCard } from "./cards.js"
 * @import { Screen } from "./screen.js"
 */

const NEARBY = 8;

/** @param {Screen} screen @param {import("../../plots/image.js").Tile[]} items */
export function showImages({ images, examples, words, session }, items) {
  if (!images) return nothing;
  const putOnPad = (/** @type {number} */ row) => session.change(onPad({ images, examples }, row));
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

/** The classes take turns, or the one that is most disputed would fill the gallery. @param {ReadyCard[]} cards @param {Uint32Array} disputed @param {ArrayLike<number>} labels */
function disputedItems(cards, disputed, labels) {
  const flaggersOf = (/** @type {number} */ row) =>
    cards.filter((card) => card.report.scores[row] > card.threshold);
  const byClass = group(
    disputed.filter((row) => flaggersOf(row).length % cards.length),
    (row) => labels[row],
  );
  const turns = [...byClass.values()].flatMap((rows) =>
    rows.slice(0, SHOWN).map((row, turn) => ({ row, turn })),
  );
  return sort(turns, ({ turn }) => turn)
    .slice(0, SHOWN)
    .map(({ row }) => ({
      row,
      detail: flaggersOf(row)
        .map((card) => markOf(card.detector))
        .join(""),
    }));
}

/** The oddest first. @param {Screen} screen @param {ReadyCard} card */
const falseAlarms = ({ normal, images }, { report: { order, scores }, threshold }) =>
  order.filter(
    (row) => (normal === undefined || images?.labels[row] === normal) && scores[row] > threshold,
  );

/** A few false alarms of the detector that speaks for the pad. @param {Screen} screen */
export function renderFlagged(screen) {
  const { session, verdicts, normalName } = screen;
  const card = verdicts?.ready.find(({ detector }) => detector.id === verdicts.leadId);
  const rows =
    card && !screen.isOwn && session.shows("galleries")
      ? falseAlarms(screen, card).slice(0, NEARBY)
      : [];
  if (rows.length === 0) return nothing;
  return html`<div class="flagged">
    <span>${text.galleries.flaggedNearby(normalName)}</span>${showImages(
      screen,
      rows.map((row) => ({ row })),
    )}
  </div>`;
}

/** @param {Screen} screen @param {ReadyCard} card */
export function renderGalleries(screen, card) {
  const { normal, images, verdicts, details } = screen;
  const { order, scores } = card.report;
  const flagged = falseAlarms(screen, card);
  const passed = order
    .filter((row) => images?.labels[row] !== normal && scores[row] <= card.threshold)
    .reverse();
  const disputed = details?.disputed?.value;
  const list = (
    /** @type {string} */ title,
    /** @type {Parameters<typeof showImages>[1]} */ items,
  ) =>
    html`<h3>${title}</h3>
      ${showImages(screen, items)}`;
  return html`<section class="card stack">
    ${focusPicker(screen)}
    <p class="hint">${text.galleries.caption}</p>
    ${list(text.galleries.flagged(flagged.length, screen.normalName), withScores(flagged, scores))}
    ${normal === undefined ? nothing : list(text.galleries.passed(passed.length), withScores(passed, scores))}
    ${disputed && verdicts && images && list(text.galleries.disputed, disputedItems(verdicts.ready, disputed, images.labels))}
  </section>`;
}

/** @param {Screen} screen */
export function renderAudit(screen) {
  const { details, words } = screen;
  const audit = details?.audit?.value;
  const list = (/** @type {"oddest" | "mistaken"} */ kind) => {
    const items = (audit?.[kind] ?? []).map(({ row, suits }) => ({
      row,
      detail: text.audit.suits(words.one(suits)),
    }));
    return html`<h3>${text.audit[kind]}</h3>
      ${showImages(screen, items)}`;
  };
  return html`<section class="card stack">
    <p class="hint">${text.audit.caption}</p>
    ${audit ? [list("oddest"), list("mistaken")] : renderPending(details?.audit ?? details?.classModels, text.cards.training)}
  </section>`;
}
