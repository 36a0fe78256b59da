/** The Study view: rerun the paper, and test its claims. */

import { html, nothing } from "lit";
import { progress, select } from "../../controls/fields.js";
import { settingSwitch } from "../../controls/settings.js";
import { PAPER_PAIR, detector } from "../../detectors.js";
import { download } from "../../export/download.js";
import { studyScript } from "../../export/script.js";
import { define } from "../../part.js";
import { rocFigure } from "../../plots/lines.js";
import { text } from "../../text.js";
import { ImageView, classWords } from "../image-view.js";
import { markReady } from "../view.js";
import { renderClaims } from "./claims.js";
import { renderFigures, renderSensitivity } from "./figures.js";
import { Grid } from "./grid.js";
import { aucTable, costTable, resultsCsv } from "./results.js";
import { StudyRun, protocolKey } from "./run.js";

/** @import { Study } from "../../../pkg/misfit.js" */

export class StudyView extends ImageView {
  /** @type {StudyRun | undefined} */
  #run;
  #grid = new Grid(this);
  #runs = 0;
  /** Whether the button was pressed before the images had loaded. */
  #requested = false;
  #contest = 0;

  get chosen() {
    return this.state.detectors ?? PAPER_PAIR;
  }

  /** The class for the parts that look at one task. */
  get taskClass() {
    return this.normal ?? this.classes[0];
  }

  /** @param {Map<PropertyKey, unknown>} changed */
  willUpdate(changed) {
    super.willUpdate(changed);
    if (this.images) markReady();
    if (!this.#requested || !this.images) return;
    const run = (this.#run = new StudyRun(this.images, this.state, this.chosen, this.taskClass));
    [this.#requested, this.#contest, this.error] = [false, 0, undefined];
    const show = () => (this.requestUpdate(), this.updateComplete);
    this.follow("study", ++this.#runs, (signal) => run.start(this.app.owner, signal, show));
  }

  /** @param {boolean} requested */
  #request(requested) {
    this.#requested = requested;
    this.cancel("study");
    this.requestUpdate();
  }

  renderClassPicker() {
    /** @type {[number, string][]} */
    const options = this.classes.map((label) => [label, this.words.one(label)]);
    return select(
      text.study.normalClass,
      options,
      this.taskClass,
      (normal) => this.change({ normal }),
      this.locks("normal"),
    );
  }

  #renderStart() {
    const [run, words] = [this.#run, text.study];
    const busy = run?.running || (this.#requested && !this.error);
    const share =
      run?.running && !run.study ? run.tasks.length / run.images.classes.length : undefined;
    const stale = run && run.key !== protocolKey(this.setId, this.state, this.chosen);
    const state = stale
      ? words.stale
      : run?.study
        ? words.done(run.elapsedMs)
        : run && !run.running
          ? words.cancelled
          : "";
    return html`<section class="card stack">
      <h2>${words.title}</h2>
      <p>${words.introduction} <cite>${words.source}</cite></p>
      ${
        this.shows("settings")
          ? html`<fieldset
              class="row"
              aria-label=${words.protocol}
              ?disabled=${this.locks("settings")}
            >
              ${settingSwitch(this, "standardize")}${settingSwitch(this, "pcaOnAll")}
            </fieldset>`
          : nothing
      }
      <div class="row">
        <button class="primary" @click=${() => this.#request(true)}>${words.run}</button>
        ${busy ? html`<button @click=${() => this.#request(false)}>${text.cancel}</button>${progress(run?.study ? words.drawing : words.running, share)}` : nothing}
        <span role="status">${state}</span>
      </div>
    </section>`;
  }

  /** @param {StudyRun} run */
  #renderTable(run) {
    const [{ study, images }, words] = [run, text.study];
    const contest = study?.contests[this.#contest];
    const names = (/** @type {string[]} */ ids) => ids.map((id) => detector(id).name);
    /** @type {[number, string][]} */
    const pairs =
      study?.contests.map((one, index) => [index, words.against(names(one.detectors))]) ?? [];
    const compare = (/** @type {number} */ index) => {
      this.#contest = index;
      this.requestUpdate();
    };
    return html`<section class="card stack">
      <div class="row spread">
        <h2>${words.aucTable}</h2>
        ${pairs.length > 1 ? select(words.compare, pairs, this.#contest, compare) : nothing}
      </div>
      ${run.state.pcaOnAll ? html`<p class="notice">${words.sawAnomalies}</p>` : nothing}
      ${aucTable(run, contest)}
      <p class="hint">
        ${words.aucCaption(images.trainCount, images.labels.length)}
        ${contest && words.testCaption(names(contest.detectors), contest.wins)}
      </p>
    </section>`;
  }

  /** @param {StudyRun} run @param {Study} study */
  #renderResults(run, study) {
    const task = study.tasks.find((one) => one.class === this.taskClass) ?? study.tasks[0];
    const curves = task.outcomes.map((outcome, index) => ({
      ...outcome,
      detector: run.detectors[index],
    }));
    return html`
      ${this.shows("claims") ? renderClaims(run, study) : nothing}
      <div class="pair">
        <section class="card stack">
          <div class="row spread">
            <h2>${text.plots.roc}</h2>
            ${this.renderClassPicker()}
          </div>
          ${rocFigure(curves, classWords(run.images.set.id).many(task.class))}
        </section>
        <section class="card stack">
          <h2>${text.study.costTable}</h2>
          ${costTable(run, study)}
          <p class="hint">${text.study.costCaption}</p>
        </section>
      </div>
      ${this.shows("figures") && run.spectrum ? renderFigures(run, task) : nothing}
      ${this.shows("sensitivity") && Object.keys(run.sensitivities).length ? renderSensitivity(run) : nothing}
    `;
  }

  /** @param {StudyRun} run @param {Study} study */
  #renderExport(run, study) {
    const resolved = (/** @type {number} */ index) =>
      study.tasks.map((task) => task.outcomes[index].options);
    const detectors = Object.fromEntries(run.ids.map((id, index) => [id, resolved(index)]));
    const script = () =>
      studyScript({
        setId: run.images.set.id,
        classes: study.classes,
        detectors,
        pcaOnAll: run.state.pcaOnAll,
      });
    return html`<section class="card row">
      <h2>${text.export.title}</h2>
      <button @click=${() => download(resultsCsv(run, study), "misfit-study.csv")}>
        ${text.export.results}
      </button>
      <button @click=${() => download(script(), "misfit_study.py")}>${text.export.script}</button>
    </section>`;
  }

  render() {
    const run = this.#run;
    const { button, panel } = this.settings(this.chosen, nothing);
    return html`
      <div class="toolbar"><div class="row">${this.renderDataControl()}${button}</div></div>
      ${panel} ${this.renderDataStatus()} ${this.#renderStart()} ${run && this.#renderTable(run)}
      ${run?.study && this.#renderResults(run, run.study)}
      ${this.shows("grid") ? this.#grid.render() : nothing}
      ${run?.study && this.shows("export") ? this.#renderExport(run, run.study) : nothing}
    `;
  }
}

define("misfit-study", StudyView);
