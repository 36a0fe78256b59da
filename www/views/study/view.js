/** The Study view: rerun the paper, and test its claims. */

import { html, nothing } from "lit";
import { disclosure, progress, select } from "../../controls/fields.js";
import { stepKnobs } from "../../controls/knobs.js";
import { settingSwitch, settingsButton, workspace } from "../../controls/settings.js";
import { PAPER_PAIR, detector, onlyMovesThreshold } from "../../detectors.js";
import { notebookOffer, takeaway } from "../../export/takeaway.js";
import { PROPERTY, define } from "../../part.js";
import { rocFigure } from "../../plots/lines.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { ImageView, takesStages } from "../images.js";
import { answerSentence, renderAucChart } from "./answer.js";
import { renderClaims } from "./claims.js";
import { paperHeading, renderFigures, renderSensitivity } from "./figures.js";
import { planSearch, renderSearch, requestSearch } from "./grid.js";
import { aucTable, costTable, resultsCsv, testsTable } from "./results.js";
import { requestStudy } from "./run.js";

/**
 * @import { Study } from "../../../pkg/misfit.js"
 * @import { SetState } from "../images.js"
 * @import { StudyRun } from "./run.js"
 */

/** Test images a class. */
const FEW_TO_TEST = 20;

export class StudyView extends ImageView {
  static properties = { wasCancelled: PROPERTY };
  /** @type {StudyRun | undefined} */
  #run;
  /** @type {number | undefined} */
  #measuredStart;

  constructor() {
    super();
    this.wasCancelled = false;
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    super.updated(changed);
    const startedAt = this.#run?.table.value?.startedAt;
    if (startedAt !== undefined && startedAt !== this.#measuredStart)
      measure("misfit:study", startedAt);
    this.#measuredStart = startedAt;
  }

  #start() {
    this.wasCancelled = false;
    this.work.forget("study/");
    this.work.resume();
    this.session.change({ run: true });
  }

  /** A finished table stays. */
  #cancel() {
    this.wasCancelled = true;
    if (this.#run?.study) this.work.stop("study/");
    else this.session.change({ run: false });
  }

