/** Everything that a worker can be asked to do. */

import initEngine, { freshSeed } from "../../../pkg/misfit.js";
import * as digits from "./digits.js";
import { idxHeader, inflate } from "./files.js";
import * as plane from "./plane.js";
import { release } from "./slots.js";
import * as study from "./study.js";
import * as table from "./table.js";

export const jobs = {
  ...digits,
  ...study,
  ...plane,
  ...table,
  idxHeader,
  release,
  freshSeed: () => freshSeed(),
};

/**
 * @typedef {{ name: keyof typeof jobs, args: any, engine: Blob }} Request
 * @typedef {{ result?: unknown, error?: { message: string, code?: string, details?: unknown, fatal: boolean } }} Reply
 */

const REPORT_EVERY_MS = 100;

/** @type {Promise<void> | undefined} */
let started;

/** @param {Blob} engine */
async function start(engine) {
  await initEngine({ module_or_path: await inflate(new File([engine], "misfit.wasm")) });
}

/** @param {Request} request @param {(share: number) => void} onShare @returns {Promise<Reply>} */
export async function perform({ name, args, engine }, onShare) {
  let reportedAt = performance.now();
  const report = (/** @type {number} */ share) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    onShare(share);
  };
  try {
    await (started ??= start(engine).catch((error) => {
      started = undefined;
      throw error;
    }));
    return { result: await jobs[name](args, report) };
  } catch (thrown) {
    const { message, code, details } = /** @type {Error & { code?: string, details?: unknown }} */ (
      thrown
    );
    // A trap, such as running out of memory, leaves the module in no known state.
    return { error: { message, code, details, fatal: thrown instanceof WebAssembly.RuntimeError } };
  }
}
