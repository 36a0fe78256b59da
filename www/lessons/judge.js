/** Judges one answer. A lesson does so at once, and the marking page afterwards. */

import { plainNumber } from "../controls/numbers.js";
import { applyChange, current, isLocked, isSame, uses } from "../state/change.js";
import { stateAt } from "../state/lesson.js";
import { fromLink, readEntries, toLink } from "../state/link.js";
import { SWITCHES } from "../state/names.js";
import { PARAMETER_NAMES, changeOf, settingOf } from "../state/settings.js";
import { measure } from "./measure.js";

/**
 * @import { Name, Settings, State } from "../state/settings.js"
 * @import { Ask, Condition, Lesson } from "../state/step.js"
 * @typedef {{ value?: string, work?: string }} Answer `value` is what was typed, or an option's place. `work` is a link to what was changed.
 * @typedef {{ lesson: Lesson, step: number, student?: string }} Place
 * @typedef {{ isRight: boolean, expected?: number, unmet?: { condition: Condition, found?: number | boolean }[] }} Judgement
 */

/** Half of the last digit that the page shows, and some room for rounding by eye. */
const TOLERANCES = {
  auc: 0.0051,
  falseAlarms: 0.51,
  misses: 0.51,
  precision: 0.51,
  cost: 0.51,
  flagged: 0,
  caught: 0,
  rank: 0,
};

/** @param {Ask} ask */
export const marksFor = ({ kind, marks = 1 }) => (kind === "prediction" ? 0 : marks);

/** Each step that asks something. @param {Lesson} lesson */
export const questionsIn = ({ steps }) =>
  steps.flatMap(({ ask }, at) => (ask ? [{ ask, step: at + 1 }] : []));

/** What a student may change to meet a goal. @param {State} state At the step. */
function adjustable(state) {
  const { taught, view } = current(state);
  const { show, knobs: named = [] } = taught ?? {};
  const knobs = show ? named : [...PARAMETER_NAMES, ...SWITCHES];
  const has = (/** @type {string[]} */ ...figures) =>
    show?.some((name) => figures.includes(name)) ?? true;
  const names = /** @type {Name[]} */ ([
    ...knobs,
    "points",
    ...(has("pad") ? ["drawing"] : []),
    ...(has("scores", "cost") ? ["thresholds"] : []),
  ]);
  return names.filter((name) => uses(view, name) && !isLocked(state, name));
}

/** The student's own part of the screen. @param {Place} place @param {Settings} settings */
export function workIn({ lesson, step, student }, settings) {
  const start = stateAt(lesson, step, student);
  const isOwn = (/** @type {Name} */ name) =>
    settings[name] !== undefined &&
    !isSame(name, settings[name], current(start)[name]) &&
    !(name === "drawing" && (settings.image !== undefined || settings.picture));
  return toLink(
    adjustable(start)
      .filter(isOwn)
      .map((name) => [name, settingOf(name).codec?.write(settings[name]) ?? ""]),
  );
}

/** Only what the step let the student change counts, whatever a hand-in says. @param {Place} place @param {string} [work] */
export function changeIn({ lesson, step, student }, work = "") {
  const { change } = readEntries(fromLink(work));
  const names = adjustable(stateAt(lesson, step, student)).filter((name) => name in change);
  return changeOf(names, (name) => change[name]);
}

/** Each number that the text could mean, as "1,250" could two. @param {string} typed */
export function numbersIn(typed) {
  const bare = typed.replace(/%\s*$/, "").replace("−", "-");
  const spellings = [plainNumber(bare, false) ?? bare.replace(",", "."), plainNumber(bare, true)];
  return bare.trim() ? spellings.map(Number).filter(Number.isFinite) : [];
}

/** @param {Place} place @param {Answer} answer @param {import("./measure.js").Bench} bench @returns {Promise<Judgement>} */
export async function judge(place, { value = "", work }, bench) {
  const { lesson, step, student } = place;
  const ask = /** @type {Ask} */ (lesson.steps[step - 1].ask);
  if (ask.options) return { isRight: value !== "" && Boolean(ask.options[Number(value)]?.right) };
  const settingsWith = (/** @type {import("../state/settings.js").Change} */ change) =>
    current(applyChange(stateAt(lesson, step, student), change, { byAuthor: true }));
  if (ask.goal) {
    const settings = settingsWith(changeIn(place, work));
    const check = async (/** @type {Condition} */ condition) => {
      const { detector, is, of, atLeast = -Infinity, atMost = Infinity } = condition;
      const found = (await measure(settings, detector, bench))[is ? "isOdd" : (of ?? "auc")];
      // A share of whole images is seldom exact in binary.
      const isMet = is
        ? found === (is === "odd")
        : Number(found) >= atLeast - 1e-9 && Number(found) <= atMost + 1e-9;
      return isMet ? [] : [{ condition, found }];
    };
    const unmet = (await Promise.all(ask.goal.map(check))).flat();
    return { isRight: unmet.length === 0, unmet };
  }
  const { measure: wanted } = ask;
  const expected = wanted
    ? (
        await measure(
          settingsWith(readEntries(fromLink(wanted.set ?? "")).change),
          wanted.detector,
          bench,
        )
      )[wanted.of]
    : ask.answer;
  const within = (ask.within ?? (wanted ? TOLERANCES[wanted.of] : 0)) + 1e-9;
  return {
    isRight: numbersIn(value).some((number) => Math.abs(number - Number(expected)) <= within),
    expected,
  };
}
