/** Adds what is on the pad to the normal class. */

import { extent } from "d3-array";
import { html, nothing } from "lit";
import {
  MAX_ADDED_TO_A_SET,
  MAX_EXAMPLES,
  areTooMany,
  inkOf,
  readExample,
} from "../../../state/examples.js";
import { text } from "../../../text.js";
import { targetOf } from "./taught-set.js";

/** @import { Screen } from "../screen.js" */

/** Points that are closer than this share of the drawing change no pixel much, and would only lengthen the link. */
const FINEST = 1 / 30;

/** @param {import("../../../state/codecs.js").Drawing} strokes */
function thinned(strokes) {
  const spans = [0, 1].map((axis) => extent(strokes.flat(), (point) => point[axis]));
  const least = FINEST * Math.max(...spans.map(([low = 0, high = 0]) => high - low));
  return strokes.map((points) => {
    let last = points[0];
    return points.filter((point, at) => {
      const isKept =
        at === 0 ||
        at === points.length - 1 ||
        Math.hypot(point[0] - last[0], point[1] - last[1]) >= least;
      if (isKept) last = point;
      return isKept;
    });
  });
}

/** What is on the pad as an example, as a link would give it back. @param {Screen} screen */
function offered({ subject, session, normal, isPenDown }) {
  const { strokes, image, source } = subject;
  if (normal === undefined || isPenDown || !["drawing", "given", "picture"].includes(source))
    return undefined;
  const to = targetOf(session.settings, normal);
  return readExample(to, inkOf({ to, strokes: strokes && thinned(strokes), pixels: image }));
}

/** @param {Screen} screen @param {() => void} onTaught */
export function renderTeachButton(screen, onTaught) {
  const { session, isOwn, words, normal, subject } = screen;
  const { settings, change, shows, isLocked } = session;
  const isWanted =
    isOwn ||
    (shows("normal") &&
      session.pictures("examples") &&
      normal !== undefined &&
      subject.source !== "example");
  if (!isWanted || isLocked("examples") || isLocked("drawing")) return nothing;
  const example = offered(screen);
  const ink = example && inkOf(example);
  const isKnown = settings.examples.findLast((one) => one.to === example?.to && inkOf(one) === ink);
  const examples = example && !isKnown ? [...settings.examples, example] : undefined;
  const isFull = examples && areTooMany(examples);
  const teach = () => {
    if (!examples || isFull) return;
    change(isOwn ? { examples, drawing: [], picture: undefined } : { examples });
    if (!isOwn) onTaught();
  };
  const note = isFull
    ? text.teach.tooMany(MAX_EXAMPLES, MAX_ADDED_TO_A_SET)
    : example?.pixels && text.teach.pictureJoins;
  return html`<div class="teach stack tight">
    <button
      class=${isOwn ? "primary" : ""}
      aria-disabled=${!examples || Boolean(isFull)}
      @click=${teach}
    >
      ${isOwn ? text.teach.add : text.teach.teach(words.a(normal))}
    </button>
    ${note ? html`<small>${note}</small>` : nothing}
  </div>`;
}
