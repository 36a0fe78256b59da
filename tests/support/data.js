/** Data for tests and benchmarks. */

import { groups, sort, sum } from "d3-array";
import { csvFormat } from "d3-dsv";
import { randomLcg } from "d3-random";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../../scripts/shell.js";

export { mean } from "d3-array";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Public data that is not part of the project. Tests that need it are skipped without it. */
const outside = process.env.MISFIT_OUTSIDE_DATA;
export const needsOutside = { skip: !outside && "MISFIT_OUTSIDE_DATA is not set" };
export const outsidePath = (name) => join(outside, name);

export function readOutside(name) {
  const bytes = readFileSync(outsidePath(name));
  return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}

export const fixture = (name) =>
  JSON.parse(readFileSync(join(root, "tests/fixtures", name), "utf8"));

export const dataFolder = (set) => join(root, "www/data", set);

export function loadSet(set) {
  const read = (name, offset) =>
    new Uint8Array(
      gunzipSync(readFileSync(join(dataFolder(set), `${name}-ubyte.bin`))).subarray(offset),
    );
  const part = (name) => ({
    images: { data: read(`${name}-images-idx3`, 16), columns: 784 },
    labels: read(`${name}-labels-idx1`, 8),
  });
  return { train: part("train"), test: part("t10k") };
}

export function pickRows({ data, columns }, indices) {
  const picked = new data.constructor(indices.length * columns);
  indices.forEach((row, place) =>
    picked.set(data.subarray(row * columns, (row + 1) * columns), place * columns),
  );
  return { data: picked, columns };
}

export const indicesOf = (labels, label) =>
  [...labels.keys()].filter((row) => labels[row] === label);

export const imagesOf = (set, label, count = Infinity) =>
  pickRows(set.images, indicesOf(set.labels, label).slice(0, count));

export const subset = (set, indices) => ({
  images: pickRows(set.images, indices),
  labels: indices.map((row) => set.labels[row]),
});

export const firstOfEach = (set, count) =>
  subset(
    set,
    DIGITS.flatMap((label) => indicesOf(set.labels, label).slice(0, count)),
  );

/** A labelled table whose last column marks the anomalies. */
export function loadLabelledTable(path) {
  const lines = readOutside(path).toString().trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(",").map(Number));
  return { rows: rows.map((row) => row.slice(0, -1)), labels: rows.map((row) => row.at(-1)) };
}

export const loadOddsTable = (name) => loadLabelledTable(`tables/${name}.csv.gz`);

export const adbenchFiles = () =>
  readdirSync(outsidePath("adbench")).map((name) => `adbench/${name}`);

/** The mean of the precisions at each anomaly. Equal scores share one, as in scikit-learn. */
export function averagePrecision(labels, scores) {
  const ties = sort(
    groups(labels.keys(), (row) => scores[row]),
    ([score]) => -score,
  );
  let [seen, hits, total] = [0, 0, 0];
  for (const [, rows] of ties) {
    const found = sum(rows, (row) => labels[row]);
    [seen, hits] = [seen + rows.length, hits + found];
    total += (found * hits) / seen;
  }
  return total / hits;
}

/** 400 made-up expense claims as CSV. `changes` replaces cells, by line. */
export function claims(changes = {}) {
  const random = randomLcg(1);
  const ranges = {
    Catering: [20, 40],
    Travel: [300, 1500],
    Hotel: [100, 200],
    Equipment: [800, 2000],
  };
  const rows = Array.from({ length: 400 }, (_, row) => {
    const [kind, [low, high]] = Object.entries(ranges)[row % 4];
    return {
      "Claim No": 5000 + 3 * row,
      Date: new Date(Date.UTC(2026, 0, 1 + row)).toISOString().slice(0, 10),
      Kind: kind,
      Amount: (low + (high - low) * random()).toFixed(2),
      Nights: Math.floor(5 * random()),
      Approved: random() < 0.8 ? "yes" : "no",
      ...changes[row + 2],
    };
  });
  return csvFormat(rows);
}

/** `count` rows of seeded normal noise, with correlated columns of falling variance. */
export function correlatedRows(count, columns, random) {
  const data = new Float64Array(count * columns);
  for (let at = 0; at < data.length; at++) {
    const column = at % columns;
    data[at] = random() / Math.sqrt(column + 1) + (column ? 0.6 * data[at - 1] : 0);
  }
  return { data, columns };
}

/** The pen digits as images, and as many random zigzags as asked for. */
export function loadPenDigits(rasterize, zigzagCount) {
  const digits = JSON.parse(readOutside("pen/pendigits.json.gz"));
  const random = randomLcg(1);
  const zigzag = () => [
    Array.from({ length: 8 + Math.floor(5 * random()) }, () => [random(), random()]),
  ];
  return {
    labels: digits.map(({ label }) => label),
    images: digits.map(({ strokes }) => rasterize(strokes)),
    zigzags: Array.from({ length: zigzagCount }, () => rasterize(zigzag())),
  };
}

export const asLists = ({ data, columns }) =>
  Array.from({ length: data.length / columns }, (_, row) =>
    Array.from(data.subarray(row * columns, (row + 1) * columns)),
  );

export const asCsv = (rows) =>
  asLists(rows)
    .map((row) => row.map((value) => value.toFixed(5)).join(","))
    .join("\n");
