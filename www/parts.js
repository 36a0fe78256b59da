/** Code that only some visitors need. The site fetches each part when it is first asked for. */

const PARTS = {
  table: () => import("./views/table/view.js"),
  pictures: () => import("./pictures/index.js"),
  lessons: () => import("./lessons/index.js"),
  marking: () => import("./marking/view.js"),
  notebook: () => import("./notebook/index.js"),
  share: () => import("./embed/dialog.js"),
};

/**
 * @typedef {keyof typeof PARTS} PartName
 * @typedef {{ [Name in PartName]: Awaited<ReturnType<(typeof PARTS)[Name]>> }} Modules
 */

/**
 * @template {PartName} Name
 * @typedef {Modules[Name]} Part
 */

/** @type {Map<PartName, unknown>} */
const loaded = new Map();

/**
 * @template {PartName} Name
 * @param {Name} name
 */
export async function loadPart(name) {
  loaded.set(name, await PARTS[name]());
  return /** @type {Part<Name>} */ (loaded.get(name));
}

/**
 * The part, if it is here already.
 * @template {PartName} Name
 * @param {Name} name
 */
export const loadedPart = (name) => /** @type {Part<Name> | undefined} */ (loaded.get(name));

/**
 * A part as a result, so that its loading and its failure show like any other's.
 * @template {PartName} Name
 * @param {import("./work.js").Work} work @param {Name} name
 * @returns {Part<Name> | undefined}
 */
export const partFor = (work, name) =>
  loadedPart(name) ?? /** @type {any} */ (work.get(`part/${name}`, 0, () => loadPart(name)).value);
