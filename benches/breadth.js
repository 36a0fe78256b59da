/**
 * Every detector and feature through the page, JavaScript and native Rust, beside scikit-learn.
 * Arguments pick data sets and detectors: `node benches/breadth.js shuttle 100x2 lof`.
 */

import { randomLcg, randomNormal } from "d3-random";
import { detectors, fit, init, presets } from "misfit";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, startServer } from "../tests/support/browser.js";
import {
  asCsv,
  correlatedRows,
  firstOfEach,
  imagesOf,
  loadOddsTable,
  loadSet,
  needsOutside,
} from "../tests/support/data.js";
import { agreeInFlags, agreeInKernelSums, agreeInRank } from "./agreement.js";
import { closely, header, startPeers } from "./interfaces.js";
import { folder, share } from "./support.js";

await init();
const noise = (rows, columns) => () =>
  correlatedRows(rows, columns, randomNormal.source(randomLcg(rows + columns))());
const SETS = {
  ...Object.fromEntries(
    [100, 10_000, 100_000].flatMap((rows) =>
      [2, 50, 784].map((columns) => [`${rows}x${columns}`, noise(rows, columns)]),
    ),
  ),
  mnist: () => firstOfEach(loadSet("mnist").train, 1000).images,
  fashion: () => loadSet("fashion").train.images,
  ...(!needsOutside.skip && {
    shuttle: () => ({ data: Float64Array.from(loadOddsTable("shuttle").rows.flat()), columns: 9 }),
  }),
};
/** These compare every pair of rows, and on the largest set take minutes each, so there they must be named. */
const PAIRWISE = ["ocsvm", "svdd", "hull", "lof", "dbscan", "knn"];
const MOST_PRODUCTS = 1e12;
const MOST_CELLS_IN_PAGE = 8e6;

const asked = (names) => names.filter((name) => process.argv.includes(name));
const pick = (names) => (asked(names).length ? asked(names) : names);

/** These have no native twin to agree with, so `tables.js` and `autoencoder.js` race them. */
const RACED_ELSEWHERE = ["allround", "autoencoder"];

const [server, browser] = await Promise.all([startServer(), launch()]);

/** From choosing the file to the detector's histogram in the Table view, which first ranks by its default. */
async function inPage(file, id) {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  await page.goto(`${server.url}#view=table&standardize=0&detectors=${id}`);
  const chooser = page.getByLabel("Choose a file");
  await chooser.waitFor({ state: "attached" });
  const start = performance.now();
  await chooser.setInputFiles(file);
  await page.locator("section.detector").waitFor();
  const ms = performance.now() - start;
  await page.close();
  return ms;
}

async function benchRows(name) {
  const [rows, peers] = [SETS[name](), startPeers()];
  const [count, file] = [rows.data.length / rows.columns, join(folder, "rows.csv")];
  const [shared, readable] = [share("rows", rows), rows.data.length <= MOST_CELLS_IN_PAGE];
  header(`${name}: ${count} rows × ${rows.columns} columns`);
  if (readable) writeFileSync(file, asCsv(rows));
  for (const id of pick(
    detectors.map(({ id }) => id).filter((id) => !RACED_ELSEWHERE.includes(id)),
  )) {
    const slow = PAIRWISE.includes(id) && count * rows.data.length > MOST_PRODUCTS;
    if (slow && !process.argv.includes(id)) continue;
    const options = { detector: id };
    const model = fit(rows, options);
    model.free();
    // Tied neighbours may be taken in another order.
    let agree = (a, b) => agreeInRank(a, b, 0.99, `${name}, ${id}`);
    // With other random numbers, the scores of 100 trees have a standard deviation of about 0.015.
    if (id === "iforest") agree = closely(0.1);
    if (id === "ocsvm" || id === "svdd") agree = agreeInKernelSums;
    if (id === "dbscan") {
      options.eps = model.threshold;
      agree = (a, b) => agreeInFlags(a, b, options.eps, `${name}, ${id}`);
    }
    const resolved = { ...model.options, setAside: model.setAside && [...model.setAside] };
    const request = { job: "detector", rows: shared, options, resolved };
    await peers.compare(id, request, agree, readable ? await inPage(file, id) : "");
  }
  if (readable)
    await peers.compare("Table reader", { job: "read_table", path: file }, closely(1e-12));
  peers.close();
}

async function benchImages(name) {
  const [{ train }, peers] = [loadSet(name), startPeers()];
  header(`${name}: image features`);
  for (const each of [10, 1000]) {
    const rows = share("rows", firstOfEach(train, each).images);
    await peers.compare(
      `Stroke features, ${10 * each} images`,
      { job: "strokes", rows },
      closely(1e-3),
    );
  }
  const request = {
    job: "heat_map",
    rows: share("rows", imagesOf(train, 3)),
    options: presets.best,
  };
  await peers.compare("Heat map, best pipeline", request);
  const cells = [0.01, 0.05, 0.2].flatMap((nu) =>
    [0.005, 0.02, 0.1].map((gamma) => ({ ...presets.paperOcsvm, nu, gamma })),
  );
  const labels = share("labels", { data: train.labels, columns: 1 });
  const search = { job: "grid", rows: share("rows", train.images), labels, cells };
  await peers.compare("Grid search, 9 cells", search, closely(2e-3));
  peers.close();
}

for (const name of pick(Object.keys(SETS))) {
  await benchRows(name);
  if (["mnist", "fashion"].includes(name)) await benchImages(name);
}
server.close();
await browser.close();
