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
  self.onmessage = async ({ data }) => {
    self.postMessage({ received: true });
    const reply = await perform(data, (progress) => self.postMessage({ progress }));
    self.postMessage({ reply }, { transfer: buffersOf(reply.result) });
  };
}
