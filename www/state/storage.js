/** What the browser keeps between visits. A sandbox has no storage, and any can be full. */

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @param {Shelf} shelf @param {string} key */
export function stored(shelf, key) {
  try {
    return window[shelf].getItem(`misfit:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. @param {Shelf} shelf @param {string} key @param {string} value Empty: forgets it. */
export function store(shelf, key, value) {
  try {
    if (value) window[shelf].setItem(`misfit:${key}`, value);
    else window[shelf].removeItem(`misfit:${key}`);
    return true;
  } catch {
    return false;
  }
}
