/** The lesson file: a title, steps that each set the controls, and a closing question. */

import { VERSION, VERSION_1_SETTINGS } from "../state/versions.js";
import { text } from "../text.js";

/** @typedef {{ version?: number, title: string, steps: { text: string, set?: string }[], question: string, answer?: string }} Lesson */

export const MAX_LESSON_BYTES = 1_000_000;

/** @param {Lesson} lesson @returns {Lesson} */
function fromVersion1({ steps: [first, ...rest], ...lesson }) {
  const set = `${VERSION_1_SETTINGS}&${first.set ?? ""}`;
  return { ...lesson, version: VERSION, steps: [{ ...first, set }, ...rest] };
}

/** @param {string} json @returns {Lesson} */
export function parseLesson(json) {
  if (json.length > MAX_LESSON_BYTES) throw new Error(text.lessons.tooLarge);
  const lesson = JSON.parse(json);
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const steps = Array.isArray(lesson?.steps) ? lesson.steps : [];
  const checks = {
    version: [1, VERSION].includes(lesson?.version ?? VERSION),
    title: isText(lesson?.title),
    steps:
      steps.length > 0 &&
      steps.every((/** @type {any} */ step) => isText(step?.text) && isText(step.set ?? "")),
    question: isText(lesson?.question),
    answer: isText(lesson?.answer ?? ""),
  };
  const [field] = Object.entries(checks).find(([, passed]) => !passed) ?? [];
  if (field) throw new Error(text.lessons.badField(field));
  return lesson.version === 1 ? fromVersion1(lesson) : lesson;
}
