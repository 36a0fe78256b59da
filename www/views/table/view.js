/** The Table view: which rows of the visitor's own file are odd, and why. */

import { html, nothing } from "lit";
import { checkbox, disclosure, problem, select, toggled } from "../../controls/fields.js";
import {
  detectorPicker,
  parameterFields,
  parametersOf,
  settingSwitch,
  settingsButton,
  workspace,
} from "../../controls/settings.js";
import { DETECTORS, ownOptions, plainDetectors } from "../../detectors.js";
import { define } from "../../part.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { latestOf } from "../../work.js";
import { View, outdatedIf } from "../view.js";
import { askTable, requestAnalysis, requestComparison, verdictsOf } from "./analysis.js";
import { rankingsOf, renderComparison, requestAccuracy } from "./comparison.js";
import { notebookOf, scoredRows } from "./export.js";
import "./findings.js";
import "./grid.js";
import { renderHeadline } from "./headline.js";
import { decimalChoices } from "./intake.js";
import { renderOverview } from "./overview.js";
import { renderNotes, renderReading } from "./reading.js";
import "../../export/saver.js";
import { selectionOf } from "./selection.js";
import { choicesFor, openExample, openSource, readSource } from "./source.js";

/**
 * @import { Analysis, Comparison, Verdicts } from "./analysis.js"
 * @import { Labels } from "./reading.js"
 * @import { Source, TableFile } from "./source.js"
 */

const USUAL = ["iforest", "mahalanobis", "lof"];

