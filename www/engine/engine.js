/**
 * The one pool that every element on the page shares.
 *
 * Its workers are classic Blob workers, the one kind that starts from a file, in a sandboxed frame
 * and from another origin. They are sent bytes and never Blobs, which WebKit's cannot read from a file.
 */

import { asset, forgetAssets } from "./assets.js";
import { Pool, withBases } from "./pool.js";
import { damaged, fromBytes, unpack } from "./unpack.js";
import startJobs from "./worker.js?function";

/**
 * @import { Cargo, RunOptions } from "./pool.js"
 * @typedef {typeof import("./jobs/index.js").jobs} Jobs
 */

const MOST_AT_ONCE = 4;

/** One lane for each core. @param {number} first */
const lanesFrom = (first) =>
  Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MOST_AT_ONCE) },
    (_, index) => first + index,
  );

export const LANES = {
  /** Answers the pen and the scroll bar, and so never trains. */
  quick: [0],
  /** Related jobs share one of these two, and so its caches. */
  first: [1],
  second: [2],
  any: lanesFrom(1),
  /** As many, for long work that must leave the first lane free. */
  later: lanesFrom(2),
};

/** Sends `change` when workers turn out to be unavailable. */
export const status = new EventTarget();

const workerUrl = URL.createObjectURL(
  new Blob([`"use strict";(${startJobs})().serve()`], { type: "text/javascript" }),
);
/** @type {ReturnType<typeof startJobs> | undefined} */
let jobsHere;

const pool = new Pool({
  startWorker: () => new Worker(workerUrl),
  performHere: (...job) => (jobsHere ??= startJobs()).perform(...job),
  onNoWorkers: () => status.dispatchEvent(new Event("change")),
});

/** @param {number[]} lanes */
export const retire = (lanes) => pool.retire(lanes);

export const isOnMainThread = () => pool.onMainThread;

/**
 * Something that workers must hold, with the job that gives it to them.
 * @template {keyof Jobs} Name
 * @param {string} slot Starts with an owner's name and a slash, unless all share it.
 * @param {string} key @param {Name} name
 * @param {() => Promise<Omit<Parameters<Jobs[Name]>[0], "slot"> & import("./pool.js").Handling>} contents
 * @returns {Cargo}
 */
export const cargo = (slot, key, name, contents) => ({
  slot,
  key,
  async delivery() {
    const { transfer, onReturn, ...args } = await contents();
    return { name, args: { ...args, slot }, transfer, onReturn };
  },
});

/** @type {WeakMap<object, Promise<WebAssembly.Module>>} By their files, so that all workers share one compilation. */
const modules = new WeakMap();

/** @param {string} name */
async function moduleOf(name) {
  const bytes = await asset(name);
  async function compile() {
    const { bytes: code } = await unpack(fromBytes({ name, bytes }));
    return WebAssembly.compile(code).catch((cause) => Promise.reject(damaged(name, cause)));
  }
  if (!modules.has(bytes)) modules.set(bytes, compile());
  return { module: await /** @type {Promise<WebAssembly.Module>} */ (modules.get(bytes)) };
}

const ENGINE = cargo("engine", "", "startEngine", () => moduleOf("misfit.wasm"));

export const READER = cargo("reader", "", "startReader", () => moduleOf("table.wasm"));

/**
 * @template {keyof Jobs} Name
 * @param {number[]} lanes @param {Name} name @param {Parameters<Jobs[Name]>[0]} args @param {RunOptions} [options]
 * @returns {Promise<Awaited<ReturnType<Jobs[Name]>>>}
 */
export async function run(lanes, name, args, { needs = [], ...options } = {}) {
  for (const { download } of withBases(needs))
    if (download) await download({ signal: options.signal });
  return pool.run(lanes, { name, args }, { ...options, needs: [ENGINE, ...needs] });
}

/** @type {Map<string, AbortController>} */
const owners = new Map();
let ownersSoFar = 0;

/** A name under which workers keep one element's models. */
export const newOwner = () => `element-${++ownersSoFar}`;

/** @param {string} owner */
export function acquire(owner) {
  if (owners.has(owner)) return;
  const presence = new AbortController();
  owners.set(owner, presence);
  // Compiling then overlaps the download of the data. A failure shows in the first real job.
  for (const lanes of [LANES.first, LANES.quick])
    run(lanes, "warmUp", undefined, { signal: presence.signal }).catch(() => {});
}

/** Frees an element's models and, after the last element, the workers and the data. @param {string} owner */
export function release(owner) {
  owners.get(owner)?.abort();
  if (!owners.delete(owner)) return;
  if (owners.size === 0) {
    pool.close();
    forgetAssets();
  }
  pool.release(`${owner}/`, { name: "release", args: { owner } });
}
