/** The detectors whose score is a formula of the image's numbers. */

import { max } from "d3-array";
import { html } from "lit";
import { PIXELS } from "../../../../js/image.js";
import { text } from "../../../text.js";
import { named, plot, sequence } from "./parts.js";

/** @import { Figure, Shown } from "./parts.js" */

/** From the eighth worst number to the worst, which is the score. @param {Shown<"cells">} shown @returns {Figure} */
export function cells({ account, detector, threshold }) {
  const words = text.how.cells;
  const rising = [...account.cells].reverse();
  const last = rising.length - 1;
  return {
    last,
    say: (step) => words.say(rising[step], step === last),
    show: (step) =>
      html`<p class="formula">${words.formula(rising[step])}</p>
        ${plot(sequence, { detector, across: words.across, up: "", series: [{ values: rising.slice(0, step + 1).map(({ score }) => score), name: words.name }], count: rising.length, limit: [text.how.threshold, threshold] }, text.how.barsOf(words.name))}`,
  };
}

/** @param {Shown<"terms">} shown @returns {Figure} */
export function terms({ account, detector, input, score }) {
  const words = text.how.terms;
  const largest = max(account.terms, Math.abs) || 1;
  const isImage = account.terms.length === PIXELS;
  return {
    last: 1,
    say: (step) => `${words.each(account.terms.length)} ${step ? words.sum(account, score) : ""}`,
    show: () =>
      isImage
        ? html`<div class="pictures">
            ${named({ ink: input }, text.how.yours)}
            ${named({ tint: account.terms.map((term) => term / largest) }, words.name)}
          </div>`
        : plot(
            sequence,
            {
              detector,
              across: words.across,
              up: "",
              series: [{ values: account.terms, name: words.name }],
            },
            text.how.barsOf(words.name),
          ),
  };
}

/** @returns {Figure} */
export const whole = () => ({ last: 0, say: () => text.how.whole, show: () => "" });
