/** Jobs of the Study view. */

import * as wasm from "../../../pkg/misfit.js";
import { heldSet } from "./sets.js";

/** @param {{ set: string, normal: number, options: wasm.Options[], pcaOnAll: boolean }} args */
export function studyTask({ set, normal, options, pcaOnAll }) {
  const { train, test } = heldSet(set);
  return wasm.studyTask(train, test, normal, options, pcaOnAll);
}

/** @param {{ names: string[], tasks: wasm.Task[] }} args */
export const summarise = ({ names, tasks }) => wasm.summarise(names, tasks);

/** @param {{ set: string, normal: number, options: wasm.Options, pcaOnAll: boolean }} args */
export const trial = ({ set, normal, options, pcaOnAll }) =>
  heldSet(set).train.trial(normal, options, pcaOnAll);
