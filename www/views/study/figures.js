/** The paper's six figures, and the sensitivity test that it only describes. */

import { html, nothing } from "lit";
import { badge } from "../../controls/fields.js";
import { onlyMovesThreshold } from "../../detectors.js";
import { histogram } from "../../plots/histogram.js";
import { gallery, image, withScores } from "../../plots/image.js";
import { screeFigure, shareCurves } from "../../plots/lines.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { brief, percent } from "../../text/format.js";
import { renderPending } from "../view.js";

/**
 * @import { Options, Task } from "../../../pkg/misfit.js"
 * @import { StudyRun } from "./run.js"
 */

/** @param {string} title @param {string} place Where the paper has it. */
export const paperHeading = (title, place) =>
  html`<h2>${title} <small>${text.study.inPaper(place)}</small></h2>`;

/** The steps with the values that they took in one task. @param {StudyRun} run @param {Options} options @param {number} index */
function workflow({ detectors, pcaOnAll }, options, index) {
  const { features, pca, scale, seed } = options;
  const settings = detectors[index].parameters
    .filter((parameter) => !onlyMovesThreshold(parameter))
    .flatMap(({ name, label }) => {
      const value = options[/** @type {keyof Options} */ (name)];
      return value === undefined
        ? []
        : `${label} ${typeof value === "number" ? brief(value) : value}`;
    });
  const words = text.figures.steps;
  const steps = [
    features && words[features],
    pca && words.pca(pca, pcaOnAll),
    scale && words[scale],
  ];
  return html`<ol class="flow">
    ${steps.filter(Boolean).map((step) => html`<li>${step}</li>`)}
    <li>
      <b>${badge(detectors[index])}</b>
      ${[...settings, ...(seed === undefined ? [] : [`${text.settings.seed} ${seed}`])].join(", ")}
    </li>
  </ol>`;
}

/** @param {StudyRun} run @param {Task} task */
export function renderFigures(run, task) {
  const { figures, images } = run;
  const words = text.figures;
  const names = run.kind.words;
  const spectrum = figures?.spectrum?.value;
  const onAll = run.detectors.map((detector) => {
    const report = figures?.onAll.get(detector.id)?.value?.report;
    if (!report) return nothing;
    const flagged = report.order.filter((row) => report.scores[row] > report.threshold);
    const caption = words.histogramCaption(detector.name, names.all, flagged.length);
    const data = { report, detector, threshold: report.threshold, normalName: names.all };
    return html`<section class="card stack">
      ${paperHeading(words.scores(detector.name), words.places.scores)}
      ${figure(histogram, data, { name: text.cards.figureName(detector.name), label: caption, caption })}
      ${gallery(images, withScores(flagged, report.scores), names.one)}
    </section>`;
  });
  return html`
    <div class="pair">
      <section class="card stack">
        ${paperHeading(words.scree, words.places.scree)}
        ${spectrum ? screeFigure(spectrum, run.components) : renderPending(figures?.spectrum, text.study.drawing)}
      </section>
      <section class="card stack">
        ${paperHeading(words.workflow, words.places.workflow)}
        ${task.outcomes.map(({ options }, index) => workflow(run, options, index))}
        <p class="hint">${words.workflowCaption(names.many(task.class))}</p>
      </section>
    </div>
    <div class="pair">${onAll}</div>
  `;
}

/** @param {StudyRun} run */
export function renderSensitivity({ figures, detectors, normal, kind }) {
  const words = text.sensitivity;
  const done = detectors.flatMap((detector) => {
    const responses = figures?.sensitivities.get(detector.id)?.value?.responses;
    return responses ? { detector, responses } : [];
  });
  if (done.length === 0)
    return renderPending(figures?.sensitivities.get(detectors[0].id), text.study.drawing);
  const panels = done[0].responses.map(({ distortion, structural, samples, curve }, index) => {
    const curves = done.map(({ detector, responses }) => ({
      detector,
      name: detector.name,
      points: responses[index].curve,
    }));
    const name = words.names[distortion];
    const label = words.label(
      name,
      curves.map((one) => `${one.name} ${percent(one.points.at(-1)?.[1] ?? 0)}`),
    );
    return html`<div class="stack">
      <h3>${name} <small>${structural ? words.structure : words.style}</small></h3>
      <div class="strip">
        ${samples.map((ink, step) => image({ ink }, words.sample(name, curve[step][0])))}
      </div>
      ${figure(shareCurves, { curves, across: words.strength, up: words.flagged }, { name, label, caption: label })}
    </div>`;
  });
  return html`<section class="card stack">
    <p class="hint">${words.caption(kind.words.many(normal))}</p>
    <div class="thirds">${panels}</div>
  </section>`;
}
