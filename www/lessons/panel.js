/** The open lesson's step: its text, its question, and the way on. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { PROPERTY, Part, define } from "../part.js";
import { course as words } from "../text/course.js";
import { feedback } from "./ask.js";
import { PATH } from "./find.js";
import { resume } from "./lab.js";
import { markdown } from "./markdown.js";
import { Progress } from "./progress.js";
import { Platform } from "./scorm.js";

/** @import { Settings, Taught } from "../state/settings.js" */

/** @type {Platform | undefined} A page may greet its platform only once. */
let platform;

class LessonPanel extends Part {
  static properties = { settings: PROPERTY, nudgedAt: PROPERTY };
  #progress = /** @type {Progress} */ ({});

  constructor() {
    super();
    this.settings = /** @type {Settings & { taught: Taught }} */ ({});
    /** @type {number | undefined} The step at which Next was pressed with no answer given. */
    this.nudgedAt = undefined;
  }

  get #isPackage() {
    return this.app.hasAttribute("scorm");
  }

  get #isMarkedLater() {
    return Boolean(this.settings.taught.lesson.lab) && !this.#isPackage;
  }

  get #needsId() {
    return this.#isMarkedLater && !this.settings.student;
  }

  willUpdate() {
    const { taught, step = 1 } = this.settings;
    const { lesson } = taught;
    if (this.#isPackage) platform ??= new Platform();
    const student = lesson.lab
      ? (this.settings.student ?? (platform?.student.slice(0, 100) || undefined))
      : undefined;
    const isNew = this.#progress.lesson?.title !== lesson.title;
    if (isNew || this.#progress.lesson !== lesson || this.#progress.student !== student)
      this.#progress = new Progress(lesson, student, platform);
    if (isNew && this.#isPackage) {
      this.#progress.update({});
      return queueMicrotask(() => resume(this.app.store, this.#progress));
    }
    const isPassive = this.#needsId || this.app.hasAttribute("preview");
    if (step !== this.#progress.kept.step && !isPassive) this.#progress.update({ step });
  }

  /** @param {number} step */
  #go(step) {
    this.app.store.goToStep(step);
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  /** The next lesson of the path, if this is one. */
  get #sequel() {
    const ids = [...PATH.keys()];
    const id = ids[ids.indexOf(this.settings.lesson ?? "") + 1 || -1];
    const lesson = PATH.get(id);
    const { store } = this.app;
    const isOffered =
      lesson &&
      store.canTake(lesson) &&
      !this.settings.hide.some((part) => part === "header" || part === "lessons");
    return isOffered ? () => store.enterLesson({ lesson: id }, lesson) : undefined;
  }

  /** @param {Event} event */
  #handIn({ target }) {
    /** @type {import("./lab.js").Handing | null} */ (this.querySelector("misfit-handing"))?.open(
      this.#progress,
      target,
    );
  }

  /** @param {Event} event */
  #next(event) {
    const { taught, step = 1 } = this.settings;
    const { ask } = taught.lesson.steps[step - 1];
    const { value, work, isRight } = this.#progress.kept.answers[step] ?? {};
    const isJudged = !this.#isMarkedLater && ["number", "goal"].includes(ask?.kind ?? "");
    const isAnswered = isJudged ? isRight !== undefined : value?.trim() || work;
    if (ask && !isAnswered && this.nudgedAt !== step) return void (this.nudgedAt = step);
    this.nudgedAt = undefined;
    if (step < taught.lesson.steps.length) return this.#go(step + 1);
    if (this.#isMarkedLater) return this.#handIn(event);
    this.#progress.update({ isFinished: true });
    if (this.#isPackage) this.requestUpdate();
    else (this.#sequel ?? (() => this.app.store.leaveLesson()))();
  }

  #renderControls() {
    const { taught, step = 1 } = this.settings;
    const isLast = step === taught.lesson.steps.length;
    const ending = this.#isMarkedLater
      ? words.handIn.title
      : this.#sequel
        ? words.nextLesson
        : words.finish;
    return html`<div class="row turning">
      <button aria-disabled=${step === 1} @click=${() => step > 1 && this.#go(step - 1)}>
        ${words.back}
      </button>
      <small>${words.step(step, taught.lesson.steps.length)}</small>
      ${this.#isMarkedLater && !isLast ? html`<button class="link" @click=${this.#handIn}>${words.handIn.title}</button>` : nothing}
      <button class="primary" @click=${this.#next}>${isLast ? ending : words.next}</button>
    </div>`;
  }

  /** The step after a prediction is its reveal. */
  #renderReveal() {
    const { taught, step = 1 } = this.settings;
    const ask = taught.lesson.steps[step - 2]?.ask;
    const chosen =
      ask?.kind === "prediction" &&
      ask.options?.[Number(this.#progress.kept.answers[step - 1]?.value)];
    if (!chosen) return nothing;
    const isJudged = ask.options?.some(({ right }) => right);
    return html`<p class="feedback">
      ${feedback(isJudged ? Boolean(chosen.right) : undefined, `${words.ask.youSaid(chosen.text)} ${chosen.why ?? ""}`)}
    </p>`;
  }

  #renderNotice() {
    const { kept, isKept, score } = this.#progress;
    const { taught, step } = this.settings;
    const notices = [
      this.nudgedAt === step && words.ask.nudge,
      this.#isMarkedLater && !isKept && words.handIn.notKept,
      platform && !platform.isConnected && words.platform.absent,
      platform?.hasRefused && words.platform.refused,
      this.#isPackage &&
        kept.isFinished &&
        step === taught.lesson.steps.length &&
        words.platform.finished(score),
    ];
    return html`<small class="feedback" aria-live="polite"
      >${notices.filter(Boolean).join(" ")}</small
    >`;
  }

  #renderStep() {
    const { settings } = this;
    const { taught, step = 1 } = settings;
    const { steps, question, answer } = taught.lesson;
    const isLast = step === steps.length;
    const answered = () => {
      this.nudgedAt = undefined;
      this.requestUpdate();
    };
    const asking = html`<misfit-question
      class="stack"
      .progress=${this.#progress}
      .step=${step}
      .isMarkedLater=${this.#isMarkedLater}
      .settings=${settings}
      .onAnswer=${answered}
    ></misfit-question>`;
    return html`<div class="stack prose" aria-live="polite">
        ${this.#renderReveal()} ${markdown(steps[step - 1].text)}
        ${isLast && question ? html`<div class="prompt">${markdown(question)}</div>` : nothing}
      </div>
      ${steps[step - 1].ask ? keyed(`${taught.lesson.title} ${step} ${settings.student}`, asking) : nothing}
      ${
        isLast && answer
          ? html`<details>
              <summary>${words.answer}</summary>
              ${markdown(answer)}
            </details>`
          : nothing
      }
      ${settings.view === taught.view ? nothing : html`<button class="link" @click=${() => this.app.store.goToStep(step)}>${words.backToFigure}</button>`}
      ${this.#renderNotice()} ${this.#renderControls()} <misfit-handing></misfit-handing>`;
  }

  render() {
    const { taught, lesson: id = "" } = this.settings;
    const number = [...PATH.keys()].indexOf(id) + 1;
    return html`<div class="row spread titled">
        <h2>${number ? `${number}. ` : ""}${taught.lesson.title}</h2>
        ${this.#isPackage ? nothing : html`<button class="quiet" aria-label=${words.leave} @click=${() => this.app.store.leaveLesson()}>${words.leaveShort}</button>`}
      </div>
      ${this.#needsId ? html`<misfit-enrolment class="stack" .lab=${taught.lesson}></misfit-enrolment>` : this.#renderStep()}`;
  }
}

define("misfit-lesson", LessonPanel);
