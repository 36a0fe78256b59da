/** Asks for the study: its tasks across the pool, then the paper's figures. */

import {
  PAPER_COMPONENTS,
  PAPER_PAIR,
  detector,
  heldOutOptions,
  imageOptions,
} from "../../detectors.js";
import { LANES, retire, run } from "../../engine/engine.js";
import { isLarge } from "../../engine/sets.js";

/**
 * @import { Study, Task } from "../../../pkg/misfit.js"
 * @import { Settings } from "../../state/settings.js"
 * @import { Context, Result, Work } from "../../work.js"
 * @import { Images } from "../images.js"
 * @typedef {ReturnType<typeof requestStudy>} StudyRun
 * @typedef {{ work: Work, owner: string, session: import("../../state/store.js").Session, images: Images, kind: import("../../engine/shipped.js").SetKind, ids: string[], normal: number }} Bench
 *   `normal` is the class for the parts that look at one task.
 */

/** Enough to find how many components keep 95% of the variance. */
const SCREE_COMPONENTS = 200;

/** Whether PCA of all classes reaches any of the detectors. @param {Settings} settings @param {string[]} ids */
export const seesAnomalies = (settings, ids) =>
  settings.pcaOnAll && ids.some((id) => imageOptions(id, settings).pca);

/** @param {Bench} bench @returns {Result<{ study: Study, startedAt: number, elapsedMs: number }, Task[]>} */
function requestTable({ work, session: { settings }, images, ids }) {
  const protocol = {
    set: images.cargo.slot,
    options: ids.map((id) => imageOptions(id, settings)),
    pcaOnAll: seesAnomalies(settings, ids),
  };
  return work.get(
    "study/table",
    [images.id, ids, protocol],
    async (/** @type {Context<Task[]>} */ { signal, onProgress }) => {
      const options = { signal, needs: [images.cargo] };
      await Promise.all(LANES.any.map((lane) => run([lane], "warmUp", undefined, options)));
      const startedAt = performance.now();
      /** @type {Task[]} */
      let tasks = [];
      const runTask = async (/** @type {number} */ normal) => {
        const task = await run(LANES.any, "studyTask", { ...protocol, normal }, options);
        tasks = [...tasks, task];
        onProgress(tasks.length / images.classes.length, tasks);
      };
      await Promise.all(images.classes.map(runTask));
      const study = await run(LANES.first, "summarise", { names: ids, tasks }, { signal });
      if (isLarge(images)) retire(LANES.any.slice(1));
      return { study, startedAt, elapsedMs: performance.now() - startedAt };
    },
  );
}

/** @param {Bench} bench @param {number} components */
function requestFigures({ work, owner, session, images, ids, normal }, components) {
  const { settings, isOpen, figures } = session;
  const shows = (/** @type {Parameters<typeof session.shows>[0]} */ part) =>
    figures?.includes(part) ?? session.shows(part);
  const set = images.cargo.slot;
  /**
   * @template {"sensitivity" | "spectrum" | "trainAndTest"} Name
   * @param {string} label @param {Name} name @param {Parameters<typeof run<Name>>[2]} args
   */
  const request = (label, name, args) =>
    work.get(`study/${name}/${label}`, [images.id, args], (context) =>
      // Those on all classes share a lane, and so one PCA of every image.
      run(name === "sensitivity" && !isLarge(images) ? LANES.any : LANES.first, name, args, {
        ...context,
        needs: [images.cargo],
      }),
    );
  const wantsFigures = (shows("figures") && isOpen("figures")) || shows("claims");
  const isDamaged = (/** @type {string} */ id) =>
    (shows("sensitivity") && isOpen("sensitivity")) || (shows("claims") && PAPER_PAIR.includes(id));
  const damaged = ids.filter(isDamaged);
  // The paper draws these for its two detectors. Others could take minutes on 60,000 images.
  const drawn = wantsFigures ? ids.filter((id) => PAPER_PAIR.includes(id)) : [];
  return {
    sensitivities: new Map(
      damaged.map((id) => [
        id,
        request(id, "sensitivity", {
          set,
          normal,
          options: heldOutOptions(id, settings),
          seed: settings.seed,
        }),
      ]),
    ),
    /** PCA of all classes. */
    spectrum: wantsFigures
      ? request("", "spectrum", {
          slot: `${owner}/study`,
          set,
          setId: images.id,
          components: Math.max(SCREE_COMPONENTS, components),
        })
      : undefined,
    /** Each detector with all classes as normal. */
    onAll: new Map(
      drawn.map((id) => [
        id,
        request(id, "trainAndTest", { set, options: imageOptions(id, settings), saves: false }),
      ]),
    ),
  };
}

/** @param {Bench} bench */
export function requestStudy(bench) {
  const { settings } = bench.session;
  const table = requestTable(bench);
  const components = settings.components ?? PAPER_COMPONENTS;
  return {
    ...bench,
    table,
    components,
    detectors: bench.ids.map(detector),
    pcaOnAll: seesAnomalies(settings, bench.ids),
    study: table.value?.study,
    tasks: table.value?.study.tasks ?? table.partial ?? [],
    figures: table.value && requestFigures(bench, components),
  };
}
