/** What to try next, from what is on the pad and how it fared. */

import { html, nothing } from "lit";
import { LEAD } from "../../detectors.js";
import { text } from "../../text.js";

/** @import { Screen } from "./screen.js" */

/** @param {Screen} screen */
function suggest({ subject, session, verdicts, kind, words, normal, isOwn, shortage }) {
  const said = text.suggestions;
  if (subject.source === "image") return said.judge;
  if (isOwn && subject.isBlank) return text.teach.forge;
  if (subject.isBlank || subject.source === "example")
    return kind.isDigits || !session.shows("galleries") ? said.draw(words.a(normal)) : said.pick;
  const others =
    verdicts?.ready.filter(
      ({ detector, verdict }) => verdict && detector.id !== LEAD && !shortage(detector.id),
    ) ?? [];
  const names = (/** @type {boolean} */ flagged) =>
    others
      .filter(({ verdict }) => verdict?.flagged === flagged)
      .map(({ detector }) => detector.name);
  const speaker = verdicts?.speaker;
  if (speaker?.verdict?.flagged) {
    if (names(false).length)
      return said.fooled(speaker.detector.name, names(false), words.a(normal));
    return said.mend;
  }
  if (names(true).length) return said.disputed(names(true));
  return normal === undefined && kind.isDigits ? said.letter : said.spoil;
}

/** A lesson gives its own instructions. @param {Screen} screen */
export function renderSuggestion(screen) {
  const { shows, locks, settings } = screen.session;
  if (!shows("detectors") || locks("drawing") || settings.taught) return nothing;
  return html`<p class="suggestion"><b>${text.suggestions.title}</b> ${suggest(screen)}</p>`;
}
