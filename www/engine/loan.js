/** Lends bytes to one worker after another. A model of the full set is too large to copy for each. */

/**
 * @param {Uint8Array} bytes @param {() => void} onLost Called if a worker ends while it has them.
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
      if (bytes.length === 0) onLost();
      endTurn();
    }
    if (bytes.length > 0) return { bytes, transfer: [bytes.buffer], onReturn };
    endTurn();
    throw Object.assign(new Error(), { code: "workerLost" });
  };
}
