import { detectors, fit, init, load } from "misfit";
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { fixture } from "../support/data.js";

const [table] = fixture("sklearn.json").tables;

before(init);

test("every released model opens whole", () => {
  for (const [name, released] of Object.entries(fixture("models.json"))) {
    const model = load(Buffer.from(released.saved, "hex"));
    const found = {
      options: model.options,
      notes: model.notes,
      threshold: model.threshold,
      trainingScores: [...model.scores],
      scores: [...model.score(released.rows)],
    };
    for (const [part, value] of Object.entries(found))
      assert.deepEqual(value, released[part], `${name}: ${part}`);
  }
});

test("a loaded model gives the same scores, bit for bit", () => {
  for (const { id } of detectors) {
    const model = fit(table.train, { detector: id });
    const saved = model.save();
    assert.ok(saved instanceof Uint8Array);
    const results = (one) => [
      one.threshold,
      one.scores,
      one.score(table.test),
      one.percentile(table.test),
    ];
    assert.deepEqual(results(load(saved.buffer)), results(model), id);
  }
});

test("damaged bytes are refused, and the module stays usable", () => {
  const saved = fit(table.train).save();
  assert.throws(() => load(saved.subarray(0, 500)), { code: "damagedModel", message: /damaged/ });
  assert.throws(() => load(new Uint8Array(99)), { code: "notAModel" });
  assert.throws(() => load("model.bin"), /the saved model must be bytes/);
  assert.equal(load(saved).scores.length, table.train.length);
});
