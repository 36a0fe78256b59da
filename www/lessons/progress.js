/** How far a student has come in one lesson, kept in the browser and told to a course platform. */

import { sum } from "d3-array";
import { tidyId } from "../state/step.js";
import { store, stored } from "../state/storage.js";
import { marksFor, questionsIn } from "./judge.js";

/**
 * @import { Lesson } from "../state/step.js"
 * @typedef {import("./judge.js").Answer & { isRight?: boolean, wasWrong?: boolean }} Attempt
 * @typedef {{ version: number, step: number, isFinished?: boolean, answers: Record<number, Attempt | undefined> }} Kept
 */

const VERSION = 1;

/** @type {Map<string, Kept>} Where the browser keeps nothing, progress still lasts as long as the page. */
const inThisTab = new Map();

/** @param {string} [json] @returns {Kept | undefined} */
function parse(json) {
  try {
    const kept = JSON.parse(json ?? "");
    return kept.version === VERSION ? kept : undefined;
  } catch {
    return undefined;
  }
}

export class Progress {
  /** False once saving has failed. */
  isKept = true;
  #key;
  #platform;

  /** @param {Lesson} lesson @param {string} [student] @param {import("./scorm.js").Platform} [platform] */
  constructor(lesson, student, platform) {
    this.lesson = lesson;
    this.student = student;
    this.#platform = platform;
    this.#key = `${platform ? "package" : "progress"}:${lesson.title}:${tidyId(student ?? "")}`;
    // On a platform, this browser may have been another student's.
    const known = platform?.isConnected
      ? parse(platform.resumed)
      : (parse(stored("localStorage", this.#key)) ?? inThisTab.get(this.#key));
    /** @type {Kept} */
    this.kept = known ?? { version: VERSION, step: 1, answers: {} };
  }

  /** From 0 to 100. A goal counts whenever it is met, and anything else only at the first try. */
  get score() {
    const marked = questionsIn(this.lesson).filter(({ ask }) => ask.kind !== "text");
    const isEarned = (/** @type {typeof marked[0]} */ { ask, step }) =>
      this.kept.answers[step]?.isRight &&
      (ask.kind === "goal" || !this.kept.answers[step].wasWrong);
    const [earned, total] = [marked.filter(isEarned), marked].map((list) =>
      sum(list, ({ ask }) => marksFor(ask)),
    );
    return total ? Math.round((100 * earned) / total) : 100 * Number(Boolean(this.kept.isFinished));
  }

  /** @param {Partial<Kept>} news */
  update(news) {
    this.kept = { ...this.kept, ...news };
    inThisTab.set(this.#key, this.kept);
    if (this.#platform?.isConnected) this.#platform.report(this.kept, this.score);
    else this.isKept = store("localStorage", this.#key, JSON.stringify(this.kept));
  }

  /** @param {number} step @param {Attempt} attempt */
  answer(step, attempt) {
    // Another tab may have answered other steps since.
    const { answers } =
      (!this.#platform && this.isKept && parse(stored("localStorage", this.#key))) || this.kept;
    const wasWrong = answers[step]?.wasWrong || attempt.isRight === false || undefined;
    this.update({ answers: { ...answers, [step]: { ...attempt, wasWrong } } });
  }
}
