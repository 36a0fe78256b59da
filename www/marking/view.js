/** The marking page. Students' work stays in this tab. */

import { sort } from "d3-array";
import { html, nothing } from "lit";
import { fileButton, inputOf, problem, select } from "../controls/fields.js";
import { table } from "../controls/table.js";
import { listAsCsv } from "../export/list.js";
import "../export/saver.js";
import { withKey } from "../lessons/key.js";
import { PROPERTY, define } from "../part.js";
import { store, stored } from "../state/storage.js";
import { course } from "../text/course.js";
import { marking as words } from "../text/marking.js";
import { markReady, measure } from "../timing.js";
import { View } from "../views/view.js";
import { idOf } from "../work.js";
import { renderAnswers } from "./answers.js";
import { gradebook, judgeAll, markedIn } from "./gradebook.js";
import { addToPile, notesOn } from "./pile.js";

/**
 * @import { Lesson } from "../state/step.js"
 * @import { Paper, Pile } from "./pile.js"
 */

/** Rendering a thousand answers at once would stall the page. */
const PAGE = 100;
const marksKey = (/** @type {Lesson} */ lab) => `marks-1:${lab.title}`;

export class MarkingView extends View {
  static properties = { pile: PROPERTY, step: PROPERTY, shown: PROPERTY, error: PROPERTY };
  #reading = Promise.resolve();
  /** @type {Map<string, import("./gradebook.js").ByEye>} */
  #byEye = new Map();

  constructor() {
    super();
    /** @type {Pile} */
    this.pile = { papers: [], damaged: [] };
    /** @type {number | undefined} Absent: the list of students. */
    this.step = undefined;
    this.shown = PAGE;
    /** @type {unknown} */
    this.error = undefined;
  }

  connectedCallback() {
    super.connectedCallback();
    markReady();
  }

  /** @param {File[]} files */
  takeFiles(files) {
    const add = async () =>
      Object.assign(this, { pile: await addToPile(this.pile, files), error: undefined });
    this.#reading = this.#reading.then(add).then(
      () => {},
      (error) => void (this.error = error),
    );
  }

  /** @param {Lesson} lab @returns {import("./gradebook.js").ByEye} */
  #marksByEye(lab) {
    const key = marksKey(lab);
    if (!this.#byEye.has(key))
      this.#byEye.set(key, JSON.parse(stored("localStorage", key) ?? "{}"));
    return this.#byEye.get(key) ?? {};
  }

  /** @param {Lesson} lab @param {string} place @param {number} [mark] */
  #mark(lab, place, mark) {
    store(
      "localStorage",
      marksKey(lab),
      JSON.stringify(Object.assign(this.#marksByEye(lab), { [place]: mark })),
    );
    this.requestUpdate();
  }

  /** @param {Lesson} lab @param {Paper[]} papers */
  #renderMarks(lab, papers) {
    const judged = this.work.get("judged", [idOf(lab), idOf(this.pile)], async (context) => {
      const startedAt = performance.now();
      const judgements = await judgeAll(lab, papers, this.app.owner, context);
      measure("misfit:marking", startedAt);
      return { judgements, notes: notesOn(lab, papers) };
    }).value;
    if (!judged) return this.renderActivity({ label: words.marking, atOnce: true });
    const marks = { judgements: judged.judgements, byEye: this.#marksByEye(lab) };
    const [headings, ...rows] = gradebook(lab, marks, judged.notes);
    const offers = [
      [
        words.export,
        async () => ({ blob: await listAsCsv([headings, ...rows]), name: "misfit-gradebook.csv" }),
      ],
    ];
    const questions = markedIn(lab);
    const question = questions.find(({ step }) => step === this.step);
    /** @type {[number | undefined, string][]} */
    const pages = [
      [undefined, words.everyone],
      ...questions.map(
        ({ ask, step }) => /** @type {[number, string]} */ ([step, words.question(step, ask.kind)]),
      ),
    ];
    const summary = rows
      .slice(0, this.shown)
      .map((row) => [row[0], `${row[1]} / ${row[2]}`, row[3] || "", row.at(-2)]);
    return html`<div class="row spread">
        ${select(words.show, pages, question?.step, (step) => Object.assign(this, { step, shown: PAGE }))}
        <misfit-saver .offers=${offers} .subject=${judged}></misfit-saver>
      </div>
      <p role="status">
        ${words.summary(papers.length, rows.filter((row) => row[3]).length, rows.filter((row) => row.at(-2)).length)}
      </p>
      ${question ? renderAnswers(lab, question, papers.slice(0, this.shown), marks, (place, mark) => this.#mark(lab, place, mark)) : table(words.everyone, words.headings, summary, "compact")}
      ${papers.length > this.shown ? html`<div class="row"><button @click=${() => (this.shown += PAGE)}>${words.more}</button></div>` : nothing}`;
  }

  /** @param {Event} event */
  #paste(event) {
    const box = inputOf(event);
    if (box.value.trim())
      this.takeFiles([new File([box.value], words.pasted(this.pile.papers.length + 1))]);
    box.value = "";
  }

  render() {
    const { taught } = this.session.settings;
    const lab = this.pile.lab ?? (taught?.lesson.lab ? withKey(taught.lesson) : undefined);
    const isOurs = (/** @type {Paper} */ paper) => !lab || paper.lab === lab.title;
    const papers = sort(this.pile.papers.filter(isOurs), ({ student }) => student.toLowerCase());
    const strays = this.pile.papers
      .filter((paper) => !isOurs(paper))
      .map(({ path, lab: title }) => ({ path, reason: course.handIn.faults.otherLab(title) }));
    const damaged = [...this.pile.damaged, ...strays];
    const marks = lab && papers.length ? this.#renderMarks(lab, papers) : nothing;
    const take = (/** @type {File[]} */ files) => this.takeFiles(files);
    return html`<section class="card stack">
      <div class="row spread">
        <h2>${lab ? words.titleOf(lab.title) : course.mark}</h2>
        <button @click=${() => this.session.change({ marking: false })}>${words.close}</button>
      </div>
      <p class="prose">${words.wanted(Boolean(lab), papers.length)}</p>
      <div class="row">
        ${fileButton(words.open, take, { multiple: true })}
        ${fileButton(words.openFolder, take, { multiple: true, folder: true })}
        <textarea
          rows="1"
          aria-label=${words.paste}
          placeholder=${words.paste}
          @change=${this.#paste}
        ></textarea>
        ${this.pile.papers.length || damaged.length ? html`<button @click=${() => (this.pile = { lab: this.pile.lab, papers: [], damaged: [] })}>${words.clear}</button>` : nothing}
      </div>
      ${problem(this.error)} ${this.renderErrors()}
      ${
        damaged.length
          ? html`<div class="notice" role="alert">
              <b>${words.damaged(damaged.length)}</b>
              <ul>
                ${damaged.map(({ path, reason }) => html`<li>${course.handIn.refused(path, reason)}</li>`)}
              </ul>
            </div>`
          : nothing
      }
      ${marks}
    </section>`;
  }
}

define("misfit-marking", MarkingView);
