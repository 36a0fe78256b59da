/**
 * Results that follow their inputs.
 *
 * A view asks for each result that it shows, by name and inputs, every time it renders. It gets
 * only what those inputs made. Work that a render no longer asks for is stopped.
 */

/**
 * @template T
 * @template [SoFar=never]
 * @typedef {object} Result
 * @property {"running" | "done" | "failed" | "stopped"} status
 * @property {T} [value] Once it is done.
 * @property {SoFar} [partial] What it has so far.
 * @property {number} [progress] From 0 to 1, if it is known.
 * @property {unknown} [error]
 * @property {T} [outdated] From `follow`: what earlier inputs made. Whoever shows it must mark it.
 */

/**
 * @template [SoFar=never]
 * @typedef {{ signal: AbortSignal, onProgress(share?: number, partial?: SoFar): void }} Context
 */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {Result<any, any>} result
 * @property {AbortController} controller
 * @property {number} startedAt
 * @property {boolean} [isOvertaken] Newer inputs are waiting for it to end.
 */

/** Work that takes longer than this gets a way to stop it. */
export const SLOW_MS = 1000;
/** How long `follow` lets overtaken work run. */
export const PATIENCE_MS = 400;

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let idsSoFar = 0;

/** Stands for a large value among the inputs. @param {object} [value] */
export function idOf(value) {
  if (value && !ids.has(value)) ids.set(value, ++idsSoFar);
  return value && ids.get(value);
}

/** The value, or else the outdated one. @template T @param {Result<T, unknown>} [result] */
export const latestOf = (result) => result?.value ?? result?.outdated;

export class Work {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<string>} */
  #asked = new Set();
  #host;

  /** @param {import("lit").ReactiveControllerHost} host */
  constructor(host) {
    this.#host = host;
    host.addController(this);
  }

  /**
   * @template T
   * @template [SoFar=never]
   * @param {string} name @param {unknown} inputs @param {(context: Context<SoFar>) => Promise<T>} work
   * @returns {Result<T, SoFar>}
   */
  get(name, inputs, work) {
    this.#asked.add(name);
    const key = JSON.stringify(inputs);
    const entry = this.#entries.get(name);
    return entry?.key === key ? entry.result : this.#start(name, key, work);
  }

  /**
   * As `get`, for inputs that follow a pointer. Running work may finish before the newest inputs
   * start, so that something is shown during a drag.
   * @template T
   * @param {string} name @param {unknown} inputs @param {(context: Context) => Promise<T>} work
   * @returns {Result<T, unknown>}
   */
  follow(name, inputs, work) {
    this.#asked.add(name);
    const key = JSON.stringify(inputs);
    const entry = this.#entries.get(name);
    if (entry?.key === key) return entry.result;
    const outdated = latestOf(entry?.result);
    if (entry?.result.status !== "running") return this.#start(name, key, work, outdated);
    if (!entry.isOvertaken) {
      entry.isOvertaken = true;
      setTimeout(() => this.#update(name, entry, { status: "stopped" }), PATIENCE_MS);
    }
    return { status: "running", outdated };
  }

  /** The newest value under a name, for work that goes on from it. @param {string} name */
  latest(name) {
    return latestOf(this.#entries.get(name)?.result);
  }

  /** @param {string} name @param {string} key @param {(context: Context<any>) => Promise<unknown>} work @param {unknown} [outdated] */
  #start(name, key, work, outdated) {
    this.#entries.get(name)?.controller.abort();
    const controller = new AbortController();
    /** @type {Entry} */
    const entry = {
      key,
      controller,
      startedAt: performance.now(),
      result: { status: "running", outdated },
    };
    this.#entries.set(name, entry);
    const update = (/** @type {Partial<Entry["result"]>} */ news) =>
      this.#update(name, entry, news);
    const slow = setTimeout(() => update({}), SLOW_MS + 1);
    work({
      signal: controller.signal,
      onProgress: (progress, partial = entry.result.partial) => update({ progress, partial }),
    })
      .then(
        (value) => update({ status: "done", value, outdated: undefined }),
        (error) => update({ status: "failed", error, outdated: undefined }),
      )
      .finally(() => clearTimeout(slow));
    return entry.result;
  }

  /** @param {string} name @param {Entry} entry @param {Partial<Entry["result"]>} news */
  #update(name, entry, news) {
    if (this.#entries.get(name) !== entry || entry.result.status !== "running") return;
    entry.result = { ...entry.result, ...news };
    // The parts of a failed job may still be running.
    if (news.status === "stopped" || news.status === "failed") entry.controller.abort();
    if (news.status === "stopped" && entry.isOvertaken) entry.key = "";
    this.#host.requestUpdate();
  }

  /** @param {Result<unknown>["status"]} status */
  #askedWith(status) {
    return [...this.#entries].filter(
      ([name, { result, key }]) => this.#asked.has(name) && result.status === status && key !== "",
    );
  }

  /** How the work that this render has asked for is going. */
  get overview() {
    const running = this.#askedWith("running").map(([, entry]) => entry);
    return {
      isRunning: running.length > 0,
      isSlow: running.some(({ startedAt }) => performance.now() - startedAt > SLOW_MS),
      progress: running.find(({ result }) => result.progress !== undefined)?.result.progress,
      isStopped: this.#askedWith("stopped").length > 0,
      errors: this.#askedWith("failed").map(([, { result }]) => result.error),
    };
  }

  get isIdle() {
    return [...this.#entries.values()].every(({ result }) => result.status !== "running");
  }

  /** Stops work until its inputs change or it is resumed. @param {string} [prefix] Of the names to stop. */
  stop(prefix = "") {
    for (const [name, entry] of this.#entries) {
      if (name.startsWith(prefix)) this.#update(name, entry, { status: "stopped" });
    }
  }

  /** For a result that has been lost since it was made. @param {string} name @param {unknown} inputs @param {unknown} error */
  fail(name, inputs, error) {
    const entry = this.#entries.get(name);
    if (entry?.key !== JSON.stringify(inputs)) return;
    entry.result = { status: "failed", error };
    this.#host.requestUpdate();
  }

  /** Starts again whatever was stopped or failed. */
  resume() {
    this.#discard((_, { status }) => status === "stopped" || status === "failed");
    this.#host.requestUpdate();
  }

  /** Computes afresh. @param {string} [prefix] Of the names to forget. */
  forget(prefix = "") {
    this.#discard((name) => name.startsWith(prefix));
    this.#host.requestUpdate();
  }

  /** Stops what is running until the next render. Finished results stay. */
  pause() {
    this.#discard((_, { status }) => status === "running");
  }

  /** @param {(name: string, result: Entry["result"]) => boolean} isUnwanted */
  #discard(isUnwanted) {
    for (const [name, { result, controller }] of this.#entries) {
      if (!isUnwanted(name, result)) continue;
      this.#entries.delete(name);
      controller.abort();
    }
  }

  hostUpdated() {
    this.#discard((name) => !this.#asked.has(name));
    this.#asked.clear();
  }

  hostConnected() {
    this.#host.requestUpdate();
  }

  hostDisconnected() {
    this.pause();
  }
}