  /** @param {SetState} set @param {number} normal */
  #renderClassPicker({ classes, kind }, normal) {
    const { change, locks } = this.session;
    /** @type {[number, string][]} */
    const options = classes.map((label) => [label, kind.words.one(label)]);
    return select(
      text.study.normalClass,
      options,
      normal,
      (chosen) => change({ normal: chosen }),
      locks("normal"),
    );
  }

  /** @param {SetState} set @param {boolean} isWanted @param {StudyRun} [run] */
  #renderControls(set, isWanted, run) {
    const { loading } = set;
    const words = text.study;
    const parts = run?.figures && [
      run.figures.spectrum,
      ...run.figures.sensitivities.values(),
      ...run.figures.onAll.values(),
    ];
    const awaited = isWanted ? [loading, run?.table, ...(parts ?? [])] : [];
    const isBusy = awaited.some((result) => result?.status === "running");
    const share = parts
      ? parts.filter((part) => part?.value).length / parts.length
      : run?.table.progress;
    const done = run?.table.value && words.done(run.table.value.elapsedMs);
    return html`<div class="row">
      <button class=${run ? "" : "primary"} @click=${this.#start}>${words.run}</button>
      ${this.renderDataControl(set)}${settingsButton(this.session)}
      ${isBusy ? html`<button @click=${this.#cancel}>${text.cancel}</button>${progress(parts ? words.drawing : words.running, share)}` : nothing}
      <small role="status">${done ?? (this.wasCancelled && !run ? text.stopped : "")}</small>
      ${isBusy || !parts?.some((part) => part?.status === "stopped") ? nothing : html`<button @click=${() => this.work.resume()}>${words.finishFigures}</button>`}
      ${set.images || isWanted ? nothing : this.renderActivity()}
    </div>`;
  }

  /** @param {SetState} set @param {boolean} isWanted @param {StudyRun} [run] */
  #renderLead(set, isWanted, run) {
    const words = text.study;
    const study = run?.study;
    return html`${this.renderDataStatus(set)}
      <div class="findings">
        <div class="stack">
          <h2 class=${study ? "question" : "purpose"}>${words.title}</h2>
          ${study && html`<p class="purpose">${answerSentence(run, study)}</p>`}
          ${study && run.images.labels.length < FEW_TO_TEST * study.classes.length ? html`<p class="notice">${words.fewTested(run.images.labels.length)}</p>` : nothing}
          ${run?.pcaOnAll ? html`<p class="notice">${words.sawAnomalies}</p>` : nothing}
          <p class="prose">${words.introduction}</p>
          <cite class="prose">${words.source}</cite>
          ${this.#renderControls(set, isWanted, run)}
        </div>
        ${run && run.table.status !== "failed" ? html`<div class="card">${renderAucChart(run)}</div>` : nothing}
      </div>
      ${study && this.session.shows("claims") ? renderClaims(run, study) : nothing}`;
  }

  /** @param {StudyRun} run @param {Study} study */
  #renderTable(run, study) {
    const { images } = run;
    const { settings, change } = this.session;
    const words = text.study;
    const { contests } = study;
    const contest =
      contests.find(({ detectors }) => detectors.join() === settings.compare?.join()) ??
      contests.at(0);
    const names = (/** @type {string[]} */ ids) => ids.map((id) => detector(id).name);
    /** @type {[typeof contest, string][]} */
    const pairs = contests.map((one) => [one, words.against(names(one.detectors))]);
    return html`<section class="card stack">
      <div class="row spread">
        ${paperHeading(words.aucTable, words.aucTablePlace)}
        ${pairs.length > 1 ? select(words.compare, pairs, contest, (one) => change({ compare: one?.detectors })) : nothing}
      </div>
      ${aucTable(run, study, contest)}
      <p class="hint">
        ${words.aucCaption(images.trainCount, images.labels.length)}
        ${contest && words.testCaption(names(contest.detectors), contest.wins)}
      </p>
    </section>`;
  }

  /** @param {StudyRun} run @param {Study} study @param {unknown} classPicker */
  #renderResults(run, study, classPicker) {
    const { session } = this;
    const task = study.tasks.find((one) => one.class === run.normal) ?? study.tasks[0];
    const curves = task.outcomes.map((outcome, index) => ({
      ...outcome,
      detector: run.detectors[index],
    }));
    const tasks = () =>
      html`${this.#renderTable(run, study)}
        <div class="pair">
          <section class="card stack">
            <div class="row spread">
              <h2>${text.plots.roc}</h2>
              ${classPicker}
            </div>
            ${rocFigure(curves, run.kind.words.many(task.class))}
          </section>
          <section class="card stack">
            <h2>${text.study.costTable}</h2>
            ${costTable(run, study)}
            <p class="hint">${text.study.costCaption}</p>
          </section>
        </div>`;
    return [
      disclosure(session, "tasks", tasks),
      session.shows("figures")
        ? disclosure(session, "figures", () => renderFigures(run, task))
        : nothing,
      session.shows("sensitivity")
        ? disclosure(session, "sensitivity", () => [classPicker, renderSensitivity(run)])
        : nothing,
    ];
  }

  /** @param {StudyRun} run @param {Study} study */
  #renderExport(run, study) {
    return takeaway(this.session, [
      [
        text.export.results,
        async () => ({ blob: await resultsCsv(run, study), name: "misfit-study.csv" }),
      ],
      notebookOffer("study", ({ studyNotebook }) => studyNotebook(run, study)),
    ]);
  }

  /** @param {SetState} set @param {StudyRun} [run] */
  #renderStep(set, run) {
    const { pictures } = this.session;
    const study = run?.study;
    return html`${this.renderDataStatus(set)}
      <div class="step">
        <div class="step-figures">
          ${run && pictures("chart") ? html`<div class="card stack grows">${renderAucChart(run)}</div>` : nothing}
          ${run && study?.contests.length && pictures("tests") ? html`<div class="card">${testsTable(run, study)}</div>` : nothing}
          ${study && pictures("claims") ? renderClaims(run, study) : nothing}
          ${stepKnobs(this.session, run?.ids ?? [])}
          ${this.renderActivity({ label: text.study.running })}
        </div>
      </div>`;
  }

  /** Thresholds and held-out images reach only the figures. @param {string[]} ids */
  #renderSettings(ids) {
    const { shows } = this.session;
    const hasThresholds = shows("claims") || shows("sensitivity") || shows("figures");
    const offers = (/** @type {import("../../detectors.js").Parameter} */ parameter) =>
      hasThresholds || !onlyMovesThreshold(parameter);
    const protocol =
      takesStages(ids) && this.session.settings.reduce
        ? settingSwitch(this.session, "pcaOnAll")
        : nothing;
    return this.renderImageSettings(ids, { protocol, offers });
  }

  render() {
    const { session, work } = this;
    const { settings, shows } = session;
    const set = this.imageSet({ isStudied: true });
    const { images, kind } = set;
    if (images) markReady();
    const ids = settings.detectors ?? PAPER_PAIR;
    const normal = set.normal ?? set.classes[0];
    const isWanted = Boolean(session.figures) || (settings.run ?? Boolean(kind.isQuick));
    const bench = images && { work, owner: this.app.owner, session, images, kind, ids, normal };
    const run = (this.#run = bench && isWanted ? requestStudy(bench) : undefined);
    if (session.figures) return this.#renderStep(set, run);
    const plan = shows("grid") ? planSearch(settings, ids) : undefined;
    const search =
      bench && plan && settings.search && session.isOpen("grid")
        ? requestSearch(bench, plan)
        : undefined;
    const classPicker = this.#renderClassPicker(set, normal);
    return workspace(session, {
      lead: this.#renderLead(set, isWanted, run),
      files: this.renderFileChoice(),
      settings: () => this.#renderSettings(ids),
      deeper: [
        run?.study && this.#renderResults(run, run.study, classPicker),
        plan && disclosure(session, "grid", () => renderSearch(session, plan, search, classPicker)),
        run?.study && this.#renderExport(run, run.study),
      ],
    });
  }
}

define("misfit-study", StudyView);
