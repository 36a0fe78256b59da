/** Results that follow their inputs. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { PATIENCE_MS, Work } from "../../www/work.js";

function setUp(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const work = new Work({ addController() {}, requestUpdate() {} });
  const jobs = [];
  const job = ({ signal }) =>
    new Promise((resolve, reject) => jobs.push({ signal, resolve, reject }));
  return { work, jobs, job };
}

test("a result is given only for the inputs that made it", async (t) => {
  const { work, jobs, job } = setUp(t);
  work.get("x", 1, job);
  work.get("x", 2, job);
  jobs[0].resolve("of 1");
  await turn();
  assert.deepEqual([jobs[0].signal.aborted, work.get("x", 2, job).value], [true, undefined]);
  jobs[1].resolve("of 2");
  await turn();
  assert.deepEqual([work.get("x", 2, job).value, work.get("x", 3, job).value], ["of 2", undefined]);
});

test("work stops once a render no longer asks for it, and an error lasts while one does", async (t) => {
  const { work, jobs, job } = setUp(t);
  work.get("kept", 1, job);
  work.get("dropped", 1, job);
  work.hostUpdated();
  jobs[0].reject("broken");
  await turn();
  work.get("kept", 1, job);
  assert.deepEqual(work.overview.errors, ["broken"]);
  work.hostUpdated();
  assert.deepEqual([jobs[1].signal.aborted, jobs.length], [true, 2]);
});

test("following a pointer, earlier work ends as outdated, unless it takes too long", async (t) => {
  const { work, jobs, job } = setUp(t);
  for (const inputs of [1, 2, 3]) work.follow("x", inputs, job);
  jobs[0].resolve("of 1");
  await turn();
  const { value, outdated } = work.follow("x", 3, job);
  assert.deepEqual([value, outdated, jobs.length], [undefined, "of 1", 2]);
  work.follow("x", 4, job);
  t.mock.timers.tick(PATIENCE_MS);
  work.follow("x", 4, job);
  assert.deepEqual([jobs[1].signal.aborted, jobs.length], [true, 3]);
});
