import { init } from "misfit";
import assert from "node:assert/strict";
import { test } from "node:test";
import { DIGITS, needsOutside } from "../support/data.js";
import { flaggedShares, shippedPenDigits } from "../support/handwriting.js";

await init();

test("each class has a hundred pen-written digits", () => {
  const digits = shippedPenDigits();
  assert.deepEqual(
    DIGITS.map((label) => digits.filter((one) => one.label === label).length),
    new Array(10).fill(100),
  );
});

test("ten unseen writers pass, while letters and zigzags do not", needsOutside, () => {
  const shares = flaggedShares(shippedPenDigits());
  const { all, each, letters, zigzags } = shares;
  assert.ok(
    all <= 0.05 && Math.max(...each) <= 0.12 && letters >= 0.9 && zigzags >= 0.97,
    JSON.stringify(shares),
  );
});
