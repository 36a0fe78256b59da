/** Text around lessons and labs. */

import { detector } from "../detectors.js";
import { brief } from "./format.js";

/** @type {Record<string, string>} */
const KINDS = {
  string: "text",
  array: "a list",
  object: "an object",
  number: "a number",
  boolean: "true or false",
};
/** @type {Record<import("../state/step.js").Measured, (value: string) => string>} */
const MEASURED = {
  auc: (value) => `an AUC of ${value}`,
  falseAlarms: (value) => `${value}% false alarms`,
  misses: (value) => `${value}% misses`,
  precision: (value) => `a precision of ${value}%`,
  cost: (value) => `a cost of ${value}`,
  flagged: (value) => `${value} flagged`,
  caught: (value) => `${value} of the planted points flagged`,
  rank: (value) => `the planted point at rank ${value}`,
};

export const course = {
  openFile: "Open a lesson file",
  mark: "Mark a lab",
  someLocked: "The greyed lessons would change settings that are locked here.",
  done: "✓ done",
  step: (/** @type {number} */ step, /** @type {number} */ steps) => `Step ${step} of ${steps}`,
  back: "Back",
  backToFigure: "Back to this step’s figure",
  next: "Next",
  nextLesson: "Next lesson",
  finish: "Finish",
  leave: "Leave lesson",
  leaveShort: "Leave",
  answer: "Show an answer",

  ask: {
    check: "Check",
    checking: "Checking…",
    right: "Right.",
    wrong: "Not quite.",
    met: "Goal met.",
    saved: "Saved.",
    predicted: "Press Next to find out.",
    nudge: "Answer first, or press again to skip.",
    notANumber: "That is not a number.",
    earlierCounts: "Your earlier work met the goal, and still counts.",
    youSaid: (/** @type {string} */ option) => `You said “${option}”.`,
    off: (/** @type {boolean} */ isTooHigh) => `That is too ${isTooHigh ? "high" : "low"}.`,
    /** @param {{ condition: import("../state/step.js").Condition, found?: number | boolean }} unmet */
    unmet({ condition: { detector: id, is, of = "auc", atLeast = -Infinity, atMost }, found }) {
      const { name } = detector(id);
      if (is)
        return found === undefined
          ? "Draw something first."
          : `${name} finds it ${found ? "odd" : "normal"}.`;
      if (found === undefined || Number.isNaN(found)) return `${name} has nothing to measure yet.`;
      return `${name} has ${MEASURED[of](brief(Number(found)))}, and ${Number(found) < atLeast ? `at least ${atLeast}` : `at most ${atMost}`} is wanted.`;
    },
  },

  handIn: {
    title: "Hand in",
    introduction:
      "Your ID chooses your data, so your numbers will differ from your neighbour's. Your answers are saved in this browser as you go.",
    id: "Your student ID",
    needsId: "Type your student ID first.",
    begin: "Begin",
    resume: "Go on from a hand-in",
    notKept: "This browser is not saving your work. Hand in before you close the page.",
    hasKey:
      "This file holds the answer key. Share leaves it out. If you publish a file, publish the student's copy.",
    studentsCopy: "Save the student's copy",
    /** @param {string} student @param {number[]} blank */
    summary: (student, blank) =>
      `This is the work of “${student}”. ${blank.length ? `Not answered: ${blank.length === 1 ? "step" : "steps"} ${blank.join(", ")}.` : "Every question has an answer."} Nothing is sent from here: give the file to your teacher.`,
    download: "Download the hand-in",
    otherId: "Use another ID",
    orCopy: "If nothing is downloaded, hand in this text instead.",
    asText: "The hand-in as text",
    /** @param {string} name @param {string} reason */
    refused: (name, reason) => `${name}: ${reason}.`,
    faults: {
      notAHandIn: "it is not a hand-in",
      damaged: "it is cut short or damaged",
      several: "it holds several hand-ins, and each needs a file of its own",
      retyped: "a word processor has changed its quotation marks",
      newer: "it needs a later release of Misfit",
      tooLarge: "it is too large to be a hand-in",
      otherLab: (/** @type {string} */ title) => `it is for another lab, “${title.slice(0, 80)}”`,
    },
  },

  platform: {
    absent: "No course platform answered, so your score is not reported.",
    refused: "The course platform did not take your last answer. It is sent again with the next.",
    finished: (/** @type {number} */ score) =>
      `Finished, with a score of ${score} out of 100. You can close this page.`,
  },

  faults: {
    unknown: "there is none by that name",
    openAgain: "it came from a file, which must be opened again",
    tooLarge: "it is larger than 1 MB",
    notJson: (/** @type {string} */ reason) => `it is not valid JSON (${reason})`,
    /** @param {number | undefined} step @param {string} field @param {string} reason */
    at: (step, field, reason) =>
      field
        ? `${step ? `in step ${step},` : "its"} “${field}” ${reason}`
        : `${step ? `step ${step}` : "it"} ${reason}`,
    /** @type {Record<string, (rule: any) => string>} By the schema's keyword. */
    keywords: {
      required: () => "is missing",
      false: () => "is not a known field",
      type: (kind) => `must be ${KINDS[kind]}`,
      enum: (choices) => `must be ${choices.join(" or ")}`,
      minLength: () => "is empty",
      minItems: (least) => `needs at least ${least}`,
      maxItems: (most) => `can have at most ${most}`,
      minimum: (least) => `must be at least ${least}`,
      maximum: (most) => `must be at most ${most}`,
    },
    setting: (/** @type {string} */ problem) => `is wrong. ${problem.replace(/\.$/, "")}`,
    /** @param {string} name @param {readonly string[]} known */
    notAmong: (name, known) => `has “${name.slice(0, 40)}”, which is not among ${known.join(", ")}`,
    noFigure: "has “how”, but no step has set how",
    needsHow: (/** @type {string} */ part) => `has “${part}”, which needs “how” beside it`,
    idle: (/** @type {string} */ knob) => `has “${knob}”, which none of the step’s detectors uses`,
    noneRight: "has none that is marked right",
    noNumber: "is missing, and so is “measure”",
    notMeasured: "needs the Plane, or the Digits view with a data set",
    noAnomalies: "needs one class as normal",
    halfAGoal: "needs “is” on the Digits view, or “of” with “atLeast” or “atMost”",
    noReveal: "is a prediction, and needs a step after it for the reveal",
  },
};
