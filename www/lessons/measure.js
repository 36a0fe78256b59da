/** The numbers that a lesson asks about, from settings alone, so that a marker gets what the student got. */

import { sum } from "d3-array";
import { sceneOptions } from "../detectors.js";
import { LANES, run } from "../engine/engine.js";
import { loadSet } from "../engine/download.js";
import { shippedSet, takesPen } from "../engine/shipped.js";
import { modelSpec } from "../views/digits/cards.js";
import { mixedIn } from "../views/digits/how/mixing.js";
import { fromSteps } from "../views/plane/editor.js";

/**
 * @import { Settings } from "../state/settings.js"
 * @typedef {{ owner: string, signal?: AbortSignal }} Bench
 * @typedef {Partial<Record<import("../state/step.js").Measured, number>> & { isOdd?: boolean }} Measures Shares are percentages.
 */

/** @param {Settings} settings @param {string} id @param {Bench} bench @returns {Promise<Measures>} */
async function onImages(settings, id, { owner, signal }) {
  const kind = shippedSet(settings);
  const images = await loadSet(kind, takesPen(kind, settings), { signal });
  const normal = typeof settings.normal === "number" ? settings.normal : undefined;
  const args = {
    slot: `${owner}/measured-${id}`,
    spec: modelSpec({ images, settings, normal, mixed: mixedIn(settings) }, id),
    strokes: settings.image === undefined && !settings.picture ? settings.drawing : undefined,
    threshold: settings.thresholds.find((one) => one.id === id)?.at,
    share: settings.rarity,
    missCost: settings.missCost,
  };
  const { auc, isOdd, cases } = await run(LANES.any, "measureImages", args, {
    signal,
    needs: [images.cargo],
  });
  if (!cases) return { isOdd };
  const { falseAlarmRate, recall, precision = NaN, cost } = cases;
  return {
    isOdd,
    auc,
    cost,
    falseAlarms: 100 * falseAlarmRate,
    misses: 100 - 100 * recall,
    precision: 100 * precision,
  };
}

/** @param {Settings} settings @param {string} id @param {Bench} bench @returns {Promise<Measures>} */
async function onPlane(settings, id, { owner, signal }) {
  const scene = await run(
    LANES.any,
    "scene",
    { id: settings.scene, seed: settings.seed },
    { signal },
  );
  const { bounds } = scene;
  const points = settings.points ? fromSteps(settings.points, bounds) : scene.points;
  if (points.every(({ unseen }) => unseen)) return {};
  const spec = {
    slot: `${owner}/measured-plane`,
    points,
    bounds,
    options: sceneOptions(id, settings, scene),
    side: 1,
  };
  const { flags, ranks } = await run(LANES.any, "panel", { spec }, { signal });
  const planted = [...points.keys()].filter((at) => points[at].planted);
  return {
    flagged: sum(flags, Number),
    caught: sum(planted, (at) => Number(flags[at])),
    rank: ranks[planted[0]],
  };
}

/** @param {Settings} settings @param {string} id @param {Bench} bench */
export const measure = (settings, id, bench) =>
  (settings.view === "plane" ? onPlane : onImages)(settings, id, bench);
