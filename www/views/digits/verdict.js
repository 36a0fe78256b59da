/** The pad's verdict in words, and each detector's in one line. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { badge } from "../../controls/fields.js";
import { detector } from "../../detectors.js";
import { smallHistogram } from "../../plots/histogram.js";
import { FEWEST_EXAMPLES } from "../../state/own.js";
import { text } from "../../text.js";
import { outdatedIf, renderPending } from "../view.js";

/**
 * @import { Screen } from "./screen.js"
 * @typedef {(id: string) => void} OnHow
 */

/** @param {{ flagged: boolean }} verdict */
export const colourClass = ({ flagged }) => (flagged ? "odd" : "good");

/** @param {Screen} screen @param {boolean} isWorking */
function renderWords(screen, isWorking) {
  const { subject, session, verdicts, details, images, words, normal, rank, isPenDown } = screen;
  const said = text.verdict;
  const lacking = screen.isOwn ? FEWEST_EXAMPLES - screen.examples.length : 0;
  if (lacking > 0)
    return html`<b class="headline absent">${text.teach.needed(lacking)}</b>
      <span>${text.teach.howNeeded}</span>`;
  if (subject.isBlank)
    return html`<b class="headline absent">${said.blank}</b>
      <span
        >${session.settings.picture ? said.noInk : session.locks("drawing") ? "" : said.draw}</span
      >`;
  const verdict = verdicts?.speaker?.verdict;
  if (!verdicts?.speaker || !verdict || !images)
    return html`<b class="headline absent">${isWorking ? said.waiting : said.none}</b>`;
  const { row } = subject;
  const what =
    subject.source === "image" && row !== undefined
      ? said.image(images.positions[row], words.one(images.labels[row]))
      : subject.source === "picture"
        ? said.picture
        : "";
  // A new node when the pen lifts, so that the last verdict is announced even if its words stayed.
  return keyed(
    isPenDown,
    html`<b class="headline ${colourClass(verdict)}"
        >${said.headline(verdict.flagged, words.a(normal))}</b
      >
      <span>${rank(verdict)}</span>
      <small
        >${said.by(verdicts.speaker.detector.name)} ${what}
        <span aria-hidden="true">${details?.blame?.value ? said.tinted : ""}</span></small
      >`,
  );
}

/** @param {Screen} screen @param {boolean} isWorking */
export function renderVerdict(screen, isWorking) {
  const { verdicts, isPenDown } = screen;
  return html`<p
    class="lead ${outdatedIf(verdicts?.isOutdated)}"
    role="status"
    aria-live=${isPenDown ? "off" : "polite"}
    aria-busy=${isPenDown || Boolean(verdicts?.isOutdated)}
  >
    ${renderWords(screen, isWorking)}
  </p>`;
}

/** @param {Screen} screen @param {string} id @param {OnHow} [onHow] */
function renderOpinion({ verdicts, loading, rank, shortage }, id, onHow) {
  const { name } = detector(id);
  const card = verdicts?.ready.find((one) => one.detector.id === id);
  const verdict = shortage(id) ? undefined : card?.verdict;
  const training = verdicts
    ? verdicts.cards.find((one) => one.detector.id === id)?.training
    : loading;
  const plot =
    card &&
    html`<misfit-plot
      role="img"
      aria-label=${text.cards.smallLabel(name, verdict ? rank(verdict) : "")}
      .painter=${smallHistogram}
      .data=${{ report: card.report, detector: card.detector, threshold: card.threshold, mark: verdict?.score }}
    ></misfit-plot>`;
  return html`<li>
    <span class="name">${badge(detector(id))}</span>
    <b class=${verdict ? colourClass(verdict) : ""}
      >${verdict && text.verdict.word(verdict.flagged)}</b
    >
    <div class="scores">
      ${shortage(id) ? html`<small>${text.teach.needsMore}</small>` : (plot ?? renderPending(training, text.cards.training))}
    </div>
    <button
      class="link"
      ?hidden=${!onHow}
      data-how=${id}
      aria-label=${text.cards.howLabel(name)}
      @click=${() => onHow?.(id)}
    >
      ${text.cards.how}
    </button>
  </li>`;
}

/** @param {Screen} screen @param {OnHow} [onHow] */
export function renderOpinions(screen, onHow) {
  const { session, chosen, verdicts, normalName, normal } = screen;
  if (!session.shows("detectors")) return nothing;
  return html`<div class="opinions">
    <ul class=${outdatedIf(verdicts?.isOutdated)}>
      ${chosen.map((id) => renderOpinion(screen, id, onHow))}
    </ul>
    <p class="hint">${text.cards.opinions}. ${text.cards.key(normalName, normal !== undefined)}</p>
  </div>`;
}
