/** Asks for one detector's account of what is on the pad. */

import { LANES, run } from "../../../engine/engine.js";
import { idOf, latestOf } from "../../../work.js";

/** @param {import("../cards.js").Desk} desk @param {import("../cards.js").ReadyCard} card @param {{ input: Uint8Array }} [judged] */
export function requestAccount({ work, images, settings }, card, judged) {
  const { spec, key, cargo, report } = card;
  const source = {
    set: spec.set,
    normal: spec.normal,
    perClass: spec.perClass,
    model: cargo.slot,
    key,
  };
  const needs = [images.cargo, cargo];
  const [lowest, highest] = report.shape.range;
  const threshold = lowest + card.threshold * (highest - lowest);
  const hasPile = report.options.trees !== undefined;
  const tree = settings.tree - 1;
  const focus = { components: settings.howStep, walk: settings.walk, tree, threshold };
  const pile = hasPile
    ? work.get("how/pile", [key, tree], ({ signal }) =>
        run(LANES.first, "treePile", { ...source, tree }, { signal, needs }),
      ).value
    : undefined;
  if (!judged || (hasPile && !pile)) return undefined;
  const { input } = judged;
  const result = work.follow(`how/${key}`, [idOf(input), focus], async ({ signal }) => ({
    ...(await run(
      LANES.first,
      "accountFor",
      { ...source, image: input, focus, hasPile },
      { signal, needs, urgent: true },
    )),
    input,
    pile,
    threshold,
    step: settings.howStep,
  }));
  return { shown: latestOf(result), isOutdated: Boolean(result.outdated) };
}
