/** Reads a lesson file, or says at which step and field it is wrong. */

import { Validator } from "@cfworker/json-schema";
import { IMAGE_DETECTORS, dependsOn, detector } from "../detectors.js";
import { current } from "../state/change.js";
import { stateAt } from "../state/lesson.js";
import { fromLink, readEntries } from "../state/link.js";
import { PARTS_OF_HOW, SHOWABLE, SWITCHES } from "../state/names.js";
import { PARAMETER_NAMES } from "../state/settings.js";
import { MAX_LESSON_BYTES, setByData } from "../state/step.js";
import { VERSION, VERSION_1_SETTINGS } from "../state/versions.js";
import { course } from "../text/course.js";
import { hasKey } from "./key.js";
import schema from "./lesson.schema.json" with { type: "json" };

/**
 * @import { Ask, Lesson, Step } from "../state/step.js"
 * @typedef {[field: string, reason: string]} Fault
 */

const words = course.faults;
const KNOBS = [...PARAMETER_NAMES, ...SWITCHES];
/** @type {Record<string, string[] | undefined>} */
const MEASURED = {
  digits: ["auc", "falseAlarms", "misses", "precision", "cost"],
  plane: ["flagged", "caught", "rank"],
};
const validator = new Validator(/** @type {any} */ (schema), { defaultDraft: "7" });

/** Version 1 had plain text, and passed over fields that it did not know. @param {any} old */
function fromVersion1({ title, steps, question, answer }) {
  const plain = (/** @type {unknown} */ text) =>
    typeof text === "string" ? text.trim().replace(/[!-/:-@[-`{-~]/g, "\\$&") : (text ?? undefined);
  /** @param {any} step @param {number} at */
  function migrate(step, at) {
    const set = step?.set ?? "";
    return {
      text: plain(step?.text),
      set: at || typeof set !== "string" ? set : `${VERSION_1_SETTINGS}&${set}`,
    };
  }
  const lesson = {
    version: VERSION,
    title: title === "" ? " " : title,
    steps: Array.isArray(steps) ? steps.map(migrate) : steps,
    question: plain(question),
    answer: plain(answer),
  };
  return JSON.parse(JSON.stringify(lesson));
}

/** @param {unknown} lesson */
function checkShape(lesson) {
  const errors = validator
    .validate(lesson)
    .errors.filter(({ keyword }) => keyword in words.keywords);
  if (errors.length === 0) return;
  const { keyword, instanceLocation, keywordLocation, error } = errors[0];
  const path = decodeURIComponent(instanceLocation).split("/").slice(1);
  if (keyword === "required") path.push(error.split('"')[1]);
  const rule = keywordLocation
    .split("/")
    .slice(1)
    .reduce(
      (/** @type {any} */ part, name) =>
        name === "$ref"
          ? /** @type {any} */ (schema.definitions)[part.$ref.split("/").at(-1)]
          : part?.[name],
      schema,
    );
  const step =
    path[0] === "steps" && path.length > 1 ? Number(path.splice(0, 2)[1]) + 1 : undefined;
  const field = path.map((name) => (/^\d+$/.test(name) ? Number(name) + 1 : name)).join(" ");
  throw new Error(words.at(step, field, words.keywords[keyword](rule)));
}

/** @param {string} field @param {string} [set] @returns {Fault[]} */
const settingFaults = (field, set = "") =>
  readEntries(fromLink(set)).problems.map((problem) => [field, words.setting(problem)]);

/** @param {string} field @param {string[] | undefined} names @param {readonly string[]} known @returns {Fault[]} */
const nameFaults = (field, names = [], known) =>
  names.filter((name) => !known.includes(name)).map((name) => [field, words.notAmong(name, known)]);

/** @param {Ask} ask @param {import("../state/settings.js").Settings} settings @param {boolean} needsKey @returns {Fault[]} */
function askFaults({ kind, options, answer, measure, goal = [] }, { view, normal }, needsKey) {
  const field = measure ? "ask measure" : "ask goal";
  const measures = [...goal, ...(measure ? [measure] : [])];
  const offered = IMAGE_DETECTORS.map(({ id }) => id).filter(
    (id) => view === "digits" || !detector(id).preset,
  );
  const isWhole = (/** @type {typeof goal[0]} */ { is, of, atLeast, atMost }) =>
    is ? view === "digits" : of && (atLeast ?? atMost) !== undefined;
  /** @type {(Fault | false)[]} */
  const faults = [
    needsKey &&
      kind === "choice" &&
      !options?.some(({ right }) => right) && ["ask options", words.noneRight],
    needsKey &&
      kind === "number" &&
      answer === undefined &&
      !measure && ["ask answer", words.noNumber],
    measures.length > 0 &&
      (!MEASURED[view] || (view === "digits" && normal === "own")) && [field, words.notMeasured],
    view === "digits" &&
      normal === "all" &&
      measures.some(({ of }) => of) && [field, words.noAnomalies],
    !goal.every(isWhole) && [field, words.halfAGoal],
    ...nameFaults(
      field,
      measures.map((one) => one.detector),
      offered,
    ),
    ...nameFaults(
      field,
      measures.flatMap(({ of }) => of ?? []),
      MEASURED[view] ?? [],
    ),
    ...settingFaults("ask measure set", measure?.set),
  ];
  return faults.filter((fault) => fault !== false);
}

/** What a step names, but would not be there or would do nothing. @param {Step} step @param {import("../state/settings.js").Settings} settings @returns {Fault[]} */
function unseenFaults({ show = [], knobs = [] }, { how, detectors }) {
  const part = show.find((name) => PARTS_OF_HOW.includes(name));
  const idle = /** @type {import("../state/settings.js").Name[]} */ (knobs).find(
    (name) => !how && detectors?.every((id) => !dependsOn(id, name)),
  );
  if (show.includes("how") && !how) return [["show", words.noFigure]];
  if (part && !show.includes("how")) return [["show", words.needsHow(part)]];
  return idle ? [["knobs", words.idle(idle)]] : [];
}

/** @param {Lesson} lesson @param {Step} step @param {number} number @returns {Fault[]} */
function stepFaults(lesson, step, number) {
  const settings = current(stateAt(lesson, number));
  const isUnrevealed = step.ask?.kind === "prediction" && number === lesson.steps.length;
  return [
    ...Object.entries({ set: step.set, ...setByData(step) }).flatMap(([field, set]) =>
      settingFaults(field, set),
    ),
    ...nameFaults("show", step.show, SHOWABLE[settings.view]),
    ...nameFaults("knobs", step.knobs, KNOBS),
    ...unseenFaults(step, settings),
    ...(step.ask ? askFaults(step.ask, settings, !lesson.lab || hasKey(lesson)) : []),
    ...(isUnrevealed ? [/** @type {Fault} */ (["ask", words.noReveal])] : []),
  ];
}

/** @param {string} json */
function parseJson(json) {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw new Error(words.notJson(/** @type {Error} */ (cause).message), { cause });
  }
}

/** @param {string} json @returns {Lesson} */
export function parseLesson(json) {
  if (new Blob([json]).size > MAX_LESSON_BYTES) throw new Error(words.tooLarge);
  const given = parseJson(json);
  const isOld = given?.version === 1;
  /** @type {Lesson} */
  const lesson = isOld ? fromVersion1(given) : given;
  checkShape(lesson);
  // Version 1 opened in spite of a wrong setting, and named it.
  for (const [at, step] of isOld ? [] : lesson.steps.entries()) {
    const [fault] = stepFaults(lesson, step, at + 1);
    if (fault) throw new Error(words.at(at + 1, ...fault));
  }
  return lesson;
}
