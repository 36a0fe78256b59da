/** The worker pool, with workers that answer when the test says so. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { lender } from "../../www/engine/loan.js";
import { GRACE_MS, Pool, RECEIPT_MS } from "../../www/engine/pool.js";

class FakeWorker {
  asked = [];
  isEnded = false;
  postMessage({ name, answer }) {
    this.asked.push(name ?? answer);
  }
  terminate() {
    this.isEnded = true;
  }
  async say(data) {
    await turn();
    this.onmessage({ data });
    await turn();
  }
  answer(result) {
    return this.say({ reply: { result } });
  }
  async crash() {
    await turn();
    this.onerror(new Event("error"));
    await turn();
  }
}

function setUp(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const workers = [];
  const pool = new Pool({
    startWorker: () => workers[workers.push(new FakeWorker()) - 1],
    performHere: async ({ name }) => ({ result: `${name} here` }),
    onNoWorkers: () => {},
  });
  const tick = async (ms) => {
    await turn();
    t.mock.timers.tick(ms);
    await turn();
  };
  return {
    pool,
    workers,
    tick,
    run: (name, options, lanes = [0]) => pool.run(lanes, { name }, options),
  };
}

const needing = (key) => ({
  needs: [{ slot: "set", key, delivery: async () => ({ name: `deliver ${key}` }) }],
});

test("a lane runs one job at a time, urgent ones first, while other lanes go on", async (t) => {
  const { run, workers } = setUp(t);
  const results = Promise.all([
    run("a"),
    run("b"),
    run("c", { urgent: true }),
    run("d", {}, [0, 1]),
  ]);
  await workers[1].answer(4);
  for (const result of [1, 3, 2]) await workers[0].answer(result);
  assert.deepEqual(await results, [1, 2, 3, 4]);
  assert.deepEqual(
    workers.map(({ asked }) => asked),
    [["a", "c", "b"], ["d"]],
  );
});

test("a job's questions are answered midway, and again after a crash", async (t) => {
  const { run, workers } = setUp(t);
  const result = run("a", { onQuestion: (turn) => `span ${turn}` });
  await workers[0].say({ question: 0 });
  await workers[0].crash();
  for (const question of [0, 1]) await workers[1].say({ question });
  await workers[1].answer(7);
  assert.equal(await result, 7);
  assert.deepEqual(
    workers.map(({ asked }) => asked),
    [
      ["a", "span 0"],
      ["a", "span 0", "span 1"],
    ],
  );
});

test("what a job needs is delivered once, and again when it changes", async (t) => {
  const { run, workers } = setUp(t);
  const results = Promise.all([run("a", needing(1)), run("b", needing(1)), run("c", needing(2))]);
  for (let reply = 0; reply < 5; reply++) await workers[0].answer();
  await results;
  assert.deepEqual(workers[0].asked, ["deliver 1", "a", "b", "deliver 2", "c"]);
});

test("a cancelled job never starts, or ends its worker if it runs on", async (t) => {
  const { run, workers, tick } = setUp(t);
  const controller = new AbortController();
  const cancelled = Promise.allSettled(
    ["long", "queued"].map((name) => run(name, { signal: controller.signal })),
  );
  const next = run("next");
  await workers[0].say({ received: true });
  controller.abort();
  await tick(GRACE_MS);
  await workers[1].answer("done");
  assert.deepEqual(
    (await cancelled).map(({ reason }) => reason.name),
    ["AbortError", "AbortError"],
  );
  assert.deepEqual([await next, workers[0].isEnded, workers[0].asked], ["done", true, ["long"]]);
});

test("a worker that throws or falls silent is replaced, and given what it needs again", async (t) => {
  const { run, workers, tick, pool } = setUp(t);
  const job = run("a", needing(1));
  await workers[0].answer();
  await workers[0].crash();
  await tick(4 * RECEIPT_MS);
  await workers[2].answer();
  await workers[2].answer("done");
  assert.deepEqual(
    [await job, workers[2].asked, pool.onMainThread],
    ["done", ["deliver 1", "a"], false],
  );
});

test("a job that kills every worker fails, and the next one runs", async (t) => {
  const { run, workers, pool } = setUp(t);
  const failure = assert.rejects(run("poison"), { code: "workerLost" });
  const next = run("next");
  await workers[0].say({ received: true });
  for (const attempt of [0, 1, 2]) await workers[attempt].crash();
  await failure;
  await workers[3].answer("done");
  assert.deepEqual([await next, pool.onMainThread], ["done", false]);
});

test("closing ends every job, and no worker starts again", async (t) => {
  const { run, workers, pool } = setUp(t);
  const outcomes = Promise.allSettled([run("running"), run("queued")]);
  await workers[0].say({ received: true });
  pool.close();
  assert.deepEqual(
    (await outcomes).map(({ status }) => status),
    ["rejected", "rejected"],
  );
  assert.deepEqual([workers.length, workers[0].isEnded], [1, true]);
});

test("if no worker ever answers, jobs run on the main thread", async (t) => {
  const { run, workers, tick } = setUp(t);
  const job = run("a");
  for (const attempt of [0, 1, 2]) await workers[attempt].crash();
  await tick(1);
  assert.equal(await job, "a here");
});

test("progress and a job's own error reach its caller", async (t) => {
  const { run, workers } = setUp(t);
  const shares = [];
  const failure = assert.rejects(run("a", { onProgress: (share) => shares.push(share) }), {
    message: "no",
  });
  await workers[0].say({ progress: 0.5 });
  await workers[0].say({ reply: { error: { message: "no", fatal: false } } });
  await failure;
  assert.deepEqual([shares, workers[0].isEnded], [[0.5], false]);
});

test("retiring ends only idle workers, and a lane starts again with what it needs", async (t) => {
  const { pool, run, workers } = setUp(t);
  const jobs = [run("a", needing("one")), run("b", {}, [1])];
  await workers[0].answer();
  await workers[0].answer();
  pool.retire([0, 1, 2]);
  assert.deepEqual(
    workers.map(({ isEnded }) => isEnded),
    [true, false],
  );
  jobs.push(run("c", needing("one")));
  for (const at of [1, 2, 2]) await workers[at].answer();
  await Promise.all(jobs);
  assert.deepEqual(workers[2].asked, ["deliver one", "c"]);
});

/** A cargo of lent bytes, and how often they were lost. */
function lending() {
  const [bytes, losses] = [Uint8Array.of(1, 2, 3), []];
  const lend = lender(bytes, () => losses.push("lost"));
  const delivery = async () => ({ name: "hold", ...(await lend()) });
  return { bytes, losses, needs: [{ slot: "model", key: "", delivery }] };
}

