/** One step of a lesson, and the settings that its own data stands for. */

import { STEPS, drawing, points } from "./codecs.js";
import { examplesCodec } from "./examples.js";
import { OWN } from "./own.js";

/**
 * @typedef {"auc" | "falseAlarms" | "misses" | "precision" | "cost" | "flagged" | "caught" | "rank"} Measured
 * @typedef {{ detector: string, is?: "odd" | "normal", of?: Measured, atLeast?: number, atMost?: number }} Condition
 *
 * @typedef {object} Ask See lessons/lesson.schema.json, as for the next two.
 * @property {"prediction" | "choice" | "number" | "text" | "goal"} kind
 * @property {string} prompt
 * @property {number} [marks]
 * @property {{ text: string, right?: boolean, why?: string }[]} [options]
 * @property {number} [answer]
 * @property {{ of: Measured, detector: string, set?: string }} [measure]
 * @property {number} [within]
 * @property {Condition[]} [goal]
 * @property {string} [why]
 *
 * @typedef {object} Step
 * @property {string} text
 * @property {string} [set]
 * @property {string[]} [show]
 * @property {string[]} [knobs]
 * @property {Ask} [ask]
 * @property {[number, number, ("planted" | "unseen")?][]} [points]
 * @property {number[][][]} [drawing]
 * @property {number[][][][]} [examples]
 * @property {string} [table]
 *
 * @typedef {{ version?: number, title: string, lab?: boolean, steps: Step[], question?: string, answer?: string }} Lesson
 */

export const MAX_LESSON_BYTES = 1_000_000;
/** The blank sheet reaches this far each way. */
const REACH = 5;

/** @param {number[][][]} strokes @returns {import("./codecs.js").Drawing} */
const onPad = (strokes) =>
  strokes.map((all) => all.map(([x, y]) => [Math.round(x * STEPS), Math.round(y * STEPS)]));

/** @param {NonNullable<Step["points"]>[0]} point @returns {import("./codecs.js").Points[0]} */
function onSheet([x, y, kind]) {
  const [across, up] = [x, y].map((value) => Math.round(((value + REACH) / (2 * REACH)) * STEPS));
  return [across, up, kind ? { unseen: 1, planted: 2 }[kind] : 0];
}

/** What a step's data sets, written as in a link, by the field that holds it. @param {Step} step */
export const setByData = (step) => ({
  points: step.points && `view=plane&scene=blank&points=${points.write(step.points.map(onSheet))}`,
  drawing: step.drawing && `view=digits&drawing=${drawing.write(onPad(step.drawing))}`,
  examples:
    step.examples &&
    `view=digits&normal=${OWN}&examples=${examplesCodec.write(step.examples.map((strokes) => ({ to: OWN, strokes: onPad(strokes) })))}`,
  table: step.table && "view=table",
});

/** FNV-1a, so that the same text gives the same number on the student's machine and the marker's. @param {string} text */
export const hashOf = (text) =>
  new TextEncoder()
    .encode(text)
    .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);

/** Case and spaces are no part of an ID. @param {string} student */
export const tidyId = (student) => student.normalize("NFKC").replace(/\s+/g, "").toLowerCase();
