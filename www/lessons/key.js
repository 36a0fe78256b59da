/** A lab's answer key, which a student's copy must not hold. */

/** @import { Lesson } from "../state/step.js" */

const KEY_FIELDS = ["right", "why", "answer", "measure", "within"];

/** @param {Lesson} lab @returns {Lesson} */
export const withoutKey = (lab) =>
  JSON.parse(
    JSON.stringify(lab, (field, value) => (KEY_FIELDS.includes(field) ? undefined : value)),
  );

/** @param {Lesson} lab */
export const hasKey = (lab) => JSON.stringify(lab) !== JSON.stringify(withoutKey(lab));

/** @type {Map<string, Lesson>} Keys stay in this tab, and out of the state, so that no link can hold one. */
const keys = new Map();

/** The lesson that may be shown and shared. @param {Lesson} lesson */
export function keepingKeyAside(lesson) {
  if (!lesson.lab || !hasKey(lesson)) return lesson;
  const copy = withoutKey(lesson);
  keys.set(JSON.stringify(copy), lesson);
  return copy;
}

/** The lesson with its answers, if they were opened here. @param {Lesson} lesson */
export const withKey = (lesson) =>
  lesson.lab && !hasKey(lesson) ? keys.get(JSON.stringify(lesson)) : lesson;
