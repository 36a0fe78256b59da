/** PCA: the mean image, then one pattern at a time. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { PIXELS } from "../../../../js/image.js";
import { inputOf } from "../../../controls/fields.js";
import { text } from "../../../text.js";
import { named, plot, sequence } from "./parts.js";

/** @param {import("./parts.js").Shown<"rebuilding">} shown */
function renderWalk({ account, session: { settings, change } }) {
  const words = text.how.rebuilding;
  const slider = (/** @type {number} */ value, /** @type {number} */ at) => {
    const slide = (/** @type {Event} */ event) =>
      change(
        {
          walk: settings.walk.map((old, index) =>
            index === at ? Number(inputOf(event).value) : old,
          ),
        },
        { midGesture: event.type === "input" },
      );
    return html`<label class="inline"
      ><span>${words.pattern(at + 1)}</span
      ><input
        type="range"
        min="-3"
        max="3"
        step="0.1"
        .value=${live(String(value))}
        @input=${slide}
        @change=${slide}
    /></label>`;
  };
  return html`<div class="walk">
    <div class="pictures">${named({ ink: account.walked, full: 1 }, words.walked)}</div>
    <div class="stack tight">
      <small>${words.walk}</small>${settings.walk.slice(0, account.errors.length - 1).map(slider)}
    </div>
  </div>`;
}

/** @param {import("./parts.js").Shown<"rebuilding">} shown @returns {import("./parts.js").Figure} */
export function rebuilding(shown) {
  const { account, input, detector, threshold, normalName } = shown;
  const { errors, before, pattern, weight, rebuilt, residual } = account;
  const words = text.how.rebuilding;
  const pictured = shown.session.pictures;
  const isImage = rebuilt.length === PIXELS;
  const pictures = (/** @type {number} */ step) =>
    html`<div class="pictures five">
      ${named({ ink: before, full: 1 }, step > 1 ? words.soFar : words.mean)}
      ${named({ tint: step ? pattern : undefined }, step ? words.added(weight, step) : words.none)}
      ${named({ ink: rebuilt, full: 1 }, words.rebuilt)} ${named({ ink: input }, text.how.yours)}
      ${named({ tint: residual }, words.residual)}
    </div>`;
  return {
    last: errors.length - 1,
    say: (step) => words.say(step, errors, normalName),
    show: (step) =>
      html`${!pictured("rebuilt") ? nothing : isImage ? pictures(step) : html`<small>${words.notPictures}</small>`}
      ${!pictured("errors") ? nothing : plot(sequence, { detector, across: words.patterns, up: words.error, series: [{ values: errors, name: words.error }], isLine: true, at: step, limit: [text.how.threshold, threshold] }, words.plot)}
      ${isImage && pictured("walk") ? renderWalk(shown) : nothing}`,
  };
}
