/** One element's state. Everything that changes it comes through here. */

import { text } from "../text.js";
import { withAttributeChanged } from "./attributes.js";
import {
  allows,
  applyChange,
  assign,
  current,
  isLocked,
  isSame,
  locks,
  namesIn,
  withOtherViewsOf,
} from "./change.js";
import { canTake, enterLesson, goToStep, handOver, leaveLesson, setBy } from "./lesson.js";
import { readEntries, withGiven, withoutAttribute, writeEntries } from "./link.js";
import { VIEWS } from "./names.js";
import { DEFAULTS, INITIAL_STATE, NAMES, settingOf } from "./settings.js";
import { remember } from "./undo.js";

/**
 * @import { Lesson } from "./step.js"
 * @import { Entries, Given } from "./link.js"
 * @import { Hideable, Lock, Openable, ViewId } from "./names.js"
 * @import { Change, Name, Settings, State } from "./settings.js"
 * @typedef {ReturnType<Store["session"]>} Session What a view sees of the state, and how it changes it.
 * @typedef {{ navigated: boolean, midGesture: boolean, isLinkCurrent: boolean }} Update
 * @typedef {(settings: Settings) => Lesson | Promise<Lesson>} FindLesson
 */

const NAVIGATING = NAMES.filter((name) => settingOf(name).navigates);

/** @param {State} a @param {State} b @param {Name} name */
const differ = (a, b, name) => VIEWS.some((view) => !isSame(name, a[view][name], b[view][name]));

/** The state that attributes and then a link describe. They win over the lesson's step. @param {Given[]} layers @param {Lesson} [lesson] */
function described(layers, lesson) {
  const plain = layers.reduce(withGiven, INITIAL_STATE);
  if (!lesson) return plain;
  const stepped = goToStep(plain, lesson, current(plain).step ?? 1);
  return assign(layers.reduce(withGiven, stepped), "digits", { step: current(stepped).step });
}

/** A step's text is about the data that it names, so the visitor's own waits. @param {Settings} settings @param {string[]} figures */
const withoutOwnData = (settings, figures) => ({
  ...settings,
  files: undefined,
  examples:
    figures.includes("examples") || settings.normal === "own"
      ? settings.examples
      : DEFAULTS.examples,
});

export class Store {
  state = INITIAL_STATE;
  /** @type {string[]} What was wrong with the link, the attributes or a lesson. */
  problems = [];
  isOpen = false;
  /** While a lesson is on its way, the screen that it will replace is not shown. */
  awaitsLesson = false;
  /** @type {import("./undo.js").Past} */
  #past = {};
  #midGesture = false;
  #attributes = readEntries([]);
  #revision = 0;
  #findLesson;
  #onUpdate;

  /** @param {FindLesson} findLesson @param {(update: Update) => void} onUpdate */
  constructor(findLesson, onUpdate) {
    this.#findLesson = findLesson;
    this.#onUpdate = onUpdate;
  }

  get settings() {
    return current(this.state);
  }