test("lent bytes go to one worker at a time, and a cancelled job's worker may return them", async (t) => {
  const { run, workers, tick } = setUp(t);
  const { bytes, losses, needs } = lending();
  const stop = new AbortController();
  const cancelled = assert.rejects(run("a", { needs, signal: stop.signal }));
  const other = run("b", { needs }, [1]);
  await turn();
  const away = structuredClone(bytes, { transfer: [bytes.buffer] });
  stop.abort();
  await tick(2 * GRACE_MS);
  assert.deepEqual([workers[0].isEnded, workers[1].asked], [false, []]);
  await workers[0].answer(away);
  await workers[1].answer(away);
  await workers[1].answer("done");
  assert.deepEqual([await other, workers[1].asked, losses], ["done", ["hold", "b"], []]);
  await cancelled;
});

test("bytes that end with their worker are reported lost, and never sent empty", async (t) => {
  const { run, workers } = setUp(t);
  const { bytes, losses, needs } = lending();
  const failed = assert.rejects(run("a", { needs }), { code: "workerLost" });
  await turn();
  structuredClone(bytes, { transfer: [bytes.buffer] });
  await workers[0].crash();
  await failed;
  assert.deepEqual([losses, workers.flatMap(({ asked }) => asked)], [["lost"], ["hold"]]);
});

test("a job that is cancelled while it waits its turn is lent nothing", async (t) => {
  const { run, workers } = setUp(t);
  const { bytes, needs } = lending();
  const stop = new AbortController();
  const first = run("a", { needs });
  const cancelled = assert.rejects(run("b", { needs, signal: stop.signal }, [1]));
  await turn();
  stop.abort();
  await workers[0].answer(bytes);
  await workers[0].answer("done");
  assert.deepEqual([await first, workers[1].asked], ["done", []]);
  await cancelled;
});
