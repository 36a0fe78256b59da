/**
 * Runs jobs on workers, one for each lane.
 *
 * A worker only caches. Whatever a job needs is sent to the worker that lacks it, so stopping a job,
 * or recovering from a crash, is simply ending the worker. Where no worker starts, jobs run on the
 * main thread.
 */

/**
 * @typedef {{ name: string, args: unknown }} Request
 * @typedef {{ result?: unknown, error?: { message: string, fatal: boolean } }} Reply
 * @typedef {(share: number) => void} OnShare
 *
 * @typedef {object} Cargo Something that a worker must hold before it can do a job.
 * @property {string} slot Where the worker keeps it.
 * @property {string} key Tells it from what the slot held before.
 * @property {Cargo} [after] What it builds on.
 * @property {(waiter: import("./assets.js").Waiter) => Promise<unknown>} [download] For files that may not be here yet. No lane waits for it.
 * @property {() => Promise<Request & Handling>} delivery The job that puts it there.
 *
 * @typedef {object} Handling
 * @property {Transferable[]} [transfer]
 * @property {(result?: any) => void} [onReturn] For what is only lent. It gets the job's result, or nothing if that failed.
 *
 * @typedef {object} Listeners
 * @property {OnShare} [onProgress]
 * @property {(question: any) => unknown} [onQuestion] Answers what a job asks midway. After a crash, the job asks again from its start.
 *
 * @typedef {Listeners & { signal?: AbortSignal, urgent?: boolean, needs?: Cargo[] }} RunOptions
 * @typedef {RunOptions & { lanes: number[], request: Request, resolve(value: any): void, reject(error: unknown): void }} Job
 *
 * @typedef {object} Platform
 * @property {() => Worker} startWorker
 * @property {(request: Request, onShare: OnShare, ask: (question: unknown) => Promise<unknown>) => Promise<Reply>} performHere
 * @property {() => void} onNoWorkers
 */

/** A cancelled job gets this long to end by itself, since ending its worker also loses the caches. */
export const GRACE_MS = 200;
/** An idle worker says at once that it has a request. One that has closed says nothing at all. */
export const RECEIPT_MS = 3000;
const ATTEMPTS = 3;

/** Each cargo, after what it builds on. @param {Cargo[]} needs */
export const withBases = (needs) => needs.flatMap((one) => (one.after ? [one.after, one] : one));

class WorkerLost extends Error {
  code = "workerLost";
}

class Lane {
  /** @type {Job | undefined} */
  job;
  /** @type {Worker | undefined} */
  worker;
  /** @type {Map<string, string>} The key of what each slot holds. */
  held = new Map();
  /** Settles once the worker has given back what it was last lent. */
  loan = Promise.resolve();
  /** Ends the wait for a reply. */
  interrupt = () => {};

  endWorker() {
    this.worker?.terminate();
    this.worker = undefined;
    this.held = new Map();
    this.interrupt();
  }
}

