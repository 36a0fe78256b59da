/** What the detectors saw in the drawing, and how odd it is as each class. */

import { least } from "d3-array";
import { html, nothing } from "lit";
import { badge, segmented } from "../../controls/fields.js";
import { LEAD, detector } from "../../detectors.js";
import { image } from "../../plots/image.js";
import { text } from "../../text.js";
import { latestOf } from "../../work.js";
import { outdatedIf, renderPending } from "../view.js";
import { PER_CLASS } from "./cards.js";

/** @import { Screen } from "./screen.js" */

/** Chooses the detector that the heat map and the galleries are about. @param {Screen} screen */
export function focusPicker({ chosen, verdicts, session }) {
  if (chosen.length < 2 || session.figures) return nothing;
  /** @type {[string, unknown][]} */
  const options = chosen.map((id) => [id, badge(detector(id))]);
  return segmented(text.why.detector, options, verdicts?.focused?.detector.id ?? "", (focus) =>
    session.change({ focus }),
  );
}

/** @param {Screen} screen */
export const renderNearest = ({ verdicts, details, normalName }) =>
  html`<h3>${text.why.nearest(normalName)}</h3>
    <div class="strip ${outdatedIf(verdicts?.isOutdated)}">
      ${Array.from({ length: details?.explanation?.value?.nearest.length ?? 6 }, (_, rank) => image({ ink: details?.explanation?.value?.nearest[rank] }, text.why.neighbour(rank + 1)))}
    </div>`;

/** @param {Screen} screen */
export function renderWhy(screen) {
  const { verdicts, details } = screen;
  const input = verdicts?.judged?.input;
  const rebuilt = latestOf(details?.rebuilt);
  const explanation = details?.explanation?.value;
  /** @type {[import("../../plots/image.js").Picture, string][]} */
  const pictures = [
    [{ ink: input }, text.why.input],
    [{ ink: rebuilt?.rebuilt, full: 1 }, text.why.rebuilt],
    [{ tint: rebuilt?.residual }, text.why.residual],
    [{ ink: explanation && input, tint: explanation?.heat }, text.why.heat],
  ];
  return html`<section class="card stack">
    <div class="pictures ${outdatedIf(verdicts?.isOutdated || details?.rebuilt?.outdated)}">
      ${pictures.map(([picture, name]) => html`<div>${image(picture, name)}<small aria-hidden="true">${name}</small></div>`)}
    </div>
    <p class="hint">${text.why.caption}</p>
    ${focusPicker(screen)} ${renderNearest(screen)}
  </section>`;
}

/** Keeps what is on the pad, even an example, and judges it as another class. @param {Screen} screen @param {number} normal */
function judgeAs({ subject, session, images }, normal) {
  if (subject.source !== "example" || session.locks("drawing")) return session.change({ normal });
  const kept =
    subject.row === undefined
      ? { drawing: subject.strokes }
      : { image: images?.positions[subject.row] };
  session.change({ normal, ...kept });
}

/** @param {Screen} screen */
export function renderClasses(screen) {
  const { details, verdicts, words, session } = screen;
  const scores = latestOf(details?.classScores);
  const closest = least(scores ?? [], ({ deviations }) => deviations);
  // The verdict's own model may have learned from more images, so the normal class shows its figure.
  const ownVerdict = verdicts?.ready.find((card) => card.detector.id === LEAD)?.verdict;
  const bar = (/** @type {number} */ label) => {
    const found = scores?.find((score) => score.label === label);
    const share = found && ((label === screen.normal && ownVerdict) || found).percentile;
    return html`<button
      class=${found && found === closest ? "bar closest" : "bar"}
      aria-pressed=${label === screen.normal}
      ?disabled=${session.locks("normal")}
      @click=${() => judgeAs(screen, label)}
    >
      <b>${text.classes.as(words.one(label))}</b>
      <span class="track"><span .style=${`width:${100 * (share ?? 0)}%`}></span></span>
      <span>${share === undefined ? "" : text.classes.strangerThan(share)}</span>
      <b>${found && found === closest ? text.classes.closest : ""}</b>
    </button>`;
  };
  const longestName = Math.max(
    ...screen.classes.map((label) => text.classes.as(words.one(label)).length),
  );
  return html`<section class="card stack">
    <div
      class="bars ${outdatedIf(verdicts?.isOutdated || details?.classScores?.outdated)}"
      .style=${`--name:${longestName}ch`}
    >
      ${screen.classes.map(bar)}
    </div>
    <p class="hint">
      ${details?.classModels?.value ? text.classes.caption(PER_CLASS) : renderPending(details?.classModels, text.cards.training)}
    </p>
  </section>`;
}
