/** What entering, stepping through and leaving a lesson do to the state. */

import { allows, applyChange, assign, current, isSame, namesIn, uses } from "./change.js";
import { fromLink, readEntries, toLink, withGiven, writeEntries } from "./link.js";
import { DEFAULTS, INITIAL_STATE, NAMES, changeOf, settingOf } from "./settings.js";
import { hashOf, setByData, tidyId } from "./step.js";

/**
 * @import { Lesson } from "./step.js"
 * @import { Change, Name, State } from "./settings.js"
 */

/** @type {Change} */
const NO_LESSON = {
  lesson: undefined,
  step: undefined,
  taught: undefined,
  before: undefined,
  lessonFile: undefined,
  student: undefined,
};

/** What these steps set between them. @param {Lesson["steps"]} steps */
export const setBy = (steps) =>
  readEntries(
    steps.flatMap((step) =>
      [...Object.values(setByData(step)), step.set].flatMap((set) => fromLink(set ?? "")),
    ),
  );

/** The settings that a step shows. Whatever no step has set yet is at its default. @param {Lesson} lesson @param {number} step @param {string} [student] */
function shownAt(lesson, step, student) {
  const steps = lesson.steps.slice(0, step);
  const { show, knobs = [], ask } = steps[step - 1];
  const given = setBy(steps);
  const view = given.change.view ?? DEFAULTS.view;
  const seed =
    student === undefined || "seed" in setBy(steps.slice(-1)).change
      ? {}
      : { seed: hashOf(tidyId(student)) };
  const change = { ...given.change, ...given.others[view], ...seed };
  // What a step is marked on must not depend on what the visitor did before it.
  const pinned = NAMES.filter(
    (name) =>
      uses(view, name) &&
      (name === "handwriting"
        ? show || ask
        : settingOf(name).boundTo && ask && ask.kind !== "text"),
  );
  const fresh = NAMES.filter((name) => uses(view, name) && !settingOf(name).kind);
  const { hide = [], lock = [], ...set } = change;
  const own = namesIn(set).filter((name) => uses(view, name) && !(name in NO_LESSON));
  const shown = {
    ...changeOf([...fresh, ...pinned], (name) => DEFAULTS[name]),
    ...changeOf(own, (name) => change[name]),
  };
  const table = steps.findLast((one) => one.table)?.table;
  return { shown, pinned, view, taught: { lesson, hide, lock, view, show, knobs, table } };
}

/** The state at a step, for a student who has touched nothing. @param {Lesson} lesson @param {number} step @param {string} [student] */
export const stateAt = (lesson, step, student) =>
  goToStep(assign(INITIAL_STATE, "digits", { student }), lesson, step);

/** @param {Lesson} lesson */
export const everyStep = (lesson) => lesson.steps.map((_, index) => shownAt(lesson, index + 1));

/** A lesson starts from a scene's own points, not from the visitor's. @param {import("./names.js").ViewId} view */
const freshWork = (view) =>
  changeOf(
    NAMES.filter((name) => settingOf(name).boundTo && uses(view, name)),
    (name) => DEFAULTS[name],
  );

/** Whether a visitor can take the lesson without a locked setting changing. @param {State} state @param {Lesson} lesson */
export function canTake(state, lesson) {
  const outside = leaveLesson(state);
  return everyStep(lesson).every(({ shown, view }) =>
    allows(outside, { ...freshWork(view), ...shown }),
  );
}

/** @param {State} state @param {Lesson} lesson @param {number} wanted Counted from 1. */
export function goToStep(state, lesson, wanted) {
  const step = Math.max(1, Math.min(wanted, lesson.steps.length));
  const { shown, pinned, view, taught } = shownAt(
    lesson,
    step,
    lesson.lab ? current(state).student : undefined,
  );
  const from = current(state).taught?.lesson === lesson ? (current(state).step ?? 1) : 0;
  const outside = assign(state, view, { taught: undefined });
  const everSet = setBy(lesson.steps).change;
  const setBefore = setBy(lesson.steps.slice(0, from)).change;
  const setOnTheWay = setBy(lesson.steps.slice(from, step)).change;

  const applies = (/** @type {Name} */ name) => {
    const { kind } = settingOf(name);
    if (pinned.includes(name) && kind === "work") return true;
    if (!kind || pinned.includes(name))
      return name in everSet || allows(outside, { [name]: shown[name] }, view);
    // A student's work and choices are replaced only by the step that sets them, not by each step after that.
    const isNew = name in setOnTheWay || !isSame(name, setBefore[name], shown[name]);
    return isNew || (kind !== "work" && view !== current(state).view);
  };
  const change = changeOf(namesIn(shown).filter(applies), (name) => shown[name]);
  const cleared = from === 0 ? freshWork(view) : {};
  return applyChange(outside, { ...cleared, ...change, step, taught }, { view, byAuthor: true });
}

/** The open lab's first step for someone else, with no work left from the last student. @param {State} state @param {Lesson} lab @param {string} [student] */
export function handOver(state, lab, student) {
  const blank = { student, taught: undefined, drawing: DEFAULTS.drawing };
  return goToStep(assign(state, "digits", blank), lab, 1);
}

/** The settings that leaving a lesson puts back. A drawing stays as the student left it. */
const PUT_BACK = NAMES.filter((name) => {
  const { kind, boundTo } = settingOf(name);
  return !kind || kind === "standing" || boundTo;
});

/** Copies those settings, in the views that the lesson uses. @param {State} to @param {State} from @param {Lesson} lesson */
function copyAffected(to, from, lesson) {
  return everyStep(lesson).reduce((next, { view }) => {
    const names = PUT_BACK.filter((name) => uses(view, name));
    return assign(
      next,
      view,
      changeOf(names, (name) => from[view][name]),
    );
  }, to);
}

/** Opens a lesson for a visitor, who gets the present screen back on leaving it. @param {State} state @param {Change} naming @param {Lesson} lesson */
export function enterLesson(state, naming, lesson) {
  const outside = leaveLesson(state);
  const before = toLink(writeEntries(copyAffected(INITIAL_STATE, outside, lesson)));
  return goToStep(assign(outside, "digits", { ...naming, before }), lesson, 1);
}

/** @param {State} state */
export function leaveLesson(state) {
  const { before, taught } = current(state);
  const outside = assign(state, "digits", NO_LESSON);
  if (!before || !taught) return outside;
  return copyAffected(
    outside,
    withGiven(INITIAL_STATE, readEntries(fromLink(before))),
    taught.lesson,
  );
}
