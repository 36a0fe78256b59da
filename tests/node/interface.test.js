import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  consensus,
  delong,
  fit,
  init,
  pca,
  presets,
  rasterize,
  readTable,
  rocAuc,
  study,
} from "misfit";
import { fixture } from "../support/data.js";

const [table] = fixture("sklearn.json").tables;

before(async () => {
  assert.throws(() => fit([[1]]), /await init\(\)/);
  await init();
});

test("scores in WebAssembly match scikit-learn", () => {
  for (const { train, test: fresh, cases } of fixture("sklearn.json").tables) {
    for (const { options, tolerance, scores } of cases) {
      const found = fit(train, options).score(fresh);
      assert.ok(
        scores.every((score, row) => Math.abs(score - found[row]) <= tolerance),
        JSON.stringify(options),
      );
    }
  }
});

test("every form of rows gives the same scores", () => {
  const rows = [
    [0, 1],
    [1, 0],
    [3, 2],
    [7, 7],
    [200, 4],
  ];
  const forms = [Float64Array, Float32Array, Uint8Array, Uint8ClampedArray].flatMap((Type) => [
    { data: Type.from(rows.flat()), columns: 2 },
    rows.map((row) => Type.from(row)),
  ]);
  for (const form of forms)
    assert.deepEqual(fit(form, { detector: "lof" }).scores, fit(rows, { detector: "lof" }).scores);
  assert.deepEqual(fit([0, 1, 5], { detector: "centroid" }).scores, Float64Array.of(2, 1, 3));
});

test("the same seed gives the same forest, and another seed another", () => {
  const scores = (seed) => fit(table.train, { seed }).scores;
  assert.deepEqual(scores(7), scores(7));
  assert.notDeepEqual(scores(7), scores(8));
});

test("a model reports its flags, percentiles, clusters and working", () => {
  const model = fit([0, 1, 2, 9], { detector: "dbscan", eps: 1, minSamples: 3 });
  assert.deepEqual(
    [[...model.flags], model.flagged, [...model.clusters]],
    [[0, 0, 0, 1], 1, [0, 0, 0, -1]],
  );
  assert.deepEqual([[...model.flag([1.5, 30])], [...model.percentile([30])]], [[0, 1], [1]]);
  const { ball } = fit(
    [
      [0, 0],
      [6, 8],
      [3, 3],
    ],
    { detector: "svdd", kernel: "linear" },
  ).working([0, 0]);
  assert.deepEqual(
    [...ball.centre, ball.radii[0]].map((value) => value.toFixed(3)),
    ["3.000", "4.000", "5.000"],
  );
});

test("a model gives its resolved options, and notes and errors come as codes", () => {
  const model = fit([0, 2, 4], { detector: "ocsvm", trees: 7 });
  assert.deepEqual(model.options, {
    detector: "ocsvm",
    nu: 0.05,
    gamma: 3 / 8,
    kernel: "rbf",
  });
  const capped = fit([0, 2, 4], { detector: "knn", neighbors: 9 });
  const [{ code, details, message }] = capped.noteCodes;
  assert.deepEqual(
    [capped.options.neighbors, code, details, [message]],
    [2, "cappedByRows", { option: "neighbors", wanted: 9, used: 2 }, capped.notes],
  );
  assert.throws(() => fit([[1], [NaN]]), { code: "missing", details: { row: 1, column: 0 } });
});

test("a call reports its progress, and stops when told to", () => {
  const heard = [];
  const onProgress = (share, stage) => heard.push({ share, stage });
  const model = fit(table.train, { pca: 2 }, { onProgress });
  assert.deepEqual([...new Set(heard.map(({ stage }) => stage))], ["pca", "detector", "scores"]);
  assert.ok(heard.every(({ share }, index) => share >= (heard[index - 1]?.share ?? 0)));
  assert.equal(heard.at(-1).share, 1);

  const controller = new AbortController();
  const context = { signal: controller.signal, onProgress: () => controller.abort() };
  assert.throws(() => fit(table.train, {}, context), { name: "AbortError" });
  assert.throws(() => model.score(table.test, context), { name: "AbortError" });
  assert.equal(model.score(table.test).length, table.test.length);
});

test("PCA says when it is capped, and transforms rows", () => {
  const fitted = pca(
    [
      [0, 0],
      [3, 4],
      [6, 8],
    ],
    { components: 2 },
  );
  assert.deepEqual(
    [fitted.components, fitted.variance[0].toFixed(9), fitted.varianceRatio[0].toFixed(9)],
    [1, "25.000000000", "1.000000000"],
  );
  assert.match(fitted.notes[0], /capped at 1/);
  assert.equal(fitted.transform([[6, 8]]).data[0].toFixed(9), "5.000000000");
});

test("the consensus averages ranks and counts votes", () => {
  const combined = consensus([
    { scores: [1, 2, 3, 400], flags: [0, 0, 0, 1] },
    { scores: [0.2, 0.1, 0.4, 0.3], flags: [0, 0, 1, 1] },
  ]);
  assert.deepEqual(
    [combined.scores, combined.votes],
    [
      [0.25, 0.25, 0.75, 0.75],
      [0, 0, 1, 2],
    ],
  );
});

