/** `npm run bench -- tables`: the default method beside scikit-learn's forest and PyOD's ECOD. */

import { randomLcg, randomNormal } from "d3-random";
import { fit, init, pca, rankTable, rocAuc } from "misfit";
import {
  DIGITS,
  adbenchFiles,
  asCsv,
  averagePrecision,
  correlatedRows,
  indicesOf,
  loadLabelledTable,
  loadSet,
  mean,
  needsOutside,
  pickRows,
} from "../tests/support/data.js";
import { printHeader, printRow, ratio, share, startPython, time } from "./support.js";

await init();
const python = startPython();
const NAMES = ["Misfit's default", "scikit-learn's forest", "PyOD's ECOD"];

async function race(rows) {
  const { ms, value } = await time(() => fit(rows));
  value.free();
  const request = { rows: share("table", rows) };
  const peers = [
    await python.ask({ job: "table_forest", ...request }),
    await python.ask({ job: "table_ecod", ...request }),
  ];
  return [{ ms, answer: value.scores }, ...peers];
}

async function judge(title, tables) {
  const results = [];
  for (const { rows, labels } of tables) {
    const figures = ({ ms, answer }) => ({
      ms,
      auc: rocAuc(labels, answer),
      precision: averagePrecision(labels, answer),
    });
    results.push((await race(rows)).map(figures));
  }
  printHeader(title, "Method", "Mean AUC", "Mean average precision", "Mean time, ms");
  NAMES.forEach((name, at) =>
    printRow(
      name,
      ...["auc", "precision", "ms"].map((figure) => mean(results, (one) => one[at][figure])),
    ),
  );
}

/** Tables on which no choice was made: one class of images, with 3% of others, as 20 components. */
function imageTables(set) {
  const { images, labels } = loadSet(set).train;
  const reduced = pca(images, { components: 20 }).transform(images);
  return DIGITS.map((normal) => {
    const others = [...labels.keys()].filter((row) => labels[row] !== normal).slice(0, 30);
    const rows = [...indicesOf(labels, normal).slice(0, 970), ...others];
    return {
      rows: pickRows(reduced, rows),
      labels: rows.map((row) => Number(labels[row] !== normal)),
    };
  });
}

if (!needsOutside.skip) {
  const tables = adbenchFiles().map(loadLabelledTable);
  const flat = ({ rows, labels }) => ({
    labels,
    rows: { data: Float64Array.from(rows.flat()), columns: rows[0].length },
  });
  await judge("ADBench", tables.map(flat));
}
await judge("Tables made from images", ["mnist", "fashion"].flatMap(imageTables));

printHeader(
  "Fit and scores, one thread",
  "Rows × columns",
  "Misfit, ms",
  "Forest",
  "ECOD",
  "rankTable from CSV, ms",
);
for (const [count, columns] of [
  [100, 5],
  [10_000, 10],
  [100_000, 50],
  [1_000_000, 5],
  [5_000, 500],
]) {
  const rows = correlatedRows(count, columns, randomNormal.source(randomLcg(1))());
  const [ours, ...peers] = await race(rows);
  const file = Buffer.from(asCsv(rows));
  const whole = await time(() => rankTable(file));
  whole.value.free();
  printRow(
    `${count} × ${columns}`,
    ours.ms,
    ...peers.map(({ ms }) => ratio(ms, ours.ms)),
    whole.ms,
  );
}
python.close();
