/** The RBF one-class SVM and SVDD: each support vector's vote, stacked against the threshold. */

import { html } from "lit";
import { chart } from "../../../plots/chart.js";
import { boxes, lines } from "../../../plots/marks.js";
import { text } from "../../../text.js";
import { brief } from "../../../text/format.js";
import { colourOf } from "../../../theme.js";
import { plot, tiles } from "./parts.js";

const stack = chart(
  (
    /** @type {Pick<import("./parts.js").Shown<"votes">, "account" | "detector"> & { step: number }} */ {
      account,
      detector,
      step,
    },
    palette,
  ) => {
    const { votes, total, needed } = account;
    const words = text.how.votes;
    const listed = votes.at(-1)?.running ?? 0;
    return {
      across: { domain: [0, 1.08 * Math.max(total, needed) || 1], label: words.axis },
      up: { domain: [0, 1], ticks: [] },
      frame: "axes",
      margin: { left: 14 },
      marks: [
        boxes(
          votes.slice(0, step).map(({ vote, running }) => [running - vote, 0.2, running, 0.8]),
          { fill: colourOf(palette, detector), stroke: palette.surface, name: words.listed },
        ),
        boxes(step > votes.length ? [[listed, 0.2, total, 0.8]] : [], {
          fill: palette.edge,
          alpha: 0.6,
          name: words.rest,
        }),
        lines(
          [
            [
              [needed, 0],
              [needed, 1],
            ],
          ],
          { stroke: palette.odd, width: 2, dash: [4, 3], name: words.needed },
        ),
      ],
    };
  },
);

/** @param {import("./parts.js").Shown<"votes">} shown @returns {import("./parts.js").Figure} */
export function votes({ account, pictures, detector, normalName }) {
  const words = text.how.votes;
  const sum = (/** @type {number} */ at) => [
    `${brief(account.votes[at].weight)} ×`,
    brief(account.votes[at].likeness),
  ];
  return {
    last: account.votes.length + 1,
    say: (step) => words.say(step, account, normalName),
    show: (step) =>
      html`${tiles(pictures, sum, step || pictures.length)}
      ${plot(stack, { account, detector, step }, words.plot)}`,
  };
}
