/** The job that trains an autoencoder in view. */

import * as wasm from "../../../pkg/misfit.js";
import { heldSet, trainingImages } from "./sets.js";
import { borrow, kept } from "./slots.js";

/**
 * @typedef {{ slot: string, set: string, setId: string, normal?: number, options: wasm.Options }} TrainingSpec
 */

/**
 * Trains a little toward `epoch`, and gives nothing until it is there. With `examples`, it also tells of the epoch itself.
 * @param {{ spec: TrainingSpec, epoch: number, examples?: Uint8Array[], image?: Uint8Array, place?: number[] }} args
 */
export function watchTraining({ spec, epoch, examples, image, place }) {
  const { slot, set, normal, options } = spec;
  const build = () =>
    borrow(
      trainingImages(spec),
      (images) => new wasm.Training(images, heldSet(set).test, normal, options),
    );
  const training = kept(slot, spec, build);
  if (!training.approach(epoch)) return undefined;
  return {
    reached: examples && {
      ...training.epoch(),
      examples: examples.map((one) => training.judge(one)),
    },
    own: image && training.judge(image),
    decoded: place && training.decode(place[0], place[1]),
  };
}
