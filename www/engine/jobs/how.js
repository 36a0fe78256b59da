/** Jobs that give a model's account of an image, with the training images that it names. */

import { PIXELS } from "../../../js/image.js";
import * as wasm from "../../../pkg/misfit.js";
import { trainingImages } from "./sets.js";
import { borrow, held, kept } from "./slots.js";

/** @typedef {{ set: string, normal?: number, perClass?: number, model: string, key: string }} Source */

/** More neighbours than this are counted, but not pictured. */
const PICTURED = 20;

/** The pixels of the images that one tree of a forest was grown from. @param {Source} source @param {number} tree */
function pileOf(source, tree) {
  const build = () =>
    borrow(trainingImages(source), (images) => {
      const rows = borrow(images.dataset(), (all) => held(source.model).treeSample(all, tree));
      return { pixels: images.pixels(rows), free() {} };
    });
  return kept(`${source.model}/pile`, [source.key, tree], build).pixels;
}

/** @param {Source & { tree: number }} args */
export const treePile = ({ tree, ...source }) => pileOf(source, tree).slice();

/** @param {Source & { image: Uint8Array, focus: wasm.Focus, hasPile: boolean }} args */
export function accountFor({ image, focus, hasPile, ...source }) {
  /** @type {wasm.Model} */
  const model = held(source.model);
  const pile = hasPile ? pileOf(source, focus.tree ?? 0) : [];
  const rows = new Uint8Array(PIXELS + pile.length);
  rows.set(image);
  rows.set(pile, PIXELS);
  const account = borrow(new wasm.Dataset(rows, PIXELS), (all) => model.account(all, focus));
  const [score] = borrow(new wasm.Dataset(image, PIXELS), (one) => model.score(one));
  /** @type {{ row: number, copy?: number }[]} */
  const named =
    "votes" in account ? account.votes : "neighbours" in account ? account.neighbours : [];
  const pixels = borrow(trainingImages(source), (images) =>
    images.copies(
      Uint32Array.from(named, ({ row }) => row),
      Uint32Array.from(named, ({ copy = 0 }) => copy),
    ),
  );
  const weights = account.kind === "blend" && account.neighbours.map(({ weight }) => weight);
  return {
    account,
    score,
    pictures: named.slice(0, PICTURED).map((_, at) => pixels.slice(at * PIXELS, (at + 1) * PIXELS)),
    blend: weights ? wasm.blend(pixels, Float64Array.from(weights)) : undefined,
  };
}
