/** The figures that a lesson's step can show by themselves, besides the pad. */

import { html, nothing } from "lit";
import { badge } from "../../controls/fields.js";
import { rocFigure, screeFigure } from "../../plots/lines.js";
import { text } from "../../text.js";
import { renderFlagged } from "./galleries.js";
import { renderHow } from "./how/panel.js";
import { renderSample } from "./intro.js";
import { thresholdPlot } from "./threshold.js";
import { renderOpinions } from "./verdict.js";
import { renderNearest } from "./why.js";

/** @import { Screen } from "./screen.js" */

/** @param {unknown} content */
const card = (content) => html`<section class="card stack grows">${content}</section>`;

/** @type {Record<string, ((screen: Screen) => unknown) | undefined>} The other names choose among the pieces of `how`. */
const FIGURES = {
  sample: renderSample,
  flagged: renderFlagged,
  opinions: (screen) => renderOpinions(screen),
  nearest: (screen) => html`<section class="card stack">${renderNearest(screen)}</section>`,
  how: (screen) => renderHow(screen, screen.session.settings.how ?? ""),
  scores: (screen) =>
    screen.verdicts?.ready.map((one) =>
      card(
        html`<div class="row spread">
            <h3>${badge(one.detector)}</h3>
            <small
              >${one.report.auc === undefined ? nothing : text.cards.auc(one.report.auc)}</small
            >
          </div>
          ${thresholdPlot(screen, one)}`,
      ),
    ),
  roc({ verdicts, normalName }) {
    const curves = verdicts?.ready.map(({ detector, report }) => ({ detector, ...report })) ?? [];
    return card(rocFigure(curves, normalName));
  },
  scree: ({ details }) =>
    card(
      details?.spectrum?.value &&
        screeFigure(details.spectrum.value, details.spectrum.value.ratio.length),
    ),
};

/** @param {Screen} screen @param {string[]} names */
export const renderFigures = (screen, names) =>
  names.flatMap((name) => FIGURES[name]?.(screen) ?? []);
