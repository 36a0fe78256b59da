/** "How?": one detector's working for what is on the pad, a step at a time. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { badge, segmented } from "../../../controls/fields.js";
import { stepper } from "../../../controls/stepper.js";
import { detector } from "../../../detectors.js";
import { text } from "../../../text.js";
import { outdatedIf, renderPending } from "../../view.js";
import { colourClass } from "../verdict.js";
import { cuts } from "./cuts.js";
import { renderMap } from "./map.js";
import { renderMixing } from "./mixing.js";
import { blend, densities, distances, reaches } from "./neighbours.js";
import { cells, terms, whole } from "./numbers.js";
import { renderKnobs } from "./parts.js";
import { renderRarity } from "./rarity.js";
import { rebuilding } from "./rebuilding.js";
import { renderTraining } from "./training.js";
import { votes } from "./votes.js";

/** @import { Screen } from "../screen.js" */

/** @type {Record<import("../../../../pkg/misfit.js").Account["kind"], (shown: any) => import("./parts.js").Figure>} */
const FIGURES = {
  rebuilding,
  votes,
  cuts,
  densities,
  distances,
  blend,
  reaches,
  cells,
  terms,
  whole,
};

const OTHERS = {
  map: renderMap,
  rarity: renderRarity,
  mixing: renderMixing,
  training: renderTraining,
};

/** @param {Screen} screen @param {string} id */
function renderFigure({ session, details, verdicts, subject, normalName, shortage }, id) {
  const { shown, isOutdated } = details?.how ?? {};
  const card = verdicts?.ready.find((one) => one.detector.id === id);
  if (subject.isBlank) return html`<p class="placeholder">${text.verdict.draw}</p>`;
  if (!shown || !card) {
    const training = verdicts?.cards.find((one) => one.detector.id === id)?.training;
    return html`<div class="placeholder">
      ${renderPending(!training || training.value ? { status: "running" } : training, text.cards.training)}
    </div>`;
  }
  const figure = FIGURES[shown.account.kind]({
    ...shown,
    detector: card.detector,
    session,
    normalName,
  });
  const { last } = figure;
  const step = Math.min(shown.step ?? last, last);
  const { verdict } = card;
  return html`${keyed(id, stepper(session, "howStep", last))}
    <div class="stack ${outdatedIf(isOutdated || verdicts?.isOutdated)}">
      <p class="said" aria-live=${subject.movedAt === undefined ? "polite" : "off"}>
        ${figure.say(step)}
        ${step === last && verdict && !shortage(id) ? html`<b class=${colourClass(verdict)}>${text.how.verdict(shown.score, shown.threshold, verdict.flagged)}</b>` : nothing}
      </p>
      ${figure.show(step)}
    </div>`;
}

/** @param {Screen["session"]} session */
const closer = ({ change }) =>
  html`<button
    class="quiet"
    aria-label=${text.how.close}
    @click=${() => change({ how: undefined })}
  >
    ${text.close}
  </button>`;

/** @param {Screen} screen @param {string} id A detector, or another figure. */
export function renderHow(screen, id) {
  if (!(id in OTHERS)) return renderWorking(screen, id);
  const name = /** @type {keyof typeof OTHERS} */ (id);
  const { title } = text.how[name];
  return html`<section class="card stack how" tabindex="-1" aria-label=${title}>
    <div class="row spread" ?hidden=${Boolean(screen.session.figures)}>
      <h2>${title}</h2>
      ${screen.session.shows("detectors") ? closer(screen.session) : nothing}
    </div>
    ${OTHERS[name](screen)}
  </section>`;
}

/** @param {Screen} screen @param {string} id */
function renderWorking(screen, id) {
  const { session, chosen } = screen;
  const { shows, change } = session;
  const entry = detector(id);
  /** @type {[string, unknown][]} */
  const tabs = chosen.map((other) => [other, badge(detector(other))]);
  const others = () =>
    html`<div class="row spread">
      ${segmented(text.cards.how, tabs, id, (how) => change({ how }))} ${closer(session)}
    </div>`;
  return html`<section
    class="card stack how"
    tabindex="-1"
    aria-label=${text.cards.howLabel(entry.name)}
  >
    ${session.figures ? nothing : shows("detectors") ? others() : html`<h2>${badge(entry)}</h2>`}
    ${screen.shortage(id) ? html`<p class="notice">${screen.shortage(id)}</p>` : nothing}
    ${renderFigure(screen, id)} ${renderKnobs(session, id)}
    <small
      >${text.settings.inTermsOf(entry.explanation, "digits")}
      <cite>${entry.citation}.</cite></small
    >
  </section>`;
}
