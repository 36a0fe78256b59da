/** The JavaScript interface in a process of its own, so that its memory can be read. It answers as `peers.py` does. */

import { fit, init, load as loadModel, readTable } from "misfit";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Dataset, Images, Model } from "../pkg/misfit.js";
import { time } from "./support.js";

function load({ path, columns, type }) {
  const bytes = readFileSync(path);
  const Cells = type === "uint8" ? Uint8Array : Float64Array;
  const length = bytes.length / Cells.BYTES_PER_ELEMENT;
  return { data: new Cells(bytes.buffer, bytes.byteOffset, length), columns };
}

async function detector({ rows, options }) {
  const loaded = load(rows);
  const { ms, value } = await time(() => fit(loaded, options));
  value.free();
  return { ms, value: value.scores };
}

const JOBS = {
  detector,
  strokes: ({ rows }) => detector({ rows, options: { detector: "centroid", features: "strokes" } }),
  heat_map({ rows, options }) {
    const { data } = load(rows);
    const model = new Model(new Dataset(data, 784), options);
    return time(() => model.heatMap(data.subarray(0, 784), data.subarray(784, 2 * 784)));
  },
  grid({ rows, labels, cells }) {
    const [dataset, classes] = [new Dataset(load(rows).data, 784), load(labels).data];
    return time(() => {
      const train = new Images(dataset, Int32Array.from(classes));
      const aucs = cells.map((cell) => train.trial(3, cell, false).auc);
      train.free();
      return aucs;
    });
  },
  async save_and_load({ rows, options }) {
    const model = fit(load(rows), options);
    const { ms, value } = await time(() => loadModel(model.save()));
    return { ms, value: value.scores };
  },
  async read_table({ path }) {
    const { ms, value } = await time(() => readTable(readFileSync(path)));
    return { ms, value: value.rows.data.filter((_, at) => at % value.rows.columns === 0) };
  },
};

await init();
for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line);
  const { ms, value } = await JOBS[request.job](request);
  console.log(JSON.stringify({ ms, answer: Array.from(value) }));
}
