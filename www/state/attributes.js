/** What happens when a host page changes one attribute of a live element. */

import { applyChange, assign, current, namesIn } from "./change.js";
import { withGiven } from "./link.js";
import { VIEWS } from "./names.js";
import { DEFAULTS, changeOf, settingOf } from "./settings.js";

/**
 * @import { Given } from "./link.js"
 * @import { Change, Name, State } from "./settings.js"
 */

/** @param {Change} change @param {(name: Name) => unknown} isWanted */
const partOf = (change, isWanted) =>
  changeOf(namesIn(change).filter(isWanted), (name) => change[name]);

/** The other attributes still hold, though this one would reset them. @param {State} state @param {Given} changed @param {Given} all */
export function withAttributeChanged(state, changed, all) {
  const causes = namesIn(changed.change);
  const isReset = (/** @type {Name} */ name) =>
    causes.some((cause) => settingOf(name).resetBy?.includes(cause));
  // A plain attribute is for the view that shows, so it moves with the view.
  const moving = partOf(
    all.change,
    (name) => causes.includes("view") && settingOf(name).sharedBy.length > 1,
  );
  const vacated = assign(
    state,
    current(state).view,
    changeOf(namesIn(moving), (name) => DEFAULTS[name]),
  );
  const next = applyChange(
    vacated,
    { ...partOf(all.change, isReset), ...moving, ...changed.change },
    { byAuthor: true },
  );
  const others = Object.fromEntries(
    VIEWS.map((view) => [
      view,
      { ...partOf(all.others[view] ?? {}, isReset), ...changed.others[view] },
    ]),
  );
  return withGiven(next, { ...changed, change: {}, others });
}
