/** Everything that a worker can be asked to do. */

import initEngine, { freshSeed } from "../../../pkg/misfit.js";
import { consensus } from "./consensus.js";
import * as digits from "./digits.js";
import * as copies from "./export.js";
import * as how from "./how.js";
import * as pictures from "./pictures.js";
import * as plane from "./plane.js";
import * as ranking from "./ranking.js";
import {
  describeSet,
  examplePixels,
  holdExamples,
  holdOpening,
  holdSet,
  holdWholeSet,
  idxHeader,
  studiedClasses,
} from "./sets.js";
import { release } from "./slots.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { watchTraining } from "./training.js";

/** @import { OnShare, Reply, Request } from "../pool.js" */

/** Each report costs a render and a paint, on cores that are busy. */
const REPORT_EVERY_MS = 250;

/** @param {{ module: WebAssembly.Module }} args */
async function startEngine({ module }) {
  await initEngine({ module_or_path: module });
}

export const jobs = {
  ...digits,
  ...copies,
  ...how,
  ...study,
  ...pictures,
  ...plane,
  ...table,
  ...ranking,
  consensus,
  describeSet,
  examplePixels,
  holdExamples,
  holdOpening,
  holdSet,
  holdWholeSet,
  studiedClasses,
  idxHeader,
  release,
  startEngine,
  watchTraining,
  freshSeed: () => freshSeed(),
  /** Does nothing, once what it needs has been delivered. */
  warmUp: () => {},
};

/** @param {Request} request @param {OnShare} onShare @param {(question: any) => Promise<any>} ask @returns {Promise<Reply>} */
export async function perform({ name, args }, onShare, ask) {
  let reportedAt = performance.now();
  const report = (/** @type {number} */ share) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    onShare(share);
  };
  try {
    return {
      result: await jobs[/** @type {keyof typeof jobs} */ (name)](
        /** @type {any} */ (args),
        report,
        ask,
      ),
    };
  } catch (thrown) {
    const { message, code, details } = /** @type {Error & { code?: string, details?: unknown }} */ (
      thrown
    );
    // A trap, such as running out of memory, leaves the module in no known state.
    const error = { message, code, details, fatal: thrown instanceof WebAssembly.RuntimeError };
    return { error };
  }
}