test("pair counts do not overflow 32 bits", () => {
  const scores = Float64Array.from({ length: 140_000 }, (_, row) => row);
  assert.equal(
    rocAuc(
      scores.map((score) => score >= 70_000),
      scores,
    ),
    1,
  );
});

test("bad input is named with its value, and the module stays usable", () => {
  const rows = [
    [1, 2],
    [3, 4],
    [5, 7],
  ];
  const freed = fit(rows);
  freed.free();
  freed.free();
  const image = { images: new Uint8Array(784), labels: [0] };
  for (const [call, message] of [
    [() => fit(rows, { gama: 2 }), /unknown option gama: 2/],
    [() => fit(rows, { detector: "svm" }), /detector must be one of .*ocsvm.*"svm"/],
    [() => fit(rows, { nu: 1.5 }), /nu must be .* but is 1.5/],
    [() => fit(rows, { nu: "0.1" }), /nu must be a number, but is "0.1"/],
    [() => fit(rows, { gamma: NaN }), /gamma .* NaN/],
    [() => fit(rows, { trees: 2.5 }), /trees must be a whole number .* 2.5/],
    [() => fit(rows, { seed: -1 }), /seed .* -1/],
    [() => fit(rows, { scale: "minmax" }), /scale cannot be "minmax".*standard/],
    [() => fit(rows, { classes: [0, 1] }), /classes has 2 entries, but 3/],
    [() => fit(rows, { classes: [0, 1, "a"] }), /classes\[2\] .* "a"/],
    [() => fit(rows, null), /options must be an object/],
    [() => fit(rows, presets.best), /784.* 2/],
    [() => fit([new Array(784).fill(300)], presets.best), /row 0, column 0 .* 300/],
    [() => fit([]), /empty/],
    [() => fit("1,2"), /rows must be/],
    [() => fit([[1, 2], [3]]), /row 1 has 1 columns/],
    [() => fit([[1, "x"]]), /row 0, column 1 must be a number, but is "x"/],
    [() => fit([[1], [NaN]]), /row 1, column 0 is NaN/],
    [() => fit({ data: new Float64Array(5), columns: 2 }), /multiple of the 2 columns, but is 5/],
    [() => fit({ data: new Uint8Array(5000), columns: 5000 }), /columns must be at most 4096/],
    [() => fit(rows).score([[1]]), /1 columns, but 2/],
    [() => freed.score(rows), /freed/],
    [() => pca(rows, { components: 0 }), /components .* 0/],
    [() => pca(rows, { nu: 1 }), /unknown option nu/],
    [() => rocAuc([0, 2], [1, 2]), /labels\[1\] must be 0 or 1, but is 2/],
    [() => rocAuc([0, 1], [1, NaN]), /score 1 .* NaN/],
    [() => rocAuc([1, 1], [1, 2]), /only one class/],
    [() => delong([0, 1], [1, 2], [1]), /1 entries, but 2/],
    [() => rasterize([[[0, Infinity]]]), /stroke 0, point 0 .* Infinity/],
    [() => rasterize([[0, 1]]), /stroke 0, point 0 must be \[x, y\]/],
    [() => study(image, image), /at least two classes/],
    [() => study({ ...image, labels: [0, 1] }, image), /labels has 2 entries/],
  ]) {
    assert.throws(
      call,
      (error) => error.constructor === Error && assert.match(error.message, message) === undefined,
    );
  }
  assert.equal(fit(rows).scores.length, 3);
});

test("the limits are the ones that are stated", () => {
  const rows = Float64Array.from({ length: 5000 }, (_, row) => row);
  assert.throws(() => fit(rows, { trees: 10_000, maxSamples: 5000 }), {
    message: "trees × maxSamples must be at most 16777216, but is 10000 × 5000 = 50000000",
  });
  // The limit is checked before the first tree, so there is no need to grow them all.
  const context = { onProgress: (share) => assert.ok(share < 0.05, "a tree has grown") };
  assert.throws(() => fit(rows, { trees: 10_000, maxSamples: 1100 }, context), /a tree has grown/);

  const blank = (count) => ({
    images: { data: new Uint8Array(count * 784), columns: 784 },
    labels: Int32Array.from({ length: count }, (_, row) => row % 10),
  });
  const detectors = { centroid: { detector: "centroid" } };
  assert.equal(study(blank(250_000), blank(20), { detectors }).classes.length, 10);
  assert.throws(() => fit(blank(130_000).images), /rows × columns must be at most 100000000/);
});

test("readTable returns the numeric columns, and offers choices", async () => {
  const file = new TextEncoder().encode(
    "id\tcity\tweight\n7\tOslo\t1,250\n9\tRome\t\n4\tBern\t2,500\n",
  );
  await assert.rejects(readTable(file), { column: "weight", message: /"weight" is ambiguous/ });
  const { names, rows, notes } = await readTable(file, { decimal: "," });
  assert.deepEqual(
    [names, rows],
    [["weight"], { data: Float64Array.of(1.25, NaN, 2.5), columns: 1 }],
  );
  assert.match(notes.join(), /"id": identifier.*"city": text/);
  assert.deepEqual(
    [...(await readTable(file, { decimal: ".", columns: ["id"] })).rows.data],
    [7, 9, 4],
  );
  await assert.rejects(readTable("a,b\nx,y\n"), /no column holds numbers/);
  await assert.rejects(readTable(Uint8Array.of(80, 75, 3, 4)), /save it as CSV/);
});
