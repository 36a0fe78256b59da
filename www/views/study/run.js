/** One run of the study: the ten tasks across the pool, then the paper's figures. */

import {
  PAPER_COMPONENTS,
  PAPER_PAIR,
  detector,
  heldOutOptions,
  imageOptions,
} from "../../detectors.js";
import { LANES, parallelLanes, run, spread } from "../../engine/pool.js";
import { measure } from "../view.js";

/**
 * @import { Sensitivity, Spectrum, Study, Task } from "../../../pkg/misfit.js"
 * @import { ModelReport as Report } from "../../engine/jobs/report.js"
 * @import { State } from "../../state.js"
 * @import { Images } from "../image-view.js"
 */

/** Enough to find how many components keep 95% of the variance. */
const SCREE_COMPONENTS = 200;

/** What a run depends on, to tell when its results are out of date. @param {string} setId @param {State} state @param {string[]} ids */
export const protocolKey = (setId, state, ids) =>
  JSON.stringify([setId, state.pcaOnAll, ids.map((id) => imageOptions(id, state))]);

export class StudyRun {
  /** @type {Task[]} */
  tasks = [];
  /** @type {Study | undefined} */
  study;
  /** @type {Spectrum | undefined} PCA of all classes. */
  spectrum;
  /** @type {Record<string, Report>} Each detector with all classes as normal. */
  reports = {};
  /** @type {Record<string, Sensitivity>} */
  sensitivities = {};
  elapsedMs = 0;
  running = true;

  /** @param {Images} images @param {State} state @param {string[]} ids @param {number} normal The class for the sensitivity test. */
  constructor(images, state, ids, normal) {
    this.images = images;
    this.state = state;
    this.ids = ids;
    this.normal = normal;
    this.detectors = ids.map(detector);
    this.options = ids.map((id) => imageOptions(id, state));
    this.components = state.components ?? PAPER_COMPONENTS;
    this.key = protocolKey(images.set.id, state, ids);
  }

  /** @param {string} owner @param {AbortSignal} signal @param {() => Promise<unknown>} show Draws what there is so far. */
  async start(owner, signal, show) {
    try {
      await this.#fillTable(signal, show);
      await this.#makeFigures(owner, signal, show);
    } finally {
      this.running = false;
      show();
    }
  }

  /** @param {AbortSignal} signal @param {() => Promise<unknown>} show */
  async #fillTable(signal, show) {
    const { set, classes } = this.images;
    await Promise.all(
      Array.from({ length: parallelLanes() }, (_, lane) =>
        run(lane, "preload", { set }, { signal }),
      ),
    );
    const start = performance.now();
    await spread(classes, async (normal, lane) => {
      const args = { set, normal, options: this.options, pcaOnAll: this.state.pcaOnAll };
      this.tasks.push(await run(lane, "studyTask", args, { signal }));
      show();
    });
    this.study = await run(
      LANES.main,
      "summarise",
      { names: this.ids, tasks: this.tasks },
      { signal },
    );
    this.elapsedMs = performance.now() - start;
    await show();
    measure("misfit:study", start);
  }

  /** @param {string} owner @param {AbortSignal} signal @param {() => Promise<unknown>} show */
  async #makeFigures(owner, signal, show) {
    const { state, images, normal } = this;
    const shared = { slot: `${owner}/study`, set: images.set };
    const shown = (/** @type {string} */ part) =>
      !state.hide.includes(part) || !state.hide.includes("claims");
    /** @type {((lane: number) => Promise<unknown>)[]} */
    const jobs = [];
    for (const id of shown("sensitivity") ? this.ids : []) {
      const spec = { ...shared, normal, options: heldOutOptions(id, state) };
      jobs.push(
        async (lane) =>
          (this.sensitivities[id] = await run(
            lane,
            "sensitivity",
            { spec, seed: state.seed },
            { signal },
          )),
      );
    }
    if (shown("figures")) {
      const spec = { ...shared, components: Math.max(SCREE_COMPONENTS, this.components) };
      jobs.push(
        async (lane) => (this.spectrum = await run(lane, "spectrum", { spec }, { signal })),
      );
    }
    // The paper draws these for its two detectors. Others could take minutes on 60,000 images.
    for (const id of shown("figures") ? this.ids.filter((id) => PAPER_PAIR.includes(id)) : []) {
      const spec = { ...shared, options: imageOptions(id, state) };
      jobs.push(
        async (lane) => (this.reports[id] = await run(lane, "report", { spec }, { signal })),
      );
    }
    await spread(jobs, async (job, lane) => {
      await job(lane);
      show();
    });
  }
}
