/** The file in which a student hands in a lab. */

import { hashOf } from "../state/step.js";
import { course } from "../text/course.js";
import { withoutKey } from "./key.js";

/**
 * @import { Lesson } from "../state/step.js"
 * @typedef {{ lab: string, edition: number, student: string, answers: Record<number, import("./judge.js").Answer | undefined> }} HandIn
 */

const FORMAT = "misfit-hand-in";
const VERSION = 1;
export const MAX_HAND_IN_BYTES = 2_000_000;
export const LONGEST_TEXT = 5000;
export const LONGEST_ID = 100;

/** Changes with any change to what the student saw. @param {Lesson} lab */
export const editionOf = (lab) => hashOf(JSON.stringify(withoutKey(lab)));

/** On one line, so that it survives a paste into a text box. @param {import("./progress.js").Progress} progress */
export function writeHandIn({ lesson, student, kept }) {
  const answers = Object.entries(kept.answers).map(([step, one]) => [
    step,
    { value: one?.value, work: one?.work },
  ]);
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    lab: lesson.title,
    edition: editionOf(lesson),
    student,
    answers: Object.fromEntries(answers),
  });
}

/** @param {unknown} value */
const isText = (value) => value === undefined || typeof value === "string";

/** @param {string} content Anything around the hand-in, such as a greeting, is passed over. @returns {HandIn} */
export function readHandIn(content) {
  const words = course.handIn.faults;
  if (!content.includes(FORMAT)) throw new Error(words.notAHandIn);
  let found;
  try {
    found = JSON.parse(content.slice(content.indexOf("{"), content.lastIndexOf("}") + 1));
  } catch (cause) {
    if (/[“”„]format[“”]/.test(content)) throw new Error(words.retyped, { cause });
    throw new Error(content.split(FORMAT).length > 2 ? words.several : words.damaged, { cause });
  }
  if (found.version > VERSION) throw new Error(words.newer);
  const { format, version, lab, student, answers } = found;
  const isWhole =
    format === FORMAT &&
    version === VERSION &&
    typeof lab === "string" &&
    typeof student === "string" &&
    student.trim() &&
    student.length <= LONGEST_ID &&
    answers instanceof Object &&
    Object.values(answers).every((one) => one && isText(one.value) && isText(one.work));
  if (!isWhole) throw new Error(words.damaged);
  return found;
}
