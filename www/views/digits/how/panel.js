/** "How?": one detector's working for what is on the pad, a step at a time. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { badge, segmented } from "../../../controls/fields.js";
import { parameterField, parametersOf } from "../../../controls/settings.js";
import "../../../controls/stepper.js";
import { detector, onlyMovesThreshold } from "../../../detectors.js";
import { text } from "../../../text.js";
import { outdatedIf, renderPending } from "../../view.js";
import { colourClass } from "../verdict.js";
import { cuts } from "./cuts.js";
import { renderMap } from "./map.js";
import { blend, densities, distances, reaches } from "./neighbours.js";
import { cells, terms, whole } from "./numbers.js";
import { renderRarity } from "./rarity.js";
import { rebuilding } from "./rebuilding.js";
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

/** @param {Screen} screen @param {string} id */
function renderFigure({ session, details, verdicts, subject, normalName }, id) {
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
  const [wanted, step] = [session.settings.howStep, shown.step].map((one) =>
    Math.min(one ?? last, last),
  );
  // The last step stays the last as the pen changes how many there are.
  const onStep = (/** @type {number} */ to, /** @type {boolean} */ midGesture) =>
    session.change({ howStep: to === last ? undefined : to }, { midGesture });
  const { verdict } = card;
  return html`${last ? keyed(id, html`<misfit-stepper .step=${wanted} .last=${last} .onStep=${onStep}></misfit-stepper>`) : nothing}
    <div class="stack ${outdatedIf(isOutdated || verdicts?.isOutdated)}">
      <p class="said" aria-live=${subject.movedAt === undefined ? "polite" : "off"}>
        ${figure.say(step)}
        ${step === last && verdict ? html`<b class=${colourClass(verdict)}>${text.how.verdict(shown.score, shown.threshold, verdict.flagged)}</b>` : nothing}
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
  if (id !== "map" && id !== "rarity") return renderWorking(screen, id);
  const { title } = text.how[id];
  return html`<section class="card stack how" tabindex="-1" aria-label=${title}>
    <div class="row spread">
      <h2>${title}</h2>
      ${screen.session.shows("detectors") ? closer(screen.session) : nothing}
    </div>
    ${id === "map" ? renderMap(screen) : renderRarity(screen)}
  </section>`;
}

/** @param {Screen} screen @param {string} id */
function renderWorking(screen, id) {
  const { session, chosen } = screen;
  const { shows, locks, change } = session;
  const entry = detector(id);
  const knobs = parametersOf(session, [id]).filter(
    (one) => !onlyMovesThreshold(one) && !one.choices.length,
  );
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
    ${shows("detectors") ? others() : html`<h2>${badge(entry)}</h2>`} ${renderFigure(screen, id)}
    ${shows("settings") && knobs.length ? html`<fieldset class="fields" ?disabled=${locks("settings")}>${knobs.map((knob) => parameterField(session, knob))}</fieldset>` : nothing}
    <small
      >${text.settings.inTermsOf(entry.explanation, "digits")}
      <cite>${entry.citation}.</cite></small
    >
  </section>`;
}
