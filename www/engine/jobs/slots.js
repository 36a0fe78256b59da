/** Keeps what was built in the module under a name, until it is replaced or its owner leaves. */

/** @type {Map<string, { key?: string, value: { free(): void } }>} */
const slots = new Map();

/** @param {string} slot Starts with the owner's name and a slash. @param {{ free(): void }} value @param {string} [key] */
export function hold(slot, value, key) {
  slots.get(slot)?.value.free();
  slots.set(slot, { key, value });
}

/** What the pool has delivered to a slot. @param {string} slot @returns {any} */
export const held = (slot) => slots.get(slot)?.value;

/**
 * Builds a value, unless the slot has it already.
 * @template {{ free(): void }} T
 * @param {string} slot @param {unknown} recipe What the value depends on. @param {() => T} build
 * @returns {T}
 */
export function kept(slot, recipe, build) {
  const key = JSON.stringify(recipe);
  if (slots.get(slot)?.key !== key) {
    // The old value goes first, to make room.
    drop(slot);
    hold(slot, build(), key);
  }
  return held(slot);
}

/** Where a set's first class is kept until the whole set comes. @param {string} slot */
export const openingOf = (slot) => `${slot}/opening`;

/** @param {string} slot */
export function drop(slot) {
  slots.get(slot)?.value.free();
  slots.delete(slot);
}

/** @param {{ owner: string }} args */
export function release({ owner }) {
  for (const slot of slots.keys()) if (slot.startsWith(`${owner}/`)) drop(slot);
}

/**
 * Frees a handle once `use` is done with it.
 * @template {{ free(): void }} T
 * @template R
 * @param {T} handle @param {(handle: T) => R} use
 */
export function borrow(handle, use) {
  try {
    return use(handle);
  } finally {
    handle.free();
  }
}
