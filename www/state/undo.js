/** Remembers a student's work whenever anything replaces it. */

import { isSame, uses } from "./change.js";
import { VIEWS } from "./names.js";
import { NAMES, changeOf, settingOf } from "./settings.js";

/**
 * @import { ViewId } from "./names.js"
 * @import { Change, Name, State } from "./settings.js"
 * @typedef {Partial<Record<ViewId, Change[]>>} Past For each view, the changes that undo its latest ones, newest last.
 */

const DEPTH = 100;

/** The change that brings back a view's work, if it differs. @param {ViewId} view @param {State} before @param {State} after */
function wayBack(view, before, after) {
  const differs = (/** @type {Name} */ name) =>
    !isSame(name, before[view][name], after[view][name]);
  const work = NAMES.filter((name) => settingOf(name).kind === "work" && uses(view, name));
  if (!work.some(differs)) return undefined;
  // Points come back in their scene, and with the settings that leaving it reset.
  const anchors = work.flatMap((name) => settingOf(name).boundTo ?? []);
  const wasReset = (/** @type {Name} */ name) =>
    anchors.some((anchor) => differs(anchor) && settingOf(name).resetBy?.includes(anchor));
  return changeOf([...work, ...anchors, ...NAMES.filter(wasReset)], (name) => before[view][name]);
}

/** @param {Past} past @param {State} before @param {State} after @returns {Past} */
export function remember(past, before, after) {
  const next = { ...past };
  for (const view of VIEWS) {
    const change = wayBack(view, before, after);
    if (change) next[view] = [...(past[view] ?? []).slice(1 - DEPTH), change];
  }
  return next;
}
