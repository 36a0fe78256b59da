/** Jobs on a visitor's own pictures. */

import { PIXELS } from "../../../js/image.js";
import * as wasm from "../../../pkg/misfit.js";
import { heldSet, valuesOf } from "./sets.js";

/** @param {{ data: Uint8ClampedArray, width: number, height: number }} picture */
export function seePicture({ data, width, height }) {
  const both = wasm.seePicture(new Uint8Array(data.buffer), width, height);
  return { ink: both.slice(0, PIXELS), grey: both.slice(PIXELS) };
}

/** @param {import("../unpack.js").NamedBytes} file */
export const idxValues = async (file) => (await valuesOf(file)).slice();

/** @param {{ set: string }} args @param {import("./progress.js").OnShare} onShare */
export const inspect = ({ set }, onShare) => heldSet(set).whole?.inspect(onShare) ?? [];

/** @param {{ set: string, row: number }} args */
export const blame = ({ set, row }) => heldSet(set).whole?.blame(row);
