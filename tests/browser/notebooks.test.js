/** Each view's notebook, run by Jupyter in an empty folder and compared with the page. */

import { mean } from "d3-array";
import assert from "node:assert/strict";
import { test } from "node:test";
import { detectors } from "misfit";
import { button, saved, settled, useBrowser } from "../support/browser.js";
import { runNotebook } from "../support/files.js";

const shared = useBrowser();
const IDS = detectors.map(({ id }) => id);
// These draw other random numbers. With this many trees, the gap between two forests' AUCs has a
// standard deviation of up to 0.009 on one task, and of 0.002 on the mean of the ten.
const RANDOM = detectors
  .filter(({ id }) => ["iforest", "allround", "autoencoder"].includes(id))
  .map(({ name }) => name);
const FOREST = { trees: 2000, taskGap: 0.025, meanGap: 0.006 };

async function exported(t, link, expression, prepare = () => {}) {
  const page = await shared.open(t, link);
  await prepare(page);
  await settled(page);
  const { bytes } = await saved(page, button(page, "Jupyter notebook"));
  await page.close();
  const result = await runNotebook(t, bytes, expression);
  assert.ok(result.plots > 0);
  return { ...result, source: bytes.toString() };
}

test("the Study's notebook repeats every detector on every task", async (t) => {
  const link = `view=study&hide=claims&trees=${FOREST.trees}&detectors=best,${IDS}`;
  const { value, source } = await exported(t, link, "[aucs, on_the_page]");
  for (const [name, ours] of Object.entries(value[1])) {
    const gaps = ours.map((auc, task) => auc - value[0][name][task]);
    assert.ok(
      gaps.every((gap) => Math.abs(gap) < (RANDOM.includes(name) ? FOREST.taskGap : 0.001)),
      `${name}: ${gaps}`,
    );
    assert.ok(Math.abs(mean(gaps)) < FOREST.meanGap, name);
  }
  assert.equal(source.match(/This differs from the page/g).length, RANDOM.length);
});

test("the Study's notebook follows PCA of all classes, and fetches a large set", async (t) => {
  const link =
    "view=study&hide=claims&data=fashion&detectors=ocsvm,centroid&standardize=0&pcaOnAll=1&nu=0.2&components=20";
  const { value, source } = await exported(t, link, "[aucs, on_the_page]");
  for (const [name, ours] of Object.entries(value[1]))
    assert.ok(
      ours.every((auc, task) => Math.abs(auc - value[0][name][task]) < 0.001),
      name,
    );
  assert.ok(source.length < 20_000);
  await assert.rejects(
    runNotebook(t, source.replace("data/fashion/", "gone/"), "0"),
    /Put train-images-idx3-ubyte, gzipped or not, in/,
  );
});

for (const settings of [
  `detectors=best,${IDS}&reduce=0`,
  `detectors=${IDS}&standardize=0`,
  `detectors=${IDS}&features=strokes`,
  "detectors=ocsvm,svdd,knn,mahalanobis&gamma=1&neighbors=500&ridge=0&drawing=gAQAgAwA",
  "detectors=ocsvm,svdd,pca,lof,mahalanobis&nu=1&components=500&ridge=0",
  "detectors=ocsvm,svdd&kernel=linear&standardize=0&reduce=0",
  "detectors=pca,knn&size=full&normal=7&examples=mnist7:gAQAgAwA",
]) {
  test(`the Digits notebook agrees with the page: ${settings.slice(-50)}`, async (t) => {
    const { printed } = await exported(t, `trees=${FOREST.trees}&${settings}`, "0");
    const aucs = [...printed.matchAll(/^(.+): AUC (\S+) here, (\S+) on/gm)];
    assert.equal(aucs.length, new URLSearchParams(settings).get("detectors").split(",").length);
    for (const [line, name, here, there] of aucs)
      assert.ok(Math.abs(here - there) < (RANDOM.includes(name) ? FOREST.taskGap : 0.001), line);
    for (const [line, name, here, there] of printed.matchAll(
      /^(.+): your drawing outscores (\S+)%.* (\S+)% on/gm,
    ))
      assert.ok(RANDOM.includes(name) || Math.abs(here - there) < 0.5, line);
  });
}

test("the Digits notebook says when LOF's scores tie", async (t) => {
  const { printed, value } = await exported(
    t,
    "detectors=lof&neighbors=500",
    "len(set(scores['Local outlier factor'].round(9)))",
  );
  assert.match(printed, /Differs from Misfit: with this many neighbours/);
  assert.ok(value < 500);
});

test("the Digits notebook carries a symbol of one's own", async (t) => {
  const link =
    "normal=own&examples=own:QAQAwAwA,own:QAQAwAuA,own:QASAuAwA&drawing=QAQAwAoA&detectors=best,knn";
  const { printed } = await exported(t, link, "0");
  const shares = [...printed.matchAll(/outscores (\S+)%.* (\S+)% on/g)];
  assert.ok(shares.length === 2 && shares.every(([, here, there]) => here === there), printed);
});

for (const [scene, ids] of [
  ["gaussian", IDS.slice(0, 6)],
  ["card", IDS.slice(6, 12)],
  ["amounts", ["ocsvm", "pca", "mahalanobis", "lof", "allround", "autoencoder"]],
]) {
  test(`the Plane's notebook ranks the points as the page does: ${scene}`, async (t) => {
    const kernel = scene === "gaussian" ? "&kernel=rbf" : "";
    const { printed } = await exported(
      t,
      `view=plane&scene=${scene}&detectors=${ids}${kernel}`,
      "0",
    );
    const found = [...printed.matchAll(/^(.+): rank correlation with the page (\S+)/gm)];
    assert.equal(found.length, ids.length);
    for (const [line, name, correlation] of found)
      assert.ok(RANDOM.includes(name) || correlation > 0.99, line);
  });
}

test("the Table's notebook says where LOF must differ", async (t) => {
  const cells = [
    "a,b",
    ...Array(30).fill("1,1"),
    ...Array.from({ length: 30 }, (_, row) => `${row % 7},${row}`),
  ].join("\n");
  const give = async (page) => {
    await page
      .getByLabel("Choose a file")
      .setInputFiles({ name: "copies.csv", mimeType: "text/csv", buffer: Buffer.from(cells) });
    await button(page, "Export CSV").waitFor();
  };
  const { printed, value } = await exported(t, "view=table", "lines.tolist()", give);
  assert.match(printed, /Differs from Misfit: a row is repeated/);
  assert.deepEqual([value[0], value.at(-1)], [2, 61]);
});
