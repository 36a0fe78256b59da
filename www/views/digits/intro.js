/** What the page is for, and what the detectors learned from. */

import { html, nothing } from "lit";
import { select } from "../../controls/fields.js";
import { image } from "../../plots/image.js";
import { OWN } from "../../state/own.js";
import { text } from "../../text.js";

/** @import { Screen } from "./screen.js" */

const FILM = 24;

/** @param {Screen} screen */
const showsOne = ({ chosen, session }) => chosen.length === 1 || !session.shows("detectors");

/** @param {Screen} screen */
export function renderPurpose(screen) {
  const { words, normal, session } = screen;
  const { subject, sentence, challenge } = text.purpose;
  const isOne = showsOne(screen);
  if (screen.isOwn && !session.locks("data"))
    return html`<h2 class="purpose"><b>${subject}</b> ${text.teach.purpose}</h2>`;
  return html`<h2 class="purpose">
    <b>${subject}</b> ${sentence(words.plural(normal), isOne, Boolean(screen.desk?.mixed))}
    ${session.locks("drawing") ? "" : challenge(isOne)}
  </h2>`;
}

/** @param {Screen} screen */
export function renderSample(screen) {
  const { session, details, normalName } = screen;
  if (!session.shows("galleries")) return nothing;
  const own = screen.examples.slice(-FILM).map(({ ink }) => ink);
  const sample = screen.isOwn
    ? { count: screen.examples.length, images: own }
    : details?.sample?.value;
  const label = sample && text.purpose.sample(sample.count, normalName);
  return html`<div class="learned">
    <span>${text.purpose.learnedFrom(showsOne(screen))}</span>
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
export function renderNormalPicker({ classes, words, normal, isOwn, session }) {
  if (!session.shows("normal")) return nothing;
  // A visitor's folder may be called what one of the other choices is.
  const distinct = (/** @type {string} */ name) =>
    [text.classes.all, text.teach.option].includes(name) ? text.classes.folder(name) : name;
  /** @type {[number | "all" | "own", string][]} */
  const options = classes.map((label) => [label, distinct(words.one(label))]);
  options.push(["all", text.classes.all]);
  if (isOwn || !session.isLocked("examples")) options.push([OWN, text.teach.option]);
  return select(
    text.classes.normalIs,
    options,
    isOwn ? OWN : (normal ?? "all"),
    (chosen) => session.change({ normal: chosen }),
    session.locks("normal"),
  );
}
