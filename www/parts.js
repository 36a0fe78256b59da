/** Code that only some visitors need. The site fetches each part when it is first asked for. */

const PARTS = {
  table: () => import("./views/table/view.js"),
  pictures: () => import("./pictures/index.js"),
  share: () => import("./embed/dialog.js"),
};

/** @typedef {keyof typeof PARTS} PartName */

/** @type {Map<PartName, unknown>} */
const loaded = new Map();

/** @template {PartName} Name @param {Name} name */
export async function loadPart(name) {
  loaded.set(name, await PARTS[name]());
  return /** @type {Awaited<ReturnType<(typeof PARTS)[Name]>>} */ (loaded.get(name));
}

/**
 * A part as a result, so that its loading and its failure show like any other's.
 * @template {PartName} Name
 * @param {import("./work.js").Work} work @param {Name} name
 * @returns {Awaited<ReturnType<(typeof PARTS)[Name]>> | undefined}
 */
export const partFor = (work, name) =>
  /** @type {any} */ (loaded.get(name)) ?? work.get(`part/${name}`, 0, () => loadPart(name)).value;
