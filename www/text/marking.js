/** Text of the marking page. */

import { brief, count } from "./format.js";

/** @param {number} total @param {string} noun */
const counted = (total, noun) => `${count(total)} ${noun}${total === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const KINDS = {
  choice: "a choice",
  number: "a number",
  goal: "a goal",
  text: "free text, to mark by eye",
};

export const marking = {
  titleOf: (/** @type {string} */ lab) => `Marking: ${lab}`,
  close: "Close the marking",
  /** @param {boolean} hasKey @param {number} papers */
  wanted: (hasKey, papers) =>
    `${hasKey ? "Drop hand-ins here, or their zip." : `Drop the lab's file with its key here${papers ? `, to mark ${counted(papers, "hand-in")}` : ", and the hand-ins or their zip"}. The ready lab's key is lab-key.json, in the dist folder of Misfit's package.`} Nothing leaves this browser.`,
  open: "Open files",
  openFolder: "Open a folder",
  paste: "Or paste a hand-in",
  pasted: (/** @type {number} */ place) => `pasted text ${place}`,
  clear: "Remove the hand-ins",
  marking: "Recomputing the answers",
  tooMany: (/** @type {number} */ most) => `At most ${count(most)} files can be marked at once.`,
  notALab: "it is a lesson, and not a lab",
  noKey: "it is the student's copy of the lab, which has no key",
  damaged: (/** @type {number} */ total) => `${counted(total, "file")} could not be marked:`,

  show: "Show",
  everyone: "Every student",
  /** @param {number} step @param {string} kind */
  question: (step, kind) => `Step ${step}: ${KINDS[kind]}`,
  /** @param {number} total @param {number} waiting @param {number} noted */
  summary: (total, waiting, noted) =>
    `${counted(total, "hand-in")}: ${count(waiting)} with answers to mark by eye, and ${count(noted)} with notes.`,
  headings: ["Student", "Marks so far", "To mark by eye", "Notes"],
  more: "Show more",
  export: "Export the gradebook",
  columns: (/** @type {number[]} */ steps) => [
    "student",
    "total",
    "out_of",
    "unmarked",
    ...steps.map((step) => `step_${step}`),
    "notes",
    "file",
  ],

  otherEdition: "Made from another edition of the lab.",
  repeatedId: (/** @type {number} */ total) => `This ID is on ${total} hand-ins.`,
  /** @param {number} step @param {string[]} others */
  identical: (step, others) =>
    `Step ${step} is identical to that of ${others.slice(0, 3).join(", ")}${others.length > 3 ? ` and ${others.length - 3} more` : ""}.`,

  blank: "No answer.",
  fromKey: "From the key:",
  expected: (/** @type {number} */ value) => `For this student it is ${brief(value)}.`,
  drawingOf: (/** @type {string} */ student) => `The drawing of ${student}`,
  markFor: (/** @type {string} */ student) => `Mark for ${student}`,
  range: (/** @type {number} */ most) => `A mark is a number from 0 to ${most}.`,
};
