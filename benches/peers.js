/** The shipped WebAssembly beside native and browser peers, on the same data in one run. */

import { median } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { fit, init, pca, readTable } from "misfit";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, launch, startServer } from "../tests/support/browser.js";
import { asCsv, correlatedRows, imagesOf, loadSet } from "../tests/support/data.js";
import { agreeClosely, agreeInRank } from "./agreement.js";
import { raceBrowserPeers } from "./browser-peers.js";
import { folder, printHeader, printRow, ratio, share, startPython, time } from "./support.js";

const ROUNDS = 4;

await init();
const { train, test } = loadSet("mnist");
const python = startPython();

/** The paper's 50 standardised components of the training rows, and of the test images. */
function reduce(images) {
  const fitted = pca(images, { components: 50 });
  const scaled = (rows) => ({
    data: fitted
      .transform(rows)
      .data.map((value, at) => value / Math.sqrt(fitted.variance[at % 50])),
    columns: 50,
  });
  return [scaled(images), scaled(test.images)];
}

const threes = imagesOf(train, 3);
const floats = { data: Float64Array.from(threes.data), columns: 784 };
const [[normal, fresh], [all, allFresh]] = [reduce(threes), reduce(train.images)];
const files = { rows: share("normal", normal), test: share("fresh", fresh) };
const svm = { detector: "ocsvm", nu: 0.05 };
const [fittedSvm, forest] = [fit(normal, svm), fit(normal, { detector: "iforest" })];
const within = (tolerance) => (a, b, name) => agreeClosely(a, b, tolerance, name);

const gaussian = randomNormal.source(randomLcg(1))();
const wide = correlatedRows(20_000, 300, gaussian);
const [wideFile, csvPath] = [share("wide", wide), join(folder, "rows.csv")];
writeFileSync(csvPath, asCsv(correlatedRows(20_000, 60, gaussian)));
const mahalanobis = { detector: "mahalanobis", ridge: 0 };

const pcaOf = (name, rows, file = share("threes", threes)) => ({
  name,
  request: { job: "pca", rows: file },
  work: () => pca(rows, { components: 50 }),
  read: (fitted) => fitted.variance,
  agree: within(1e-9),
});

/** `read` takes the answer from our result once the clock has stopped. */
const RACES = {
  pca: pcaOf("PCA-50, 6,131 × 784", threes),
  pca_floats: pcaOf("PCA-50, the same as floats", floats),
  pca_wide: pcaOf("PCA-50, 20,000 × 300 floats", wide, wideFile),
  mahalanobis: {
    name: "Mahalanobis, the same",
    peer: "NumPy",
    request: { job: "detector", rows: wideFile, options: mahalanobis, resolved: mahalanobis },
    work: () => fit(wide, mahalanobis).scores,
    agree: within(1e-3),
  },
  csv: {
    name: "Reading a CSV, 20,000 × 60",
    peer: "pandas",
    request: { job: "read_table", path: csvPath },
    work: () => readTable(readFileSync(csvPath)),
    read: ({ rows }) => rows.data.filter((_, at) => at % rows.columns === 0),
    agree: within(1e-12),
  },
  svm_fit: {
    name: "SVM fit, 6,131 × 50",
    request: { job: "svm_fit", ...files },
    work: () => fit(normal, svm),
    read: (model) => model.score(fresh),
    agree: within(1e-3),
  },
  svm_fit_large: {
    name: "SVM fit, 60,000 × 50",
    rounds: 2,
    request: { job: "svm_fit", rows: share("all", all), test: share("all-fresh", allFresh) },
    work: () => fit(all, svm),
    read: (model) => model.score(allFresh),
    agree: within(1e-3),
  },
  svm_scores: {
    name: "SVM scores, 10,000 rows",
    request: { job: "svm_scores", ...files },
    work: () => fittedSvm.score(fresh),
    agree: within(1e-3),
  },
  forest_scores: {
    name: "Forest scores, 10,000 rows",
    peer: "coniferest",
    request: { job: "forest_scores", ...files },
    work: () => forest.score(fresh),
    // Two forests of 100 trees with different random numbers correlate at about 0.9.
    agree: (a, b, name) => agreeInRank(a, b, 0.8, name),
  },
  lof: {
    name: "LOF fit and 10,000 scores",
    request: { job: "lof", ...files },
    work: () => fit(normal, { detector: "lof" }).score(fresh),
    agree: within(1e-8),
  },
};

printHeader("Native peers, one thread each", "Work", "Misfit, ms", "Peer", "Peer, ms", "Ratio");
const ours = {};
for (const [job, race] of Object.entries(RACES)) {
  const { name, peer = "scikit-learn", request, work, read = (value) => value, agree } = race;
  let [ms, peerMs] = [Infinity, Infinity];
  // A shared machine has slow spells, so the two sides take turns.
  for (let round = 0; round < (race.rounds ?? ROUNDS); round++) {
    const [theirs, timed] = [await python.ask(request), await time(work)];
    [ms, peerMs] = [Math.min(ms, timed.ms), Math.min(peerMs, theirs.ms)];
    ours[job] = { name, ms, answer: read(timed.value) };
    agree(ours[job].answer, theirs.answer, name);
    timed.value.free?.();
  }
  printRow(name, ms, peer, peerMs, ratio(peerMs, ms));
}

async function studyInPage() {
  const [server, browser] = await Promise.all([startServer(), launch()]);
  const page = await browser.newPage();
  await page.goto(`${server.url}#view=study&size=full&open=tasks&hide=claims,figures,sensitivity`);
  for (let run = 1; run <= 3; run++) {
    await button(page, "Run study").click();
    await page.waitForFunction(
      (count) => performance.getEntriesByName("misfit:study").length === count,
      run,
      { polling: 500 },
    );
  }
  const times = await page.evaluate(() =>
    performance.getEntriesByName("misfit:study").map(({ duration }) => duration),
  );
  const aucs = (await page.locator("misfit-study td:nth-child(2) b").allInnerTexts())
    .slice(0, 10)
    .map(Number);
  await browser.close();
  server.close();
  return { ms: median(times), aucs };
}

const labels = (name, set) => share(name, { data: set.labels, columns: 1 });
const theirs = await python.ask({
  job: "study",
  train: share("train", train.images),
  labels: labels("labels", train),
  test: share("test", test.images),
  test_labels: labels("test-labels", test),
});
python.close();
const { ms, aucs } = await studyInPage();
agreeClosely(aucs, theirs.answer, 2e-4, "the study");
printRow("The study in the page, every core", ms, "scikit-learn", theirs.ms, ratio(theirs.ms, ms));

if (!process.argv.includes("native"))
  await raceBrowserPeers(ours, { threes, normal, fresh, all, allFresh });