export class TableView extends View {
  get #intake() {
    return /** @type {import("./intake.js").Intake | null} */ (this.querySelector("misfit-intake"));
  }

  /** @param {File[]} files */
  async takeFiles(files) {
    await this.updateComplete;
    this.#intake?.takeFiles(files);
  }

  connectedCallback() {
    super.connectedCallback();
    markReady();
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    super.updated(changed);
    const intake = this.#intake;
    if (intake?.openedAt === undefined || !this.querySelector(".answer:not(.outdated)")) return;
    measure("misfit:table", intake.openedAt);
    intake.openedAt = undefined;
  }

  /** Naming a detector in a link opens the comparison too. */
  get #isComparing() {
    const { settings, isOpen } = this.session;
    return isOpen("comparison") || Boolean(settings.detectors ?? settings.rankBy);
  }

  /** @param {boolean} on */
  #setComparing(on) {
    const { settings, change, isLocked } = this.session;
    const open = toggled(settings.open, "comparison", on);
    change(
      on || isLocked("detectors") ? { open } : { open, rankBy: undefined, detectors: undefined },
    );
  }

  get #compared() {
    const { settings } = this.session;
    const chosen = plainDetectors(settings, USUAL);
    const ranker = DETECTORS.find(({ id }) => id === settings.rankBy);
    return ranker && !settings.detectors && !chosen.includes(ranker.id)
      ? [...chosen, ranker.id]
      : chosen;
  }

  /** @param {Source} source */
  #requestTable(source) {
    const choices = choicesFor(source, this.session.settings);
    return this.work.follow("table", [source.key, choices], ({ signal }) =>
      readSource(this.app.owner, source, choices, signal),
    );
  }

  get #comparedOptions() {
    const { settings } = this.session;
    const scale = settings.standardize ? /** @type {const} */ ("standard") : undefined;
    return this.#compared.map((id) => ({
      ...ownOptions(id, settings),
      missing: /** @type {const} */ ("median"),
      scale,
    }));
  }

  /** @param {Analysis} analysis */
  #requestComparison(analysis) {
    const { value, partial } = requestComparison(this.work, analysis, this.#comparedOptions);
    return value ?? partial;
  }

  /** @param {Analysis} analysis */
  #requestLabels({ table, label }) {
    if (label === undefined) return undefined;
    const { anomaly } = this.session.settings;
    return this.work.get("labels", [table.key, label, anomaly], ({ signal }) =>
      askTable(table, "tableLabels", { label, anomaly }, signal),
    );
  }

  /** @param {Analysis} analysis @param {Verdicts} verdicts @param {import("../../work.js").Result<Labels>} [labels] */
  #renderAccuracy({ table, label }, verdicts, labels) {
    if (labels?.status !== "done") return nothing;
    const words = text.table;
    const accuracy = labels.value && requestAccuracy(this.work, "shown", labels.value, verdicts);
    if (!labels.value) return html`<p class="hint">${words.unusableLabels}</p>`;
    return (
      accuracy &&
      html`<p class="hint">
        ${words.againstLabels(table.columns[Number(label)].name, labels.value.mark, accuracy)}
      </p>`
    );
  }

  /** The results, and the parts that open below them. @param {Analysis} analysis @param {boolean} isOutdated */
  #results(analysis, isOutdated) {
    const { session, work } = this;
    const { settings } = session;
    const comparison = this.#isComparing ? this.#requestComparison(analysis) : undefined;
    const rankings = rankingsOf(analysis, comparison);
    const by = rankings.find(({ id }) => id === settings.rankBy) ?? rankings[0];
    const verdicts = verdictsOf(by.ranking, settings.flagged);
    const labels = this.#requestLabels(analysis);
    const exports = [
      [text.export.workbook, () => scoredRows("xlsx", analysis, verdicts, comparison)],
      [text.export.rows, () => scoredRows("csv", analysis, verdicts, comparison)],
      notebookOf(analysis, this.#comparedOptions),
    ];
    const open = analysis.table.lines.indexOf(settings.line ?? -1);
    const answer = html`<div class="answer ${outdatedIf(isOutdated)}">
      <section class="card stack" ?hidden=${!session.pictures("rows")}>
        ${renderHeadline(session, verdicts, by.id && by.name)}
        <misfit-findings
          class="stack"
          .session=${session}
          .analysis=${analysis}
          .verdicts=${verdicts}
        ></misfit-findings>
      </section>
      <div class="stack" ?hidden=${!session.pictures("plot")}>
        <div class="card overview">${renderOverview(work, analysis, verdicts, open)}</div>
        ${this.#renderAccuracy(analysis, verdicts, labels)} ${renderNotes(analysis)}
        ${session.shows("export") ? html`<misfit-saver class="stack" .offers=${exports} .subject=${verdicts}></misfit-saver>` : nothing}
      </div>
    </div>`;
    const comparing = {
      ...session,
      isOpen: () => this.#isComparing,
      setOpen: () => this.#setComparing(!this.#isComparing),
    };
    const deeper = html`<div class=${outdatedIf(isOutdated)}>
      ${disclosure(session, "rows", () => html`<misfit-grid class="stack" .session=${session} .analysis=${analysis} .verdicts=${verdicts} .comparison=${comparison}></misfit-grid>`)}
      ${disclosure(comparing, "comparison", () => renderComparison(session, work, analysis, comparison, labels?.value))}
    </div>`;
    return { answer, deeper, comparison, labels: labels?.value };
  }

  /** @param {Comparison} [comparison] */
  #renderKnobs(comparison) {
    const { session } = this;
    const chosen = this.#isComparing ? this.#compared : [];
    const used = (/** @type {string} */ id) =>
      comparison?.results.find(({ detector }) => detector.id === id)?.report.options;
    return [
      checkbox(text.parts.comparison.title, this.#isComparing, (on) => this.#setComparing(on)),
      chosen.length
        ? [detectorPicker(session, DETECTORS, chosen), settingSwitch(session, "standardize")]
        : nothing,
      parameterFields(session, parametersOf(session, chosen, { used })),
    ];
  }

  /** @param {TableFile} table */
  #renderFile({ name, sheets, sheet }) {
    const { settings, change } = this.session;
    const options = sheets.map((title, index) => /** @type {[number, string]} */ ([index, title]));
    return html`<b class="file-name">${name}</b>
      ${sheets.length > 1 ? select(text.table.sheet, options, settings.sheet ?? sheets.indexOf(String(sheet)), (index) => change({ sheet: index })) : nothing}`;
  }

  /** Ways out of a choice that leaves nothing to read. @param {unknown} error */
  #renderRefusal(error) {
    const { change } = this.session;
    const guessAgain = () =>
      change({ sheet: undefined, header: undefined, leaveOut: [], keep: [] });
    return problem(text.table.refusedChoice(/** @type {Error} */ (error)), [
      decimalChoices(/** @type {{ code?: string }} */ (error), (decimal) => change({ decimal })),
      html`<button @click=${guessAgain}>${text.table.guessAgain}</button>`,
    ]);
  }

  render() {
    const { session, work } = this;
    const { settings } = session;
    const { owner } = this.app;
    const carried = settings.taught?.view === "table" ? settings.taught.table : undefined;
    const given = carried
      ? work.get("carried", carried, ({ signal }) =>
          openSource(owner, new File([carried], settings.taught?.lesson.title ?? ""), signal),
        )
      : settings.example && work.get("example", null, ({ signal }) => openExample(owner, signal));
    const source = given ? given.value : settings.file;
    const reading = source && this.#requestTable(source);
    const table = latestOf(reading);
    const selection = table && selectionOf(table, settings);
    const ranking = selection?.numeric.length
      ? requestAnalysis(work, owner, selection, settings.seed)
      : undefined;
    const analysis = latestOf(ranking);
    const results = analysis && this.#results(analysis, !reading?.value || !ranking?.value);
    const shown = table ?? source?.guessed;
    const activity = {
      label: results?.comparison?.atWork ?? text.table.reading,
      atOnce: Boolean(results?.comparison?.atWork) || !results,
      resume: text.table.resume,
    };
    if (session.figures)
      return html`${this.renderErrors()}
        <div class="step">
          <div class="step-figures">${results?.answer} ${this.renderActivity(activity)}</div>
        </div>`;
    const isRefused = reading?.status === "failed" && "code" in Object(reading.error);
    const lead = html`
      <div class=${source ? "toolbar table-bar" : "stack"}>
        <div class="row" ?hidden=${!shown}>${shown && this.#renderFile(shown)}</div>
        <misfit-intake .session=${session} .hasTable=${Boolean(source)}></misfit-intake>
        <div class="row">${this.renderActivity(activity)} ${source && settingsButton(session)}</div>
      </div>
      ${isRefused ? this.#renderRefusal(reading.error) : this.renderErrors()}
      ${selection && !ranking ? problem(text.table.noColumns) : nothing} ${results?.answer}
    `;
    const readingPart = selection && !ranking ? { ...session, isOpen: () => true } : session;
    const deeper =
      shown &&
      html`${disclosure(readingPart, "reading", () => renderReading(session, shown, results?.labels))}
      ${results?.deeper}`;
    return workspace(session, {
      lead,
      settings: () => this.#renderKnobs(results?.comparison),
      deeper,
    });
  }
}

define("misfit-table", TableView);
