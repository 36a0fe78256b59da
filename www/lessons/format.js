/** The lesson file: a title, steps that each set the controls, and a closing question. */

import { text } from "../text.js";

/** @typedef {{ version: 1, title: string, steps: { text: string, set?: string }[], question: string, answer?: string }} Lesson */

export const MAX_LESSON_BYTES = 1_000_000;

/** @param {string} json @returns {Lesson} */
export function parseLesson(json) {
  if (json.length > MAX_LESSON_BYTES) throw new Error(text.lessons.tooLarge);
  const lesson = JSON.parse(json);
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const steps = Array.isArray(lesson?.steps) ? lesson.steps : [];
  const checks = {
    version: (lesson?.version ?? 1) === 1,
    title: isText(lesson?.title),
    steps:
      steps.length > 0 &&
      steps.every((/** @type {any} */ step) => isText(step?.text) && isText(step.set ?? "")),
    question: isText(lesson?.question),
    answer: isText(lesson?.answer ?? ""),
  };
  const [field] = Object.entries(checks).find(([, passed]) => !passed) ?? [];
  if (field) throw new Error(text.lessons.badField(field));
  return lesson;
}
