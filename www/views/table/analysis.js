/** One scoring of a table: each detector in turn, with the consensus of those that have finished. */

import { detector, ownOptions } from "../../detectors.js";
import { LANES, run } from "../../engine/pool.js";

/**
 * @import { Accuracy, Options } from "../../../pkg/misfit.js"
 * @import { ModelReport as Report } from "../../engine/jobs/report.js"
 * @import { Labels } from "../../../pkg/misfit_table.js"
 * @import { Numbers, Source } from "../../engine/jobs/table.js"
 * @typedef {{ detector: import("../../detectors.js").Detector, options: Options, raw: Float64Array, flags: Uint8Array, report: Report, accuracy?: Accuracy }} Result
 * @typedef {ReturnType<typeof import("../../engine/jobs/digits.js").consensus> & { accuracy?: Accuracy }} Combined
 */

export class Analysis {
  /** @type {Result[]} */
  results = [];
  /** @type {Combined | undefined} */
  consensus;
  /** @type {Float64Array | undefined} */
  scatter;
  /** @type {Labels | undefined} */
  labels;
  /** @type {Numbers | undefined} */
  data;
  /** @type {{ name: string, share?: number } | undefined} The detector at work. */
  current;
  running = true;

  /** @param {Source} source @param {number[]} used @param {number | undefined} label @param {string[]} ids @param {import("../../state.js").State} state */
  constructor(source, used, label, ids, state) {
    this.source = source;
    this.used = used;
    this.label = label;
    /** @type {Options} */
    this.preparation = { missing: "median", scale: state.standardize ? "standard" : undefined };
    this.options = ids.map((id) => ({ ...ownOptions(id, state), ...this.preparation }));
  }

  /** What the results depend on. */
  get inputs() {
    return [this.source.id, this.source.decimalComma, this.used, this.label, this.options];
  }

  /** @param {AbortSignal} signal @param {() => void} show */
  async start(signal, show) {
    const { source, used, label } = this;
    try {
      const { numbers, labels } = await run(
        LANES.reader,
        "tableNumbers",
        { source, used, label },
        { signal },
      );
      const data = {
        owner: source.owner,
        key: JSON.stringify(this.inputs.slice(0, 3)),
        numbers,
        columns: used.length,
      };
      Object.assign(this, { data, labels });
      for (const options of this.options) {
        await this.#score(data, options, signal, show);
        this.scatter ??= await run(
          LANES.background,
          "scatter",
          { data, options: this.preparation },
          { signal },
        );
      }
    } finally {
      this.running = false;
      show();
    }
  }

  /** @param {Numbers} data @param {Options} options @param {AbortSignal} signal @param {() => void} show */
  async #score(data, options, signal, show) {
    const entry = detector(String(options.detector));
    const onProgress = (/** @type {number | undefined} */ share) => {
      this.current = { name: entry.name, share };
      show();
    };
    const accuracy = (/** @type {ArrayLike<number>} */ scores) =>
      this.labels &&
      run(LANES.background, "accuracy", { labels: this.labels.values, scores }, { signal });
    onProgress(undefined);
    const scored = await run(
      LANES.background,
      "scoreTable",
      { data, options },
      { signal, onProgress },
    );
    const results = [
      ...this.results,
      { ...scored, detector: entry, options, accuracy: await accuracy(scored.raw) },
    ];
    const reports = results.map(({ raw, flags }) => ({ scores: raw, flags }));
    const consensus = await run(LANES.background, "consensus", { reports }, { signal });
    this.consensus = { ...consensus, accuracy: await accuracy(consensus.scores) };
    this.results = results;
    show();
  }
}
