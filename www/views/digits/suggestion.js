/** What to try next, from what is on the pad and how it fared. */

import { html, nothing } from "lit";
import { LEAD } from "../../detectors.js";
import { text } from "../../text.js";

/** @import { Screen } from "./screen.js" */

/** @param {Screen} screen */
function suggest({ subject, verdicts, kind, words, normal }) {
  const said = text.suggestions;
  if (subject.source === "image") return said.judge;
  if (subject.isBlank || subject.source === "example")
    return kind.isDigits ? said.draw(words.a(normal)) : said.pick;
  const others =
    verdicts?.ready.filter(({ detector, verdict }) => verdict && detector.id !== LEAD) ?? [];
  const flaggers = others.filter(({ verdict }) => verdict?.flagged);
  const fooled = others.length - flaggers.length;
  if (verdicts?.speaker?.verdict?.flagged)
    return fooled
      ? said.fooled(fooled, words.a(normal))
      : said.simple(normal === 1 ? said.plainSeven : said.plainOne);
  if (flaggers.length) return said.disputed(flaggers.map(({ detector }) => detector.name));
  return normal === undefined && kind.isDigits ? said.letter : said.spoil;
}

/** A lesson gives its own instructions. @param {Screen} screen */
export function renderSuggestion(screen) {
  const { shows, locks, settings } = screen.session;
  if (!shows("detectors") || locks("drawing") || settings.taught) return nothing;
  return html`<p class="suggestion"><b>${text.suggestions.title}</b> ${suggest(screen)}</p>`;
}
