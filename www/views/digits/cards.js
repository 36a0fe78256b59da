/** Asks for the Digits view's models, and for their verdicts on what is on the pad. */

import { LEAD, detector, heldOutOptions } from "../../detectors.js";
import { cargoToLearn } from "../../engine/download.js";
import { LANES, cargo, run } from "../../engine/engine.js";
import { lender } from "../../engine/loan.js";
import { isLarge } from "../../engine/sets.js";
import { idOf, latestOf } from "../../work.js";
import { together } from "./together.js";

/**
 * @import { Verdict } from "../../../pkg/misfit.js"
 * @import { ModelSpec } from "../../engine/jobs/digits.js"
 * @import { ModelReport } from "../../engine/jobs/report.js"
 * @import { Cargo } from "../../engine/pool.js"
 * @import { Settings } from "../../state/settings.js"
 * @import { Result, Work } from "../../work.js"
 * @import { Images } from "../images.js"
 * @import { Subject } from "./subject.js"
 *
 * @typedef {{ work: Work, owner: string, settings: Settings, images: Images, normal?: number, mixed?: number }} Desk
 *   What every request of this view is made from. `mixed` is the share of anomalies among the training images.
 * @typedef {{ report: ModelReport, cargo: Cargo }} Model
 *
 * @typedef {object} Card One detector.
 * @property {import("../../detectors.js").Detector} detector
 * @property {Result<Model>} training
 * @property {string} key What its model is made from.
 * @property {ModelSpec} spec
 *
 * @typedef {Card & Model & { threshold: number, isDragged: boolean, verdict?: Verdict & { flagged: boolean } }} ReadyCard
 */

/** More images would slow the ten models down for little gain. */
export const PER_CLASS = 1000;

/** The preset has a lane to itself. The others share their PCA, and so a lane. @param {string} id @param {Images} images */
export const laneFor = (id, images) =>
  detector(id).preset && !isLarge(images) ? LANES.second : LANES.first;

/** @typedef {Pick<Desk, "settings" | "normal" | "mixed"> & { images: { cargo: Cargo } }} Recipe */

/** @param {Recipe} recipe @returns {ModelSpec} */
export const byClassSpec = ({ images, settings }) => ({
  set: images.cargo.slot,
  options: heldOutOptions(LEAD, settings),
  perClass: PER_CLASS,
});

/** @param {Recipe} recipe @param {string} id @returns {ModelSpec} */
export function modelSpec(recipe, id) {
  const { images, normal, mixed, settings } = recipe;
  if (id === LEAD && normal === undefined) return byClassSpec(recipe);
  return { set: images.cargo.slot, normal, mixed, options: heldOutOptions(id, settings) };
}

/** A model that ends with a worker may have been too much for it, so only the visitor trains it again. @param {Desk} desk @param {string} name Of its work. @param {string} key @param {Uint8Array} saved */
export function modelCargo({ owner, work }, name, key, saved) {
  const onLost = (/** @type {Error} */ error) => work.fail(name, key, error);
  return cargo(`${owner}/${name}`, key, "holdModel", lender(saved, onLost));
}

/** @param {Desk} desk @param {string} id @returns {Card} */
export function requestCard(desk, id) {
  const { work, images } = desk;
  const spec = modelSpec(desk, id);
  const key = JSON.stringify([images.id, spec]);
  const lane = laneFor(id, images);
  /** @param {import("../../work.js").Context} context */
  async function train(context) {
    const { report, saved } = await run(
      lane,
      "trainAndTest",
      { ...spec, saves: true },
      { ...context, needs: [cargoToLearn(desk)] },
    );
    const model = modelCargo(desk, `model/${id}`, key, saved);
    await run(LANES.quick, "warmUp", undefined, { signal: context.signal, needs: [model] });
    return { report, cargo: model };
  }
  const training = work.get(`model/${id}`, key, (context) => together(train(context)));
  return { detector: detector(id), training, key, spec };
}

/**
 * Scores the subject with every model that there is so far.
 * @param {Desk} desk @param {Card[]} cards @param {Subject} subject
 */
export function requestVerdicts({ work, settings }, cards, subject) {
  const trained = cards.flatMap((card) =>
    card.training.value ? { ...card, ...card.training.value } : [],
  );
  const { strokes, image } = subject;
  const subjectId = idOf(image ?? strokes);
  const judging = subject.isBlank
    ? undefined
    : work.follow("verdicts", [subjectId, trained.map(({ key }) => key)], async ({ signal }) => {
        const asked = trained.map((card) => ({
          model: card.cargo.slot,
          range: card.report.shape.range,
        }));
        const needs = trained.map((card) => card.cargo);
        const found = await run(
          LANES.quick,
          "judge",
          { strokes, image, cards: asked },
          { signal, needs, urgent: true },
        );
        const byModel = new Map(trained.map(({ key }, index) => [key, found.verdicts[index]]));
        return { subjectId, movedAt: subject.movedAt, input: found.image, byModel };
      });
  const judged = latestOf(judging);

  /** @type {ReadyCard[]} */
  const ready = trained.map((card) => {
    const dragged = settings.thresholds.find(({ id }) => id === card.detector.id);
    const threshold = dragged?.at ?? card.report.threshold;
    const verdict = judged?.byModel.get(card.key);
    return {
      ...card,
      threshold,
      isDragged: Boolean(dragged),
      verdict: verdict && { ...verdict, flagged: verdict.score > threshold },
    };
  });
  return {
    ready,
    judged,
    /** Whether the verdicts are of an earlier drawing. */
    isOutdated: judged !== undefined && judged.subjectId !== subjectId,
    isSettled:
      judging?.status !== "running" && cards.every(({ training }) => training.status !== "running"),
  };
}
