/** An autoencoder trains in view, beside PCA. */

import { max, min } from "d3-array";
import { html, nothing } from "lit";
import { stepper } from "../../../controls/stepper.js";
import { detector } from "../../../detectors.js";
import { chart } from "../../../plots/chart.js";
import { histogram } from "../../../plots/histogram.js";
import { image } from "../../../plots/image.js";
import { lines, symbols } from "../../../plots/marks.js";
import { text } from "../../../text.js";
import { colourOf } from "../../../theme.js";
import { outdatedIf, renderPending } from "../../view.js";
import { colourClass } from "../verdict.js";
import { renderCodePlane } from "./code-plane.js";
import { plot, renderKnobs } from "./parts.js";
import { NETWORK, requestTraining } from "./training-request.js";

/** @import { Watched } from "./training-request.js" */

const losses = chart((/** @type {{ reached: Watched["reached"] }} */ { reached }, palette) => {
  const words = text.how.training;
  const all = reached.losses.flat();
  const styles = [
    { stroke: colourOf(palette, detector(NETWORK)), name: words.trained },
    { stroke: palette.ink, dash: [4, 3], name: words.heldOut },
  ];
  return {
    across: {
      domain: [0, reached.epochs],
      label: words.epoch,
      format: (tick) => (Number.isInteger(tick) ? String(tick) : ""),
    },
    up: {
      domain: [Math.min(0.9 * (min(all) ?? 0), 0.5 * all[0]), 1.05 * (max(all) ?? 1)],
      label: words.loss,
    },
    frame: "axes",
    marks: styles.flatMap((style, kind) => {
      const points = reached.losses.map((both, epoch) => [epoch, both[kind]]);
      return [
        lines([points], { ...style, width: 2 }),
        symbols("circle", points.slice(-1), 3, { fill: style.stroke }),
      ];
    }),
  };
});

/** @param {Watched} watched */
function renderRebuilt({ reached, own, examples, image: drawing }) {
  const { rows, example } = text.how.training;
  const judged = [own, ...reached.examples];
  const pictures = [
    [drawing, ...examples].map((ink) => ({ ink })),
    judged.map((one) => ({ ink: one?.rebuilt, full: 1 })),
    judged.map((one) => ({ ink: one?.byPca, full: 1 })),
  ];
  const row = (/** @type {string} */ name, /** @type {number} */ at) =>
    html`<small aria-hidden="true">${name}</small>
      ${pictures[at].map((picture, column) => image(picture, `${name}: ${column ? example(column) : text.how.yours}`))}`;
  return html`<div class="rebuilt" .style=${`--count:${judged.length}`}>${rows.map(row)}</div>`;
}

/** @param {import("../screen.js").Screen} screen */
export function renderTraining(screen) {
  const { session, desk, verdicts, normalName, isPenDown } = screen;
  const { pictures } = session;
  const words = text.how.training;
  const { result, watched, isBehind } =
    (desk && requestTraining(desk, verdicts?.judged?.input)) ?? {};
  const knobs = renderKnobs(session, NETWORK);
  const layOut = (/** @type {unknown} */ figure) =>
    html`${figure}${knobs}<small>${words.caption}</small>`;
  if (!watched)
    return layOut(
      html`<div class="placeholder tall">
        ${renderPending(result ?? screen.loading, text.cards.training)}
      </div>`,
    );
  const { reached, own } = watched;
  const { report, epoch, epochs, code } = reached;
  const verdict = own && { ...own.verdict, flagged: own.verdict.score > report.threshold };
  const scores = {
    report,
    detector: detector(NETWORK),
    threshold: report.threshold,
    normalName,
    mark: verdict?.score,
  };
  const canSqueeze = code !== 2 && !session.figures && session.allows({ code: 2 });
  return layOut(
    html`<div class="row controls">
        ${stepper(session, "howStep", epochs, { label: words.epoch, reached: epoch })}
        <button aria-disabled=${epoch === 0} @click=${() => session.change({ howStep: 0 })}>
          ${words.restart}
        </button>
      </div>
      <div class="stack ${outdatedIf(verdicts?.isOutdated)}">
        <p class="said" aria-live=${isPenDown || isBehind ? "off" : "polite"}>
          ${words.say(reached, normalName)}
          ${verdict && pictures("pad") ? html`<b class=${colourClass(verdict)}>${words.verdict(verdict, normalName)}</b>` : nothing}
        </p>
        ${code === 2 && pictures("code") ? renderCodePlane(screen, watched) : nothing}
        ${pictures("rebuilt") ? renderRebuilt(watched) : nothing}
        <div class="panels" ?hidden=${!pictures("loss")}>
          ${plot(losses, { reached }, words.lossPlot, "")}
          ${session.figures ? nothing : plot(histogram, scores, words.scoresPlot, "")}
        </div>
        <p ?hidden=${!pictures("rebuilt")}>
          ${words.beside(reached)}
          ${canSqueeze ? html`<button class="link" @click=${() => session.change({ code: 2 })}>${words.squeeze}</button>` : nothing}
        </p>
      </div>`,
  );
}
