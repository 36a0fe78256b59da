/** `npm run bench -- autoencoder`: its accuracy, and its training beside scikit-learn and TensorFlow.js. */

import { fit, init, study } from "misfit";
import { createRequire } from "node:module";
import { firstOfEach, imagesOf, loadSet, mean } from "../tests/support/data.js";
import { printHeader, printRow, ratio, share, startPython, time } from "./support.js";

const require = createRequire(new URL("peers/", import.meta.url));
const tf = require("@tensorflow/tfjs-core");
const layers = require("@tensorflow/tfjs-layers");
require("@tensorflow/tfjs-backend-wasm").setThreadsCount(1);
await Promise.all([init(), tf.setBackend("wasm")]);

const { train, test } = loadSet("mnist");
const autoencoder = { detector: "autoencoder", features: "pixels" };

/** The training images' squared errors. */
async function trainInTensorFlow({ data, columns }, epochs) {
  const images = tf.tensor2d(
    Float32Array.from(data, (value) => value / 255),
    [data.length / columns, columns],
  );
  const centred = tf.sub(images, tf.mean(images, 0));
  const shapes = [
    [128, "relu"],
    [16, "linear"],
    [128, "relu"],
    [columns, "sigmoid"],
  ];
  const dense = ([units, activation], at) =>
    layers.layers.dense({ units, activation, inputShape: at ? undefined : [columns] });
  const model = layers.sequential({ layers: shapes.map(dense) });
  model.compile({ optimizer: tf.train.adam(0.003), loss: "meanSquaredError" });
  await model.fit(centred, images, { epochs, batchSize: 32, verbose: 0 });
  return tf.sum(tf.squaredDifference(model.predict(centred), images), 1).data();
}

const python = startPython();
printHeader(
  "Training, one thread each",
  "Images × epochs",
  "Misfit, ms",
  "MLPRegressor",
  "TensorFlow.js",
  "Mean errors",
);
for (const [count, epochs] of [
  [400, 30],
  [6000, 2],
]) {
  const rows = imagesOf(train, 3, count);
  const ours = await time(() => fit(rows, { ...autoencoder, epochs }));
  const native = await python.ask({ job: "network", rows: share("network", rows), epochs });
  const browser = await time(() => trainInTensorFlow(rows, epochs));
  const errors = [ours.value.scores, native.answer, browser.value].map((each) =>
    mean(each).toFixed(1),
  );
  printRow(
    `${count} × ${epochs}`,
    ours.ms,
    ratio(native.ms, ours.ms),
    ratio(browser.ms, ours.ms),
    errors.join(", "),
  );
}
python.close();

printHeader(
  "Mean one-class AUC",
  "Training images",
  "Autoencoder",
  "PCA, 16 components",
  "PCA, 50",
);
const pca = (components) => ({ detector: "pca", features: "pixels", components });
for (const [name, images] of [
  ["400 a class", firstOfEach(train, 400)],
  ["All", train],
]) {
  const found = study(images, test, {
    detectors: { autoencoder, few: pca(16), many: pca(50) },
  }).detectors;
  printRow(name, ...Object.values(found).map((one) => one.mean.toFixed(4)));
}
