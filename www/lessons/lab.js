/** How a lab begins, with an ID, and ends, with a hand-in. */

import { html, nothing } from "lit";
import { copyable, dialog, openBeside } from "../controls/dialog.js";
import { fileButton, inputOf, problem } from "../controls/fields.js";
import { download } from "../export/download.js";
import { PROPERTY, Part, define } from "../part.js";
import { tidyId } from "../state/step.js";
import { store, stored } from "../state/storage.js";
import { course } from "../text/course.js";
import { LONGEST_ID, MAX_HAND_IN_BYTES, readHandIn, writeHandIn } from "./hand-in.js";
import { changeIn, numbersIn, questionsIn } from "./judge.js";
import { hasKey, withKey } from "./key.js";
import { Progress } from "./progress.js";

const words = course.handIn;
/** @param {string} json */
const asFile = (json) => new Blob([json], { type: "application/json" });

/** Retraces the student's steps, since one may discuss the work of an earlier one. @param {import("../state/store.js").Store} appStore @param {Progress} progress */
export function resume(appStore, { lesson, student, kept }) {
  appStore.enrol(student);
  for (const { step } of questionsIn(lesson).filter((one) => one.step < kept.step)) {
    const work = kept.answers[step]?.work;
    if (!work) continue;
    appStore.goToStep(step);
    appStore.change(changeIn({ lesson, step, student }, work));
  }
  appStore.goToStep(kept.step);
}

class Enrolment extends Part {
  static properties = { lab: PROPERTY, error: PROPERTY };

  constructor() {
    super();
    this.lab = /** @type {import("../state/step.js").Lesson} */ ({});
    this.typed = stored("sessionStorage", "student") ?? "";
    /** @type {unknown} */
    this.error = undefined;
  }

  /** @param {string} student @param {import("./progress.js").Kept["answers"]} [answers] */
  #begin(student, answers) {
    if (!tidyId(student)) return void (this.error = words.needsId);
    const progress = new Progress(this.lab, student);
    if (answers) {
      const answered = questionsIn(this.lab).findLast(({ step }) => answers[step]);
      const step = answered?.step ?? progress.kept.step;
      progress.update({ step, answers: { ...progress.kept.answers, ...answers } });
    }
    store("sessionStorage", "student", student);
    resume(this.app.store, progress);
  }

  /** @param {File} file */
  async #resume(file) {
    try {
      const { lab, student, answers } = readHandIn(await file.slice(0, MAX_HAND_IN_BYTES).text());
      if (lab !== this.lab.title) throw new Error(words.faults.otherLab(lab));
      this.#begin(student, answers);
    } catch (error) {
      this.error = words.refused(file.name, /** @type {Error} */ (error).message);
    }
  }

  #renderTeachersPart() {
    const key = withKey(this.lab);
    if (!key || !hasKey(key)) return nothing;
    const save = (/** @type {Event} */ event) =>
      download(
        asFile(JSON.stringify(this.lab, undefined, 2)),
        "lab-for-students.json",
        event.target,
      );
    return html`<div class="notice stack">
      <p>${words.hasKey}</p>
      <div class="row"><button @click=${save}>${words.studentsCopy}</button></div>
    </div>`;
  }

  render() {
    const begin = () => this.#begin(this.typed.trim());
    return html`<p>${words.introduction}</p>
      <label class="stack tight">
        <span>${words.id}</span>
        <input
          maxlength=${LONGEST_ID}
          autocapitalize="off"
          spellcheck="false"
          .value=${this.typed}
          @input=${(/** @type {Event} */ event) => (this.typed = inputOf(event).value)}
          @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && begin()}
        />
      </label>
      <div class="row">
        <button class="primary" @click=${begin}>${words.begin}</button>
        ${fileButton(words.resume, ([file]) => this.#resume(file))}
      </div>
      ${problem(this.error)} ${this.#renderTeachersPart()}`;
  }
}

export class Handing extends Part {
  static properties = { progress: PROPERTY, message: PROPERTY };

  constructor() {
    super();
    /** @type {Progress | undefined} While it is open. */
    this.progress = undefined;
    this.message = "";
  }

  /** @param {Progress} progress @param {EventTarget | null} button */
  async open(progress, button) {
    Object.assign(this, { progress, message: "" });
    await this.updateComplete;
    openBeside(this.querySelector("dialog"), button);
  }

  render() {
    if (!this.progress) return nothing;
    const { lesson, student = "", kept } = this.progress;
    const content = writeHandIn(this.progress);
    const blank = questionsIn(lesson).filter(({ ask, step }) => {
      const { value = "", work } = kept.answers[step] ?? {};
      return ask.kind === "number" ? numbersIn(value).length === 0 : !value.trim() && !work;
    });
    const name = `misfit-${tidyId(student).replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    const body = html`<div class="stack">
      <p>
        ${words.summary(
          student,
          blank.map(({ step }) => step),
        )}
      </p>
      <div class="row">
        <button class="primary" @click=${() => download(asFile(content), name, null)}>
          ${words.download}
        </button>
        <button @click=${() => this.app.store.enrol(undefined)}>${words.otherId}</button>
      </div>
      <small>${words.orCopy}</small>
      ${copyable(words.asText, content, 4, (message) => (this.message = message))}
      <span role="status">${this.message}</span>
    </div>`;
    return dialog(words.title, body, () => (this.progress = undefined), "narrow");
  }
}

define("misfit-enrolment", Enrolment);
define("misfit-handing", Handing);
