/** What the page is for, and what the detectors learned from. */

import { html, nothing } from "lit";
import { select } from "../../controls/fields.js";
import { image } from "../../plots/image.js";
import { text } from "../../text.js";

/** @import { Screen } from "./screen.js" */

/** @param {Screen} screen */
export const renderPurpose = ({ words, normal }) =>
  html`<h2 class="purpose">
    <b>${text.purpose.subject}</b> ${text.purpose.sentence(words.plural(normal))}
  </h2>`;

/** @param {Screen} screen */
export function renderSample({ session, details, normalName }) {
  if (!session.shows("galleries")) return nothing;
  const sample = details?.sample?.value;
  const label = sample && text.purpose.sample(sample.count, normalName);
  return html`<div class="learned">
    <span>${text.purpose.learnedFrom}</span>
    <div
      class="film"
      role=${label ? "img" : nothing}
      aria-label=${label ?? nothing}
      title=${label ?? nothing}
    >
      ${sample?.images.map((ink) => image({ ink }, normalName))}
    </div>
  </div>`;
}

/** @param {Screen} screen */
export function renderNormalPicker({ classes, words, normal, session }) {
  if (!session.shows("normal")) return nothing;
  /** @type {[number | "all", string][]} */
  const options = classes.map((label) => [label, words.one(label)]);
  options.push(["all", text.classes.all]);
  return select(
    text.classes.normalIs,
    options,
    normal ?? "all",
    (chosen) => session.change({ normal: chosen }),
    session.locks("normal"),
  );
}
