/** Lets results that end at nearly the same time appear at once, which is calmer and saves painting. */

/** How long a result waits for the others. */
export const WAIT_MS = 150;

let running = 0;
/** @type {(() => void)[]} */
const waiting = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function release() {
  clearTimeout(timer);
  for (const resume of waiting.splice(0)) resume();
}

/** @template T @param {Promise<T>} result @returns {Promise<T>} */
export function together(result) {
  running++;
  return new Promise((resolve, reject) => {
    result
      .then((value) => {
        if (waiting.length === 0) timer = setTimeout(release, WAIT_MS);
        waiting.push(() => resolve(value));
      }, reject)
      .finally(() => --running === 0 && release());
  });
}