export class Pool {
  onMainThread = false;
  /** @type {Job[]} */
  #queue = [];
  /** @type {Lane[]} */
  #lanes = [];
  /** What the main thread holds, which all lanes then share. @type {Map<string, string>} */
  #heldHere = new Map();
  #anyWorkerAnswered = false;
  #platform;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /** Runs a job on whichever of `lanes` is free first. @param {number[]} lanes @param {Request} request @param {RunOptions} [options] @returns {Promise<any>} */
  run(lanes, request, options = {}) {
    const { signal, urgent } = options;
    const settled = new AbortController();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { ...options, lanes, request, resolve, reject };
      signal?.addEventListener("abort", () => this.#cancel(job), { signal: settled.signal });
      if (urgent) this.#queue.unshift(job);
      else this.#queue.push(job);
      this.#dispatch();
    }).finally(() => settled.abort());
  }

  /** Forgets the slots that start with `prefix`, and has `request` free them. @param {string} prefix @param {Request} request */
  release(prefix, request) {
    const forget = (/** @type {Map<string, string>} */ held) =>
      [...held.keys()].forEach((slot) => slot.startsWith(prefix) && held.delete(slot));
    forget(this.#heldHere);
    this.#lanes.forEach((lane, index) => {
      if (!lane.worker && !this.onMainThread) return;
      // A running job may deliver more before the release, so the lane forgets only afterwards.
      const after = () => forget(lane.held);
      this.#queue.unshift({ lanes: [index], request, resolve: after, reject: after });
    });
    this.#dispatch();
  }

  /** Ends the workers of those lanes that are idle, which is the only way to get their memory back. @param {number[]} lanes */
  retire(lanes) {
    for (const index of lanes) if (!this.#lanes[index]?.job) this.#lanes[index]?.endWorker();
  }

  /** Ends every worker and every job, so that none starts a worker again. */
  close() {
    const closed = AbortSignal.abort();
    for (const job of this.#queue.splice(0)) job.reject(closed.reason);
    for (const lane of this.#lanes) {
      if (lane?.job) lane.job.signal = closed;
      lane?.endWorker();
    }
  }

  /** @param {Job} job */
  #cancel(job) {
    this.#queue = this.#queue.filter((other) => other !== job);
    job.reject(job.signal?.reason);
    const lane = this.#lanes.find((one) => one?.job === job);
    lane?.loan.then(() => setTimeout(() => lane.job === job && lane.endWorker(), GRACE_MS));
  }

  #dispatch() {
    for (const job of [...this.#queue]) {
      const lane = job.lanes
        .map((index) => (this.#lanes[index] ??= new Lane()))
        .find((one) => !one.job);
      if (!lane || !this.#queue.includes(job)) continue;
      this.#queue = this.#queue.filter((other) => other !== job);
      lane.job = job;
      this.#carryOut(lane, job)
        .then(job.resolve, job.reject)
        .finally(() => {
          lane.job = undefined;
          this.#dispatch();
        });
    }
  }

  /** @param {Lane} lane @param {Job} job */
  async #carryOut(lane, job) {
    for (let attempt = 1; ; attempt++) {
      try {
        await this.#deliverNeeds(lane, job, attempt);
        job.signal?.throwIfAborted();
        return await this.#ask(lane, job.request, attempt, job);
      } catch (error) {
        if (!(error instanceof WorkerLost) || job.signal?.aborted) throw error;
        if (attempt < ATTEMPTS) continue;
        if (this.#anyWorkerAnswered) throw error;
        if (!this.onMainThread) this.#giveUpOnWorkers();
      }
    }
  }

  /** @param {Lane} lane @param {Job} job @param {number} attempt */
  async #deliverNeeds(lane, { needs = [], signal }, attempt) {
    const held = this.#start(lane) ? lane.held : this.#heldHere;
    for (const { slot, key, delivery } of withBases(needs)) {
      if (held.get(slot) === key) continue;
      signal?.throwIfAborted();
      const { onReturn, ...request } = await delivery();
      const send = async () => {
        // A cancelled job's worker may soon be ended, and what it was lent with it.
        signal?.throwIfAborted();
        if (held !== (this.onMainThread ? this.#heldHere : lane.held)) throw new WorkerLost();
        return this.#ask(lane, request, attempt);
      };
      const sent = send();
      if (onReturn) lane.loan = sent.then(onReturn, () => onReturn());
      await sent;
      held.set(slot, key);
    }
  }

  #giveUpOnWorkers() {
    this.onMainThread = true;
    this.#platform.onNoWorkers();
  }

  /** The lane's worker, if there can be one. @param {Lane} lane */
  #start(lane) {
    if (this.onMainThread) return undefined;
    if (lane.worker) return lane.worker;
    try {
      const worker = this.#platform.startWorker();
      const lose = (/** @type {Event} */ event) => {
        event.preventDefault();
        if (lane.worker === worker) lane.endWorker();
      };
      worker.onerror = lose;
      worker.onmessageerror = lose;
      return (lane.worker = worker);
    } catch {
      this.#giveUpOnWorkers();
    }
  }

  /** @param {Lane} lane @param {Request & Handling} request @param {number} attempt @param {Listeners} [listeners] */
  async #ask(lane, { transfer = [], ...request }, attempt, listeners = {}) {
    const { worker } = lane;
    const { onProgress = () => {}, onQuestion } = listeners;
    const ask = async (/** @type {unknown} */ question) => onQuestion?.(question);
    /** @type {Reply} */
    const reply = await new Promise((resolve, reject) => {
      if (this.onMainThread)
        return void setTimeout(() => resolve(this.#platform.performHere(request, onProgress, ask)));
      if (!worker) return reject(new WorkerLost());
      const silence = setTimeout(() => lane.endWorker(), RECEIPT_MS * attempt ** 2);
      lane.interrupt = () => {
        clearTimeout(silence);
        reject(new WorkerLost());
      };
      worker.onmessage = ({ data }) => {
        clearTimeout(silence);
        this.#anyWorkerAnswered = true;
        if (data.reply) resolve(data.reply);
        if (data.progress !== undefined) onProgress(data.progress);
        if ("question" in data) worker.postMessage({ answer: onQuestion?.(data.question) });
      };
      worker.postMessage(request, transfer);
    });
    if (reply.error?.fatal) lane.endWorker();
    if (reply.error) throw Object.assign(new Error(), reply.error);
    return reply.result;
  }
}
