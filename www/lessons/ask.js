/** A step's question, and what is said of the answer. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { inputOf, problem } from "../controls/fields.js";
import { PROPERTY, Part, define } from "../part.js";
import { course } from "../text/course.js";
import { LONGEST_TEXT } from "./hand-in.js";
import { changeIn, judge, numbersIn, workIn } from "./judge.js";
import { markdown, phrase } from "./markdown.js";

/**
 * @import { Ask } from "../state/step.js"
 * @import { Answer, Judgement } from "./judge.js"
 */

const words = course.ask;

/** @param {boolean | undefined} isRight @param {string} [why] */
export const feedback = (isRight, why = "") =>
  html`${isRight === undefined ? nothing : html`<b class=${isRight ? "good" : "odd"}>${isRight ? words.right : words.wrong}</b>`}
  ${phrase(why)}`;

/** One is made for each step. */
class Question extends Part {
  static properties = { settings: PROPERTY, said: PROPERTY };
  progress = /** @type {import("./progress.js").Progress} */ ({});
  step = 1;
  /** In a lab, only a goal is checked as the student works. */
  isMarkedLater = false;
  onAnswer = () => {};

  constructor() {
    super();
    this.settings = /** @type {import("../state/settings.js").Settings} */ ({});
    /** @type {{ isBusy?: boolean, judgement?: Judgement, error?: unknown, showsModel?: boolean }} */
    this.said = {};
  }

  get #ask() {
    return /** @type {Ask} */ (this.progress.lesson.steps[this.step - 1].ask);
  }

  get #place() {
    return { lesson: this.progress.lesson, step: this.step, student: this.progress.student };
  }

  get #attempt() {
    return this.progress.kept.answers[this.step];
  }

  /** @param {import("./progress.js").Attempt} attempt */
  #keep(attempt) {
    this.progress.answer(this.step, attempt);
    this.requestUpdate();
    this.onAnswer();
  }

  firstUpdated() {
    const work = this.#attempt?.work;
    if (work) this.app.store.change(changeIn(this.#place, work));
  }

  /** A goal's work is saved as it goes, but never over work that met it. @param {Map<PropertyKey, any>} changed */
  willUpdate(changed) {
    if (!this.#ask.goal || !changed.get("settings")?.view || this.#attempt?.isRight) return;
    const work = workIn(this.#place, this.settings);
    if (work === (this.#attempt?.work ?? "")) return;
    this.said = {};
    this.#keep({ work });
  }

  /** @param {Answer} answer */
  async #check(answer) {
    if (this.said.isBusy) return;
    this.said = { isBusy: true };
    try {
      const judgement = await judge(this.#place, answer, { owner: this.app.owner });
      if (judgement.isRight || !this.#attempt?.isRight || !this.#ask.goal)
        this.#keep({ ...answer, isRight: judgement.isRight });
      this.said = { judgement };
    } catch (error) {
      this.said = { error };
    }
  }

  #renderOptions() {
    const { kind, options = [] } = this.#ask;
    const isJudged = kind === "choice" && !this.isMarkedLater;
    const choose = (/** @type {string} */ value) =>
      isJudged ? this.#check({ value }) : this.#keep({ value });
    return html`<div class="choices-of" role="group" aria-labelledby="prompt">
      ${options.map(({ text }, at) => html`<button aria-pressed=${this.#attempt?.value === String(at)} @click=${() => choose(String(at))}>${phrase(text)}</button>`)}
    </div>`;
  }

  #renderNumber() {
    const value = this.#attempt?.value ?? "";
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (numbersIn(value).length && !this.isMarkedLater) this.#check({ value });
    };
    // A sandbox forbids forms.
    return html`<div class="row">
      <input
        class="number"
        inputmode="decimal"
        maxlength="30"
        aria-labelledby="prompt"
        .value=${live(value)}
        @input=${this.#type}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && submit(event)}
      />
      ${this.isMarkedLater ? nothing : html`<button aria-disabled=${numbersIn(value).length === 0} @click=${submit}>${words.check}</button>`}
    </div>`;
  }

  /** @param {Event} event */
  #type(event) {
    this.said = {};
    this.#keep({ value: inputOf(event).value });
  }

  #renderInput() {
    const { kind, why } = this.#ask;
    if (kind === "number") return this.#renderNumber();
    if (kind === "goal")
      return html`<div class="row">
        <button @click=${() => this.#check({ work: workIn(this.#place, this.settings) })}>
          ${words.check}
        </button>
      </div>`;
    if (kind !== "text") return this.#renderOptions();
    return html`<textarea
        rows="3"
        maxlength=${LONGEST_TEXT}
        aria-labelledby="prompt"
        .value=${live(this.#attempt?.value ?? "")}
        @input=${this.#type}
      ></textarea>
      ${why && !this.said.showsModel ? html`<div class="row"><button @click=${() => (this.said = { showsModel: true })}>${course.answer}</button></div>` : nothing}`;
  }

  #renderFeedback() {
    const { kind, options, why } = this.#ask;
    const { isBusy, judgement, showsModel } = this.said;
    const { value, isRight } = this.#attempt ?? {};
    if (isBusy) return words.checking;
    if (showsModel) return feedback(undefined, why);
    if (judgement?.unmet?.length)
      return feedback(
        false,
        `${words.unmet(judgement.unmet[0])} ${isRight ? words.earlierCounts : (why ?? "")}`,
      );
    if (kind === "goal") return isRight ? html`<b class="good">${words.met}</b>` : "";
    if (kind === "number" && value?.trim() && !/^[-.,]$/.test(value) && !numbersIn(value).length)
      return words.notANumber;
    if (kind === "prediction") return value ? words.predicted : "";
    if (isRight === undefined)
      return value && this.isMarkedLater && this.progress.isKept ? words.saved : "";
    if (options) return feedback(Boolean(isRight), options[Number(value)]?.why ?? why);
    const isTooHigh = numbersIn(value ?? "")[0] > Number(judgement?.expected);
    return feedback(
      Boolean(isRight),
      `${isRight || !judgement ? "" : words.off(isTooHigh)} ${why ?? ""}`,
    );
  }

  render() {
    return html`<div id="prompt" class="prompt">${markdown(this.#ask.prompt)}</div>
      ${this.#renderInput()}
      <p class="feedback" aria-live="polite">${this.#renderFeedback()}</p>
      ${problem(this.said.error)}`;
  }
}

define("misfit-question", Question);
