/** The one way in which the state changes, whether by a control, an attribute, a lesson or Undo. */

import { VIEWS } from "./names.js";
import { DEFAULTS, NAMES, changeOf, settingOf } from "./settings.js";

/**
 * @import { Lock, ViewId } from "./names.js"
 * @import { Change, Name, Settings, State } from "./settings.js"
 */

/** The settings of the view that is showing. @param {State} state */
export const current = (state) => state[state.digits.view];

/** @param {Change} change */
export const namesIn = (change) => /** @type {Name[]} */ (Object.keys(change));

/** @param {ViewId} view @param {Name} name */
export const uses = (view, name) => settingOf(name).sharedBy.some((group) => group.includes(view));

/** The views that a setting reaches from `view`. One that `view` does not use reaches those that do. @param {ViewId} view @param {Name} name */
function groupOf(view, name) {
  const { sharedBy } = settingOf(name);
  return sharedBy.find((group) => group.includes(view)) ?? sharedBy[0];
}

/** @param {State} state @param {ViewId} view @param {Name} name */
export const valueOf = (state, view, name) => state[groupOf(view, name)[0]][name];

/** @param {Name} name @param {unknown} a @param {unknown} b */
export function isSame(name, a, b) {
  if (a === b) return true;
  const { codec } = settingOf(name);
  return (
    a !== undefined && b !== undefined && codec !== undefined && codec.write(a) === codec.write(b)
  );
}

/** @param {Settings} settings @param {Lock} lock */
export const locks = ({ lock: given, taught }, lock) =>
  given.includes(lock) || Boolean(taught?.lock.includes(lock));

/** @param {State} state @param {Name} name */
export const isLocked = (state, name) =>
  (settingOf(name).lockedBy ?? []).some((lock) => locks(current(state), lock));

/** Sets values and nothing else. What does not change keeps its identity. @param {State} state @param {ViewId} view @param {Change} change */
export function assign(state, view, change) {
  let next = state;
  for (const name of namesIn(change)) {
    if (isSame(name, valueOf(state, view, name), change[name])) continue;
    for (const member of groupOf(view, name))
      next = { ...next, [member]: { ...next[member], [name]: change[name] } };
  }
  return next;
}

/** What changing `cause` does to other settings. @param {State} state @param {ViewId} from @param {Name} cause */
function resetsBy(state, from, cause) {
  const resets = [];
  for (const name of NAMES.filter((other) => settingOf(other).resetBy?.includes(cause))) {
    const { survives } = settingOf(name);
    for (const view of groupOf(from, cause).filter((member) => uses(member, name))) {
      const value = survives ? survives(state[view][name], cause) : DEFAULTS[name];
      if (!isSame(name, value, state[view][name])) resets.push({ view, name, value });
    }
  }
  return resets;
}

/** @param {State} state @param {ViewId} view @param {Change} change */
const differing = (state, view, change) =>
  namesIn(change).filter((name) => !isSame(name, valueOf(state, view, name), change[name]));

/** Whether the locks let a visitor make the whole change. @param {State} state @param {Change} change @param {ViewId} [view] */
export function allows(state, change, view = change.view ?? current(state).view) {
  const strandsLocked = (/** @type {Name} */ cause) =>
    resetsBy(state, view, cause).some(
      ({ name }) => settingOf(name).kind === "work" && isLocked(state, name),
    );
  return !differing(state, view, change).some(
    (name) => isLocked(state, name) || strandsLocked(name),
  );
}

/**
 * Applies a change, and resets what it outdates. A visitor's change that the locks forbid does
 * nothing. The author, who set the locks, is not held by them.
 * @param {State} state @param {Change} change
 * @param {{ view?: ViewId, byAuthor?: boolean }} [source] `view` is whose settings are meant.
 */
export function applyChange(
  state,
  change,
  { view = change.view ?? current(state).view, byAuthor = false } = {},
) {
  if (!byAuthor && !allows(state, change, view)) return state;
  let next = assign(state, view, change);
  for (const cause of differing(state, view, change)) {
    for (const reset of resetsBy(next, view, cause)) {
      const isHeld = isLocked(state, reset.name) && settingOf(reset.name).boundTo !== cause;
      if (!isHeld && !(reset.name in change))
        next = assign(next, reset.view, { [reset.name]: reset.value });
    }
  }
  return next;
}

/** Makes in `state` the changes that led from `before` to `after`. @param {State} state @param {State} before @param {State} after */
export const replay = (state, before, after) =>
  VIEWS.reduce((next, view) => {
    const changed = NAMES.filter(
      (name) => uses(view, name) && !isSame(name, before[view][name], after[view][name]),
    );
    return applyChange(
      next,
      changeOf(changed, (name) => after[view][name]),
      { view, byAuthor: true },
    );
  }, state);

/** Takes from `source` all that the showing view does not share. @param {State} state @param {State} source */
export function withOtherViewsOf(state, source) {
  const shown = current(state).view;
  return VIEWS.reduce((next, view) => {
    const own = NAMES.filter((name) => uses(view, name) && !groupOf(view, name).includes(shown));
    return assign(
      next,
      view,
      changeOf(own, (name) => source[view][name]),
    );
  }, state);
}
