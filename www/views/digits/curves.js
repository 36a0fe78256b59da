/** The ROC curves, and what PCA keeps. */

import { html, nothing } from "lit";
import { image } from "../../plots/image.js";
import { rocFigure, screeFigure } from "../../plots/lines.js";
import { text } from "../../text.js";

/** @param {import("./screen.js").Screen} screen */
export function renderCurves({ verdicts, details, normalName }) {
  const ranked = verdicts?.ready.filter(({ report }) => report.auc !== undefined) ?? [];
  const spectrum = details?.spectrum?.value;
  const roc = () =>
    html`<section class="card stack">
      <h2>${text.plots.roc}</h2>
      ${rocFigure(
        ranked.map(({ detector, report }) => ({ detector, ...report })),
        normalName,
      )}
    </section>`;
  return html`<div class="pair">
    ${ranked.length ? roc() : nothing}
    ${
      spectrum &&
      html`<section class="card stack">
        <h2>${text.plots.whatPcaKeeps}</h2>
        ${screeFigure(spectrum, spectrum.ratio.length)}
        <div class="strip">
          ${spectrum.images.map((tint, index) => image({ tint }, text.plots.eigenImage(index + 1)))}
        </div>
        <p class="hint">${text.plots.eigenCaption}</p>
      </section>`
    }
  </div>`;
}
