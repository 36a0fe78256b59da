/** The page's User Timing entries. */

const MOST_KEPT = 2000;

/** Keeps only recent measures, so that a long visit does not grow. @param {string} name @param {number} start */
export function measure(name, start) {
  if (performance.getEntriesByName(name).length >= MOST_KEPT) performance.clearMeasures(name);
  performance.measure(name, { start });
}

let isMarked = false;

/** Marks the first results on the page, once they are painted. */
export function markReady() {
  if (isMarked) return;
  isMarked = true;
  requestAnimationFrame(() => setTimeout(() => performance.mark("misfit:ready")));
}
