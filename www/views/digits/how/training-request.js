/** Asks for an autoencoder an epoch at a time, so that each is seen, and stopping loses none. */

import { heldOutOptions } from "../../../detectors.js";
import { LANES, run } from "../../../engine/engine.js";
import { pixelsOf } from "../../../plots/image.js";
import { idOf, latestOf } from "../../../work.js";

/**
 * @typedef {NonNullable<ReturnType<typeof import("../../../engine/jobs/training.js").watchTraining>>} Reply
 * @typedef {Reply & { reached: NonNullable<Reply["reached"]>, examples: Uint8Array[], image?: Uint8Array }} Watched
 */

export const NETWORK = "autoencoder";

/** Three normal test images, then two anomalies of different classes. @param {import("../cards.js").Desk} desk */
function chooseExamples({ images, normal }) {
  const rows = [...images.labels.keys()];
  const normals = rows.filter((row) => (normal ?? images.labels[row]) === images.labels[row]);
  const others = normal === undefined ? [] : images.classes.filter((label) => label !== normal);
  const anomalies = [others[0], others.at(-2)].map((label) => images.labels.indexOf(label ?? -1));
  return [...normals.slice(0, 3), ...new Set(anomalies.filter((row) => row >= 0))].map((row) =>
    pixelsOf(images, row),
  );
}

/** @param {import("../cards.js").Desk} desk @param {Uint8Array} [image] */
export function requestTraining(desk, image) {
  const { work, owner, images, normal, settings } = desk;
  const spec = {
    slot: `${owner}/training`,
    set: images.cargo.slot,
    setId: images.id,
    normal,
    options: heldOutOptions(NETWORK, settings),
  };
  const name = `training/${JSON.stringify(spec)}`;
  /** @type {Watched | undefined} */
  const before = work.latest(name);
  const wanted = Math.min(settings.howStep ?? Infinity, before?.reached.epochs ?? Infinity);
  const epoch = Math.min(wanted, before ? before.reached.epoch + 1 : 0);
  const place = settings.code === 2 ? settings.codeAt : undefined;
  const known = before?.reached.epoch === epoch ? before.reached : undefined;
  const examples = before?.examples ?? chooseExamples(desk);

  const result = work.follow(name, [epoch, idOf(image), place], async ({ signal }) => {
    const args = { spec, epoch, image, place, examples: known ? undefined : examples };
    for (;;) {
      // The jobs are short and get no signal, since cancelling one could end the worker that has the weights.
      const reply = await run(LANES.second, "watchTraining", args, { needs: [images.cargo] });
      if (reply)
        return /** @type {Watched} */ ({
          ...reply,
          reached: known ?? reply.reached,
          examples,
          image,
        });
      signal.throwIfAborted();
    }
  });
  const watched = latestOf(result);
  return { result, watched, isBehind: watched?.reached.epoch !== wanted };
}
