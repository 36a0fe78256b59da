import assert from "node:assert/strict";
import { before, test } from "node:test";
import { fit, init, pca, presets, study } from "misfit";
import { DIGITS, firstOfEach, fixture, imagesOf, loadSet, mean } from "../support/data.js";

const sets = { mnist: loadSet("mnist"), fashion: loadSet("fashion") };
const { studies } = fixture("sklearn.json");

before(init);

for (const [name, { train, test: tested }] of Object.entries(sets)) {
  test(`the paper's protocol on ${name} gives scikit-learn's AUCs`, () => {
    const detectors = {
      ocsvm: presets.paperOcsvm,
      iforest: presets.paperForest,
      lof: { ...presets.paperOcsvm, detector: "lof" },
      pca: { detector: "pca", features: "pixels", components: 50 },
    };
    const found = study(train, tested, { detectors }).detectors;
    for (const id of ["ocsvm", "lof", "pca"]) {
      for (const label of DIGITS)
        assert.ok(
          Math.abs(found[id].auc[label] - studies[name][id][label]) < 2e-4,
          `${id} on ${label}`,
        );
    }
    assert.ok(Math.abs(found.iforest.mean - mean(studies[name].iforest)) < 0.015);
  });

  test(`PCA variances of ${name} match scikit-learn's`, () => {
    for (const label of DIGITS) {
      const { variance } = pca(imagesOf(train, label), { components: 50 });
      assert.ok(
        studies[name].variance[label].every(
          (value, rank) => Math.abs(variance[rank] / 255 ** 2 / value - 1) < 1e-9,
        ),
      );
    }
  });

  test(`the best pipeline reaches its floor on ${name}`, () => {
    const { best } = study(train, tested, { detectors: { best: presets.best } }).detectors;
    assert.ok(best.mean >= { mnist: 0.995, fashion: 0.945 }[name], String(best.mean));
  });
}

test("from 400 images a class, the best pipeline flags 3% to 8% of fresh normal digits", () => {
  const { train, test: tested } = sets.mnist;
  const shares = DIGITS.map((label) =>
    mean(fit(imagesOf(train, label, 400), presets.best).flag(imagesOf(tested, label))),
  );
  assert.ok(mean(shares) >= 0.03 && mean(shares) <= 0.08, String(shares));
});

test("fitting PCA on all classes changes no detector's default", () => {
  const { train, test: tested } = loadSet("mnist-quick");
  const usual = { ...presets.paperOcsvm, detector: "mahalanobis" };
  const detectors = { usual, given: { ...usual, ridge: 1 } };
  const result = study(train, tested, { detectors, pcaOnAll: true });
  assert.deepEqual(result.detectors.usual.auc, result.detectors.given.auc);
  const { ridge, pca: components, features } = result.tasks[0].outcomes[0].options;
  assert.deepEqual([ridge, components, features], [1, 50, "pixels"]);
});

test("with RBF, SVDD ranks digits as the one-class SVM does", () => {
  const scores = (detector) =>
    fit(imagesOf(sets.mnist.train, 4, 500), { ...presets.paperOcsvm, detector }).score(
      imagesOf(sets.mnist.test, 9),
    );
  assert.deepEqual(scores("svdd"), scores("ocsvm"));
});

test("the autoencoder reaches its floor from 400 images a class", () => {
  const { train, test: tested } = sets.mnist;
  const detectors = { network: { detector: "autoencoder", features: "pixels" } };
  assert.ok(study(firstOfEach(train, 400), tested, { detectors }).detectors.network.mean >= 0.94);
});
