/** Jobs that copy a set's training images out, for a notebook. */

import { PIXELS } from "../../../js/image.js";
import { OWN_LABEL } from "../../state/own.js";
import { heldSet, trainingImages } from "./sets.js";
import { borrow } from "./slots.js";

/** @param {number} from @param {number} to */
const rowsBetween = (from, to) => Uint32Array.from({ length: to - from }, (_, at) => from + at);

/** @param {{ set: string }} args */
export function trainingSet({ set }) {
  const { train } = heldSet(set);
  const labels = train.labels();
  return { labels, pixels: train.pixels(rowsBetween(0, labels.length)) };
}

/**
 * The normal images, and which of them a model learns from. With `leavesOutShipped`, only those that
 * come before and after the shipped files' own.
 * @param {{ set: string, normal?: number, mixed?: number, holdout: number, seed: number, leavesOutShipped: boolean }} spec
 */
export function learnedImages({ holdout, seed, leavesOutShipped, ...spec }) {
  const { train, penLabels = [] } = heldSet(spec.set);
  const countOf = (/** @type {number[]} */ labels) =>
    labels.filter((label) => label === (spec.normal ?? label)).length;
  return borrow(trainingImages(spec), (images) => {
    const count = images.labels().length;
    const [from, to] = leavesOutShipped
      ? [countOf(penLabels), countOf([...train.labels()])]
      : [count, count];
    const copies =
      spec.normal === OWN_LABEL
        ? borrow(images.taught(images), (all) => all.pixels(rowsBetween(0, all.labels().length)))
        : new Uint8Array();
    return {
      before: images.pixels(rowsBetween(0, from)),
      after: images.pixels(rowsBetween(to, count)),
      kept: images.kept(holdout, seed),
      bent: copies.slice(count * PIXELS),
    };
  });
}
