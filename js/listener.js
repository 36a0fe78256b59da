/** Lets a caller follow and stop a long call. */

import { checkKeys, invalid } from "./arguments.js";

/**
 * @typedef {(share: number, stage: import("../pkg/misfit.js").Stage) => void} OnProgress
 * @typedef {{ onProgress?: OnProgress, signal?: AbortSignal }} Context
 */

/** The engine stops when its listener throws. @param {Context} [context] @returns {OnProgress | undefined} */
export function listenerFor(context) {
  if (context === undefined) return undefined;
  checkKeys("context", context, ["onProgress", "signal"]);
  const { onProgress = () => {}, signal } = context;
  if (typeof onProgress !== "function") throw invalid("onProgress", "a function", onProgress);
  signal?.throwIfAborted();
  return (share, stage) => {
    onProgress(share, stage);
    signal?.throwIfAborted();
  };
}
