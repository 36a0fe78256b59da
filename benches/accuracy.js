/** `node benches/accuracy.js`: the accuracy figures in docs/figures.md. */

import { csvParse } from "d3-dsv";
import { fit, init, presets, rasterize, rocAuc, study } from "misfit";
import { Dataset, Images, Model } from "../pkg/misfit.js";
import {
  DIGITS,
  firstOfEach,
  imagesOf,
  loadPenDigits,
  loadSet,
  mean,
  needsOutside,
  readOutside,
} from "../tests/support/data.js";
import { flaggedShares, shippedPenDigits } from "../tests/support/handwriting.js";
import { CHOSEN_ON, averaged, judgeLetters } from "../tests/support/letters.js";

await init();
const detectors = {
  "Best pipeline": presets.best,
  "One-class SVM": presets.paperOcsvm,
  "Isolation Forest": presets.paperForest,
  LOF: { ...presets.paperOcsvm, detector: "lof" },
  PCA: { detector: "pca", features: "pixels" },
  "Mahalanobis on strokes": { detector: "mahalanobis", features: "strokes" },
};
const table = {};
for (const name of ["mnist", "fashion"]) {
  const { train, test } = loadSet(name);
  for (const [id, result] of Object.entries(study(train, test, { detectors }).detectors))
    table[id] = { ...table[id], [name]: result.mean.toFixed(4) };
}
console.table(table);

const { train, test } = loadSet("mnist");
const shares = DIGITS.map((label) =>
  mean(fit(imagesOf(train, label, 400), presets.best).flag(imagesOf(test, label))),
);
console.log(
  "Fresh normal digits flagged, from 400 a class:",
  mean(shares).toFixed(3),
  shares.map((share) => share.toFixed(3)).join(" "),
);

if (!needsOutside.skip) {
  const pen = loadPenDigits(rasterize, 500);
  const some = firstOfEach(train, 600);
  const auc = (normal) =>
    rocAuc(
      pen.labels.map((label) => label !== normal),
      fit(imagesOf(some, normal), presets.best).score(pen.images),
    );
  const byClass = fit(some.images, { ...presets.best, classes: some.labels });
  console.log("Pen digits:", {
    auc: mean(DIGITS.map(auc)),
    flagged: mean(byClass.flag(pen.images)),
    zigzags: mean(byClass.flag(pen.zigzags)),
  });

  console.log("Unseen writers, MNIST alone:", flaggedShares([]));
  console.log("Unseen writers, with pen digits:", flaggedShares(shippedPenDigits()));

  for (const examples of [3, 5, 10]) {
    const letters = judgeLetters(examples);
    const others = letters.filter(({ alphabet }) => !CHOSEN_ON.includes(alphabet));
    console.log(`Letters from ${examples} drawings:`, averaged(others), averaged(letters));
  }

  // The audit as the page runs it on the full set.
  const more = firstOfEach(train, 1000);
  const model = new Model(new Dataset(more.images.data, 784), {
    ...presets.best,
    classes: more.labels,
  });
  const tested = new Images(new Dataset(test.images.data, 784), Int32Array.from(test.labels));
  const errors = csvParse(readOutside("mnist-label-errors.csv").toString());
  for (const [list, suspects] of Object.entries(tested.audit(model, 10_000))) {
    const ranks = errors.map(
      (error) => suspects.findIndex(({ row }) => row === Number(error.test_index)) + 1,
    );
    const found = ranks.filter(Boolean).sort((a, b) => a - b);
    console.log(`Known label errors among the ${suspects.length} ${list}:`, found.join(", "));
  }
}
