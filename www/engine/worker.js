import { perform } from "./jobs/index.js";

export { perform };

/** A job's arrays are its own copies, so they can move to the page. @param {unknown} result */
function buffersOf(result) {
  const parts =
    result instanceof Object && !ArrayBuffer.isView(result) && !Array.isArray(result)
      ? Object.values(result)
      : [result];
  return [
    ...new Set(
      parts.filter(ArrayBuffer.isView).map((array) => /** @type {ArrayBuffer} */ (array.buffer)),
    ),
  ];
}

/** Makes this worker answer the pool. */
export function serve() {
  /** @type {(answer: unknown) => void} */
  let hear;
  const ask = (/** @type {unknown} */ question) => {
    self.postMessage({ question });
    return new Promise((resolve) => (hear = resolve));
  };
  self.onmessage = async ({ data }) => {
    if ("answer" in data) return hear(data.answer);
    self.postMessage({ received: true });
    const reply = await perform(data, (progress) => self.postMessage({ progress }), ask);
    self.postMessage({ reply }, { transfer: buffersOf(reply.result) });
  };
}
