/** The state as a link or as attributes: a list of names and values. */

import { text } from "../text.js";
import { assign, current, isSame, uses } from "./change.js";
import { VIEWS } from "./names.js";
import { DEFAULTS, INITIAL_STATE, NAMES, settingOf } from "./settings.js";
import { VERSION, VERSION_1_SETTINGS } from "./versions.js";

/**
 * @import { ViewId } from "./names.js"
 * @import { Change, Name, State } from "./settings.js"
 * @typedef {[string, string][]} Entries
 * @typedef {{ change: Change, others: Partial<Record<ViewId, Change>>, problems: string[] }} Given
 *   `change` is for the view that it opens, and `others` holds what `plane.nu` and the like set.
 */

/** The value that undoes what an attribute or a lesson set. */
const DEFAULT_WORD = "default";

export const LINKED = NAMES.filter((name) => settingOf(name).codec);
const hasSeveralValues = (/** @type {Name} */ name) => settingOf(name).sharedBy.length > 1;

/** @type {Map<string, { name: Name, view?: ViewId }>} In lower case, as HTML makes attributes. */
const KEYS = new Map();
for (const name of LINKED) {
  KEYS.set(name.toLowerCase(), { name });
  for (const view of hasSeveralValues(name) ? VIEWS : [])
    KEYS.set(`${view}.${name.toLowerCase()}`, { name, view });
}

export const ATTRIBUTES = ["v", ...KEYS.keys()];

/** The entry that undoes an attribute. @param {string} key @returns {Entries} */
export const withoutAttribute = (key) => (KEYS.has(key) ? [[key, DEFAULT_WORD]] : []);

/** @param {Name} name @param {string} written @returns {{ change: Change, rejected?: string }} */
function readValue(name, written) {
  if (written === DEFAULT_WORD) return { change: { [name]: DEFAULTS[name] } };
  const { codec } = settingOf(name);
  const value = codec?.read(written);
  if (value === undefined) return { change: {}, rejected: written };
  return { change: { [name]: value }, rejected: codec?.rejects?.(written).join(",") || undefined };
}

/** Points that are given are also what Restore returns to. @param {Change} change @returns {Change} */
const asGiven = (change) => ("points" in change ? { restore: change.points, ...change } : change);

/** Reads what it can, and names what it cannot. @param {Entries} entries @returns {Given} */
export function readEntries(entries) {
  /** @type {Given} */
  const given = { change: {}, others: {}, problems: [] };
  const isVersion1 = entries.some(([key, written]) => key === "v" && written === "1");
  for (const [key, written] of [...(isVersion1 ? fromLink(VERSION_1_SETTINGS) : []), ...entries]) {
    const { name, view } = KEYS.get(key.toLowerCase()) ?? {};
    if (key === "v") {
      if (written !== "1" && written !== String(VERSION))
        given.problems.push(text.link.version(written));
    } else if (name) {
      const { change, rejected } = readValue(name, written);
      Object.assign(view ? (given.others[view] ??= {}) : given.change, change);
      if (rejected !== undefined) given.problems.push(text.link.invalid(name, rejected));
    } else {
      given.problems.push(text.link.unknown(key, written));
    }
  }
  return { ...given, change: asGiven(given.change) };
}

/** @param {State} state @param {Given} given */
export function withGiven(state, { change, others }) {
  const next = assign(state, change.view ?? current(state).view, change);
  return VIEWS.reduce((all, view) => assign(all, view, others[view] ?? {}), next);
}

/**
 * The version and the view, then whatever it takes to reach `state` from the defaults, and also from
 * each of `starts`, such as a page whose attributes set other defaults.
 * @param {State} state @param {State[]} [starts] @returns {Entries}
 */
export function writeEntries(state, starts = []) {
  const shown = current(state).view;
  /** @type {Entries} */
  const entries = [["v", String(VERSION)]];
  let reached = [INITIAL_STATE, ...starts];
  for (const name of LINKED) {
    for (const view of new Set([shown, ...VIEWS].filter((one) => uses(one, name)))) {
      const value = state[view][name];
      const isReached = reached.every((other) => isSame(name, other[view][name], value));
      if (isReached && !(name === "view" && view === shown)) continue;
      const key = hasSeveralValues(name) && view !== shown ? `${view}.${name}` : name;
      entries.push([
        key,
        value === undefined ? DEFAULT_WORD : (settingOf(name).codec?.write(value) ?? ""),
      ]);
      reached = reached.map((other) => assign(other, view, asGiven({ [name]: value })));
    }
  }
  return entries;
}

/** @param {Entries} entries */
export const toLink = (entries) =>
  new URLSearchParams(entries).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");

/** @param {string} link @returns {Entries} */
export const fromLink = (link) => [...new URLSearchParams(link)];
