/** The examples so far: to look over, remove, save and add to. */

import { sort } from "d3-array";
import { html, nothing } from "lit";
import { fileButton } from "../../../controls/fields.js";
import { download } from "../../../export/download.js";
import { image } from "../../../plots/image.js";
import { FEWEST_EXAMPLES } from "../../../state/own.js";
import { text } from "../../../text.js";
import { examplesFile } from "./file.js";

/** @import { Screen } from "../screen.js" */

const SHOWN = 40;

/** Oddest first, by the lead's score for each from a fit without it. @param {Screen} screen */
function ranked({ examples, verdicts, isOwn, normal }) {
  if (!isOwn) return { list: examples.filter(({ label }) => label === (normal ?? label)) };
  const card = verdicts?.ready.find(({ detector }) => detector.id === verdicts.leadId);
  const scores = card?.report.scores.slice(-examples.length);
  if (!card || !scores) return { list: examples };
  const list = examples.map((one, at) => ({
    ...one,
    score: scores[at],
    isOdd: scores[at] > card.threshold,
  }));
  return { list: sort(list, ({ score }) => -score), isRanked: true };
}

/** @param {Screen} screen @param {{ onFiles: (files: File[]) => void, showsAll: boolean, onShowAll: () => void }} host */
export function renderExamples(screen, { onFiles, showsAll, onShowAll }) {
  const { session, isOwn } = screen;
  const { settings, change, isLocked, shows } = session;
  const words = text.teach;
  const { list, isRanked } = ranked(screen);
  if (!isOwn && (list.length === 0 || !shows("normal"))) return nothing;
  const isFixed = isLocked("examples");
  /** @param {{ example: unknown }[]} gone */
  const remove = (gone) => {
    const removed = new Set(gone.map(({ example }) => example));
    change({ examples: settings.examples.filter((one) => !removed.has(one)) });
  };
  /** @param {Screen["examples"][0] & { isOdd?: boolean }} one @param {number} at */
  const tile = (one, at) =>
    html`<li class="tile example">
      ${image({ ink: one.ink }, words.example(at + 1))}
      ${isFixed ? nothing : html`<button class="quiet" aria-label=${words.remove(at + 1)} @click=${() => remove([one])}>✕</button>`}
      ${one.isOdd ? html`<span class="odd">${text.verdict.word(true)}</span>` : nothing}
      ${one.example.by && html`<span class="path">${one.example.by}</span>`}
    </li>`;
  const save = (/** @type {Event} */ event) =>
    download(
      examplesFile(screen.examples.map(({ example }) => example)),
      "misfit-examples.json",
      event.target,
    );
  return html`<section class="card stack">
    <h2>${words.title(list.length, Boolean(isRanked))}</h2>
    ${isOwn && list.length < FEWEST_EXAMPLES ? html`<p>${words.introduction}</p>` : nothing}
    <ul class="gallery small" ?hidden=${list.length === 0}>
      ${list.slice(0, showsAll ? undefined : SHOWN).map(tile)}
    </ul>
    <div class="row">
      ${list.length > SHOWN && !showsAll ? html`<button @click=${onShowAll}>${words.showAll}</button>` : nothing}
      ${list.length && shows("export") ? html`<button @click=${save}>${words.save}</button>` : nothing}
      ${isFixed ? nothing : fileButton(words.open, onFiles, { multiple: true, accept: ".json" })}
      ${list.length && !isFixed ? html`<button @click=${() => remove(list)}>${words.removeAll}</button>` : nothing}
    </div>
    ${isOwn && !isFixed ? html`<small>${words.pooling}</small>` : nothing}
  </section>`;
}
