/** Asks for what explains the verdicts: PCA, the heat map, the ten bars, disputes and the audit. */

import { HELD_OUT, LEAD, PAPER_COMPONENTS } from "../../detectors.js";
import { cargoToLearn } from "../../engine/download.js";
import { LANES, run } from "../../engine/engine.js";
import { OWN_LABEL } from "../../state/own.js";
import { idOf } from "../../work.js";
import { byClassSpec, laneFor, modelCargo } from "./cards.js";
import { together } from "./together.js";

/**
 * @import { Cargo } from "../../engine/pool.js"
 * @import { Desk, ReadyCard } from "./cards.js"
 * @typedef {{ subjectId?: number, input: Uint8Array }} Input What the detectors were given.
 */

const AUDITED = 24;

/** @param {Desk} desk */
const pcaSpec = ({ owner, images, normal, settings }) => ({
  slot: `${owner}/spectrum`,
  set: images.cargo.slot,
  setId: images.id,
  normal,
  components: settings.components ?? PAPER_COMPONENTS,
  holdout: normal === OWN_LABEL ? 0 : HELD_OUT,
  seed: settings.seed,
});

/** @param {Desk} desk */
export function requestSpectrum(desk) {
  const spec = pcaSpec(desk);
  return desk.work.get("spectrum", spec, (context) =>
    run(LANES.first, "spectrum", spec, { ...context, needs: [desk.images.cargo] }),
  );
}

/** @param {Desk} desk @param {Input} judged */
export function requestRebuilt(desk, { subjectId, input }) {
  const spec = pcaSpec(desk);
  return desk.work.follow(`rebuilt/${JSON.stringify(spec)}`, subjectId, ({ signal }) =>
    run(LANES.first, "rebuild", { ...spec, image: input }, { signal, needs: [desk.images.cargo] }),
  );
}

/** Where the test images and the pad's lie on the map. @param {Desk} desk @param {Input} [judged] */
export function requestMap(desk, judged) {
  const { work, images } = desk;
  const spec = pcaSpec(desk);
  const place =
    (/** @type {Uint8Array | undefined} */ image) =>
    (/** @type {{ signal: AbortSignal }} */ { signal }) =>
      run(LANES.first, "mapPlaces", { ...spec, image }, { signal, needs: [images.cargo] });
  return {
    components: spec.components,
    places: work.get("map", spec, place(undefined)),
    own:
      judged && work.follow(`map/${JSON.stringify(spec)}`, judged.subjectId, place(judged.input)),
  };
}

/** @param {Desk} desk @param {ReadyCard} card */
export function requestRarity({ work, settings }, { key, report, threshold }) {
  const inputs = { threshold, share: settings.rarity, missCost: settings.missCost };
  const scores = report.groups.map(({ sorted }) => sorted);
  if (scores.some((group) => group.length === 0)) return undefined;
  return work.follow(`rarity/${key}`, inputs, ({ signal }) =>
    run(LANES.quick, "rarity", { ...inputs, scores }, { signal }),
  );
}

/** @param {Desk} desk @param {Input} judged @param {ReadyCard} card @param {import("./subject.js").Subject} subject */
export function requestExplanation(
  { work, images, normal },
  { subjectId, input: image },
  card,
  { strokes },
) {
  return work.get(`explanation/${card.detector.id}`, [subjectId, card.key], async ({ signal }) => {
    const nearest = await run(
      [...LANES.first, ...laneFor(LEAD, images)],
      "nearest",
      { set: images.cargo.slot, normal, image },
      { signal, needs: [cargoToLearn({ images, normal })], urgent: true },
    );
    const heat = await run(
      LANES.quick,
      "heatMap",
      { model: card.cargo.slot, image, real: nearest[0] },
      { signal, needs: [card.cargo] },
    );
    const square = strokes && (await run(LANES.quick, "imageSquare", { strokes }, { signal }));
    return { image, nearest, heat, square };
  });
}

/** @param {Desk} desk */
export const requestSample = ({ work, images, normal, mixed }) =>
  work.get("sample", [images.id, normal, mixed], ({ signal }) =>
    together(
      run(
        LANES.first,
        "sample",
        { set: images.cargo.slot, normal, mixed },
        { signal, needs: [cargoToLearn({ images, normal, mixed })], urgent: true },
      ),
    ),
  );

/** One model for each class. @param {Desk} desk */
export function requestClassModels(desk) {
  const spec = byClassSpec(desk);
  const key = JSON.stringify([desk.images.id, spec]);
  return desk.work.get("classModels", key, async (context) =>
    modelCargo(
      desk,
      "classModels",
      key,
      await run(LANES.second, "train", spec, { ...context, needs: [desk.images.cargo] }),
    ),
  );
}

/** @param {Desk} desk @param {Cargo} models @param {Input} judged */
export const requestClassScores = ({ work }, models, { subjectId, input }) =>
  work.follow(`classScores/${models.key}`, subjectId, ({ signal }) =>
    run(
      LANES.second,
      "classScores",
      { model: models.slot, image: input },
      { signal, needs: [models], urgent: true },
    ),
  );

/** @param {Desk} desk @param {Cargo} models */
export const requestAudit = ({ work, images }, models) =>
  work.get("audit", models.key, (context) =>
    run(
      LANES.second,
      "audit",
      { set: images.cargo.slot, model: models.slot, count: AUDITED },
      { ...context, needs: [images.cargo, models] },
    ),
  );

/** Test images, the most disputed first. @param {Desk} desk @param {ReadyCard[]} cards */
export const requestDisputed = ({ work }, cards) =>
  work.get(
    "disputed",
    cards.map(({ report }) => idOf(report)),
    async ({ signal }) => {
      const opinions = cards.map(({ report: { scores } }) => ({ scores }));
      return (await run(LANES.first, "consensus", { opinions }, { signal })).disputed;
    },
  );
