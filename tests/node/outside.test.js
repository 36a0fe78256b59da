/** Checks against public data and published results. */

import { csvParse } from "d3-dsv";
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  delong,
  detectors,
  fit,
  init,
  presets,
  rankTable,
  rasterize,
  readTable,
  rocAuc,
} from "misfit";
import {
  DIGITS,
  firstOfEach,
  imagesOf,
  adbenchFiles,
  averagePrecision,
  loadLabelledTable,
  loadOddsTable,
  loadPenDigits,
  loadSet,
  mean,
  needsOutside,
  readOutside,
} from "../support/data.js";

before(init);

test("PyOD's published AUCs are reproduced", needsOutside, () => {
  for (const [name, published] of Object.entries(
    JSON.parse(readOutside("tables/published.json")),
  )) {
    const { rows, labels } = loadOddsTable(name);
    for (const [detector, tolerance] of [
      ["ocsvm", 0.002],
      ["lof", 0.002],
      ["iforest", 0.03],
    ]) {
      const aucs = published.test_rows.map((tested, seed) => {
        const options = {
          detector,
          scale: "standard",
          nu: 0.5,
          gamma: 1 / rows[0].length,
          neighbors: 20,
          seed,
        };
        const model = fit(
          rows.filter((_, row) => !tested.includes(row)),
          options,
        );
        return rocAuc(
          tested.map((row) => labels[row]),
          model.score(tested.map((row) => rows[row])),
        );
      });
      assert.ok(
        Math.abs(mean(aucs) - published[detector]) <= tolerance,
        `${detector} on ${name}: ${mean(aucs)}`,
      );
    }
  }
});

test("tables full of copies and extremes give finite scores", needsOutside, () => {
  for (const name of ["mammography", "shuttle"]) {
    const { rows } = loadOddsTable(name);
    for (const { id } of detectors) {
      const model = fit(rows, { detector: id, scale: "standard" });
      assert.ok(
        model.scores.every((score) => Math.abs(score) < 1e6),
        `${id} on ${name}`,
      );
      assert.deepEqual(model.notes, []);
      model.free();
    }
  }
});

test("DeLong's test matches pROC", needsOutside, () => {
  const patients = csvParse(readOutside("delong/aSAH.csv").toString());
  const expected = JSON.parse(readOutside("delong/expected.json"));
  const labels = patients.map(({ outcome }) => outcome === "Poor");
  const compare = (pair) =>
    delong(
      labels,
      ...pair.split(",").map((name) => patients.map((patient) => Number(patient[name]))),
    );
  const close = (found, wanted) =>
    assert.ok(Math.abs(found - wanted) < 1e-9, `${found} for ${wanted}`);
  for (const [pair, { z, p, ci95 }] of Object.entries(expected.paired)) {
    const found = compare(pair);
    [z, p, ...ci95].forEach((wanted, index) =>
      close([found.z, found.p, ...found.ci95][index], wanted),
    );
    pair.split(",").forEach((name, side) => close(found.variance[side], expected.var[name]));
  }
  for (const [pair, covariance] of Object.entries(expected.cov))
    close(compare(pair).covariance, covariance);
  for (const [name, auc] of Object.entries(expected.auc))
    close(compare(`${name},${name}`).auc[0], auc);
});

test("digits from a pen are told apart, and pass where zigzags do not", needsOutside, () => {
  const { images, labels, zigzags } = loadPenDigits(rasterize, 500);
  const train = firstOfEach(loadSet("mnist").train, 600);
  const auc = (normal) =>
    rocAuc(
      labels.map((label) => label !== normal),
      fit(imagesOf(train, normal), presets.best).score(images),
    );
  const model = fit(train.images, { ...presets.best, classes: train.labels });
  const figures = [mean(DIGITS.map(auc)), mean(model.flag(images)), mean(model.flag(zigzags))];
  assert.ok(figures[0] >= 0.975 && figures[1] <= 0.1 && figures[2] >= 0.97, String(figures));
});

test("real files read as they are", needsOutside, async () => {
  for (const [file, columns, count, name, first] of [
    ["montreal_bikes.csv", 7, 310, "Côte-Sainte-Catherine", [35, 0, 38]],
    ["penguins_raw.csv", 6, 344, "Body Mass (g)", [39.1, 18.7, 181]],
    ["nab_ambient_temperature_system_failure.csv", 1, 7267, "value", [69.88083514, 71.22022706]],
  ]) {
    const { names, rows } = await readTable(readOutside(`csv/${file}`));
    assert.deepEqual(
      [rows.columns, rows.data.length / columns, [...rows.data.slice(0, first.length)]],
      [columns, count, first],
    );
    assert.ok(names.includes(name), String(names));
  }
});

test(
  "the default reaches its floors on ADBench, from numbers and from files",
  needsOutside,
  async () => {
    const results = [];
    for (const file of adbenchFiles()) {
      const { rows, labels } = loadLabelledTable(file);
      const models = [fit(rows), await rankTable(readOutside(file))];
      results.push(
        models.map(({ scores }) => [rocAuc(labels, scores), averagePrecision(labels, scores)]),
      );
      models.forEach((model) => model.free());
    }
    for (const way of [0, 1]) {
      const [auc, precision] = [0, 1].map((figure) => mean(results, (one) => one[way][figure]));
      assert.ok(auc >= 0.8 && precision >= 0.4, `${auc} ${precision}`);
    }
  },
);