  /** @param {State} next @param {{ midGesture?: boolean, navigates?: boolean, undoable?: boolean, isLinkCurrent?: boolean }} [how] */
  #commit(
    next,
    { midGesture = false, navigates = true, undoable = true, isLinkCurrent = false } = {},
  ) {
    const before = this.state;
    // A drag is undone as a whole.
    if (undoable && this.isOpen && !this.#midGesture)
      this.#past = remember(this.#past, before, next);
    this.#midGesture = midGesture && (this.#midGesture || next !== before);
    this.state = next;
    this.#revision++;
    this.#onUpdate({
      navigated: navigates && NAVIGATING.some((name) => differ(before, next, name)),
      midGesture,
      isLinkCurrent,
    });
  }

  /** @param {string[]} problems */
  complain(problems) {
    this.problems = problems;
    this.#commit(this.state, { isLinkCurrent: true });
  }

  /** Calls `use` with the lesson that `settings` name: at once, unless it has to be fetched. @param {Settings} settings @param {(lesson: Lesson) => void} use */
  async #withLesson(settings, use) {
    try {
      const found = this.#findLesson(settings);
      this.awaitsLesson = found instanceof Promise;
      const lesson =
        found instanceof Promise ? await found.finally(() => (this.awaitsLesson = false)) : found;
      if (this.settings.lesson !== settings.lesson) return this.complain(this.problems);
      this.problems = [...this.problems, ...setBy(lesson.steps).problems];
      use(lesson);
    } catch (error) {
      this.complain([
        ...this.problems,
        text.lessons.refused(
          settings.lesson ?? "",
          text.engine.reason(/** @type {Error} */ (error)),
        ),
      ]);
    }
  }

  /** Starts afresh from a link. The visitor's own files, which no link holds, stay. @param {Entries} attributes @param {Entries} link @param {State} [kept] The other views stay as they are in this. */
  open(attributes, link, kept) {
    this.#attributes = readEntries(attributes);
    const layers = [this.#attributes, readEntries(link)];
    const before = this.state;
    const wasOpen = this.isOpen;
    const show = (/** @type {Lesson | undefined} */ lesson) => {
      let next = described(layers, lesson);
      const keepsSet = !differ(before, next, "data") && !differ(before, next, "size");
      if (keepsSet) next = assign(next, "digits", { files: before.digits.files });
      next = assign(next, "table", { file: before.table.file });
      if (kept) next = withOtherViewsOf(next, kept);
      this.#commit(next, { navigates: false, undoable: wasOpen, isLinkCurrent: !kept });
    };
    this.problems = layers.flatMap(({ problems }) => problems);
    show(undefined);
    this.isOpen = true;
    if (this.settings.lesson) this.#withLesson(this.settings, show);
  }

  /** Back or Forward. It keeps what was done since in the other views. @param {Entries} attributes @param {Entries} link */
  returnTo(attributes, link) {
    const there = described([readEntries(attributes), readEntries(link)]);
    const moves = NAVIGATING.filter((name) => differ(this.state, there, name));
    const isSameStep = !differ(this.state, there, "step") && !differ(this.state, there, "lock");
    if (moves.join() !== "view" || !isSameStep) {
      const kept = moves.includes("lesson") ? leaveLesson(this.state) : this.state;
      return this.open(
        attributes,
        link,
        moves.length && !differ(this.state, there, "lock") ? kept : undefined,
      );
    }
    this.#commit(applyChange(this.state, { view: current(there).view }), { navigates: false });
  }

  /** Takes over another element's state. @param {State} state */
  adopt(state) {
    this.#commit(state, { undoable: false });
    this.isOpen = true;
  }

  /** A state in full, written so that it opens on this page and on one without attributes. */
  entries(state = this.state) {
    const { taught, lesson, step, student } = current(state);
    const naming = { ...readEntries([]), change: { lesson, step, student } };
    const starts = [[this.#attributes], [this.#attributes, naming], [naming]];
    return writeEntries(
      state,
      starts.map((layers) =>
        described(layers, layers.includes(naming) ? taught?.lesson : undefined),
      ),
    );
  }

  /** @param {Change} change @param {{ view?: ViewId, byAuthor?: boolean, midGesture?: boolean }} [how] */
  change(change, { midGesture, ...source } = {}) {
    this.#commit(applyChange(this.state, change, source), { midGesture });
  }

  /** The host page changed one attribute. @param {string} key @param {Entries} attributes All that it now has. */
  followAttribute(key, attributes) {
    this.#attributes = readEntries(attributes);
    if (key === "v") return this.open(attributes, []);
    const own = attributes.filter(([name]) => name === key);
    const given = readEntries(own.length ? own : withoutAttribute(key));
    const changed = namesIn(given.change);
    this.problems = given.problems;
    const { taught } = this.settings;
    if (changed.includes("step") && taught) return this.goToStep(given.change.step ?? 1);
    if (changed.includes("lesson") || changed.includes("lessonFile")) return this.#followLesson();

    this.#commit(withAttributeChanged(this.state, given, this.#attributes), { navigates: false });
  }

  #followLesson() {
    const { lesson, lessonFile } = this.#attributes.change;
    const naming = { lesson, lessonFile };
    this.#commit(assign(leaveLesson(this.state), "digits", naming), { navigates: false });
    if (!lesson) return;
    this.#withLesson(this.settings, (found) => {
      const step = this.#attributes.change.step ?? 1;
      this.#commit(goToStep(enterLesson(this.state, naming, found), found, step), {
        navigates: false,
      });
    });
  }

  /** @param {Lesson} lesson */
  canTake(lesson) {
    return canTake(this.state, lesson);
  }

  /** @param {Change} naming Its `lesson`, and its `lessonFile` if it has one. @param {Lesson} lesson */
  enterLesson(naming, lesson) {
    if (!this.canTake(lesson))
      return this.complain([text.lessons.refused(lesson.title, text.lessons.locked)]);
    this.problems = setBy(lesson.steps).problems;
    this.#commit(enterLesson(this.state, naming, lesson));
  }

  /** @param {number} step */
  goToStep(step) {
    const { taught } = this.settings;
    if (taught) this.#commit(goToStep(this.state, taught.lesson, step), { navigates: false });
  }

  /** Starts a lab, or starts it again as someone else. @param {string | undefined} student */
  enrol(student) {
    const { taught } = this.settings;
    if (taught?.lesson.lab)
      this.#commit(handOver(this.state, taught.lesson, student), { navigates: false });
  }

  leaveLesson() {
    this.#commit(leaveLesson(this.state));
  }

  /** @param {ViewId} view */
  session(view) {
    const { state } = this;
    const { taught } = state[view];
    const figures = taught?.view === view ? taught.show : undefined;
    const settings = figures ? withoutOwnData(state[view], figures) : state[view];
    const wayBack = this.#past[view]?.at(-1);
    const undo = () => {
      this.#past = { ...this.#past, [view]: this.#past[view]?.slice(0, -1) };
      this.#commit(applyChange(this.state, wayBack ?? {}, { view }), { undoable: false });
    };
    const change = (/** @type {Change} */ values, { midGesture = false } = {}) =>
      this.change(values, { view, midGesture });
    return {
      settings,
      /** The only ones to show, if a lesson's step names any. */
      figures,
      /** @param {string} figure */
      pictures: (figure) => figures?.includes(figure) ?? true,
      /** Counts every attempt at a change, even one that alters nothing. */
      revision: this.#revision,
      change,
      /** Absent when there is nothing that may be undone. */
      undo: wayBack && allows(state, wayBack, view) ? undo : undefined,
      /** A change that Undo passes over, since it is itself an undoing. @param {Change} values */
      takeBack: (values) =>
        this.#commit(applyChange(this.state, values, { view }), { undoable: false }),
      allows: (/** @type {Change} */ values) => allows(state, values, view),
      isLocked: (/** @type {Name} */ name) => isLocked(state, name),
      locks: (/** @type {Lock} */ lock) => locks(settings, lock),
      shows: (/** @type {Hideable} */ part) =>
        !settings.hide.includes(part) && !settings.taught?.hide.includes(part),
      isOpen: (/** @type {Openable} */ part) => settings.open.includes(part),
      setOpen: (/** @type {Openable} */ part, /** @type {boolean} */ open) =>
        change({
          open: [...settings.open.filter((other) => other !== part), ...(open ? [part] : [])],
        }),
    };
  }
}
