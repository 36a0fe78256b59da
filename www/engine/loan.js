/** Lends bytes to one worker after another. A model of the full set is too large to copy for each. */

const lost = () => Object.assign(new Error(), { code: "workerLost" });

/**
 * @param {Uint8Array} bytes @param {(error: Error) => void} onLost Called if a worker ends while it has them.
 * @returns {() => Promise<{ bytes: Uint8Array } & Required<import("./pool.js").Handling>>} Waits for a turn.
 */
export function lender(bytes, onLost) {
  let lastTurn = Promise.resolve();
  return async () => {
    const before = lastTurn;
    let endTurn = () => {};
    lastTurn = new Promise((resolve) => (endTurn = resolve));
    await before;
    /** @param {Uint8Array} [returned] */
    function onReturn(returned = bytes) {
      bytes = returned;
      if (bytes.length === 0) onLost(lost());
      endTurn();
    }
    if (bytes.length > 0) return { bytes, transfer: [bytes.buffer], onReturn };
    endTurn();
    throw lost();
  };
}
