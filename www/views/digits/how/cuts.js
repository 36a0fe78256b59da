/** The Isolation Forest: a pile of real images shrinks cut by cut, and then the trees are averaged. */

import { html } from "lit";
import { PIXELS } from "../../../../js/image.js";
import { paintImage } from "../../../plots/image.js";
import { text } from "../../../text.js";
import { plot, sequence } from "./parts.js";

/** The counts of trees at which the average is shown, besides all of them. */
const GATHERED = [3, 10, 30];
const MOST_DRAWN = 256;

/** @type {WeakMap<Uint8Array, { ink: string, canvases: HTMLCanvasElement[] }>} */
const painted = new WeakMap();

/** @type {import("../../../plots/plot.js").Painter<{ pile: Uint8Array, stays: number[], step: number }>} */
function paintPile({ context, width, height, palette }, { pile, stays, step }) {
  if (painted.get(pile)?.ink !== palette.ink) painted.set(pile, { ink: palette.ink, canvases: [] });
  const canvases = painted.get(pile)?.canvases ?? [];
  // Those that the last cut took stay for one step, faintly. The rest grow as they get fewer.
  const rows = [...stays.keys()].filter((row) => stays[row] >= step - 1).slice(0, MOST_DRAWN);
  let down = 1;
  while (down * Math.floor(width / (height / down)) < rows.length) down++;
  const side = Math.min(height / down, 64);
  const across = Math.floor(width / side);
  rows.forEach((row, place) => {
    canvases[row] ??= paintImage(
      document.createElement("canvas"),
      { ink: pile.subarray(row * PIXELS, (row + 1) * PIXELS) },
      palette,
    );
    context.globalAlpha = stays[row] >= step ? 1 : 0.15;
    context.drawImage(
      canvases[row],
      (place % across) * side,
      Math.floor(place / across) * side,
      side,
      side,
    );
  });
}

/** @param {import("./parts.js").Shown<"cuts">} shown @returns {import("./parts.js").Figure} */
export function cuts({ account, pile, detector, session, normalName }) {
  const { cuts: depth, stays, lengths, means, ordinary } = account;
  const words = text.how.cuts;
  const { settings, change } = session;
  const counts = [...GATHERED.filter((count) => count < lengths.length), lengths.length];
  const treesAt = (/** @type {number} */ step) => counts[step - depth - 1];
  const left = (/** @type {number} */ step) => stays.filter((stay) => stay >= step).length;
  const tree = ((settings.tree - 1) % lengths.length) + 1;
  const gathered = (/** @type {number} */ trees) =>
    plot(
      sequence,
      {
        detector,
        across: words.trees,
        up: words.length,
        series: [{ values: lengths.slice(0, trees), name: words.length }],
        count: lengths.length,
        level: [words.mean, means[trees - 1]],
        limit: [words.ordinary, ordinary],
      },
      words.plot,
    );
  return {
    last: depth + counts.length,
    say: (step) =>
      step > depth
        ? words.gather(treesAt(step), account)
        : words.cut(step, tree, left(step), account, normalName),
    show(step) {
      const cut = Math.min(step, depth);
      const caption = words.pile(left(cut), tree);
      return html`${(step <= depth || !session.figures) && pile ? plot(paintPile, { pile, stays, step: cut }, caption) : ""}
        <div class="row" ?hidden=${Boolean(session.figures)}>
          <small>${caption}</small
          ><button
            class="link"
            @click=${() => change({ tree: (tree % lengths.length) + 1, howStep: 0 })}
          >
            ${words.another}
          </button>
        </div>
        ${step > depth ? gathered(treesAt(step)) : ""}`;
    },
  };
}
