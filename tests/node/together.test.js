import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { WAIT_MS, together } from "../../www/views/digits/together.js";

/** Three results, and those that have been given so far. */
function start(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [results, given] = [Array.from({ length: 3 }, () => Promise.withResolvers()), []];
  const note = (outcome) => given.push(outcome);
  for (const { promise } of results) together(promise).then(note, note);
  return [results, () => nextTurn().then(() => given.splice(0))];
}

test("results wait for the last one, and a failure is told at once", async (t) => {
  const [[first, second, third], given] = start(t);
  first.resolve("first");
  second.reject("failed");
  assert.deepEqual(await given(), ["failed"]);
  third.resolve("third");
  assert.deepEqual(await given(), ["first", "third"]);
});

test("a slow result holds the others back only briefly", async (t) => {
  const [[first, second, third], given] = start(t);
  first.resolve("first");
  await given();
  t.mock.timers.tick(WAIT_MS - 1);
  second.resolve("second");
  assert.deepEqual(await given(), []);
  t.mock.timers.tick(1);
  assert.deepEqual(await given(), ["first", "second"]);
  third.resolve("third");
  assert.deepEqual(await given(), ["third"]);
});
