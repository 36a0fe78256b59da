/** Jobs of the Plane view. */

import * as wasm from "../../../pkg/misfit.js";
import { kept } from "./slots.js";

/** @typedef {{ slot: string, points: wasm.ScenePoint[], bounds: number[][], options: wasm.Options, side?: number }} PanelSpec */

/** Cells along each side of the score field. */
const SIDE = 64;

/** @param {PanelSpec} spec @param {import("./progress.js").OnShare} [onShare] */
function open({ slot, points, bounds, options, side = SIDE }, onShare) {
  const coordinates = points.flatMap(({ x, y }) => [x, y]);
  const unseen = Uint8Array.from(points, (point) => Number(point.unseen));
  const build = () =>
    new wasm.Panel(
      new Float64Array(coordinates),
      unseen,
      options,
      new Float64Array(bounds.flat()),
      side,
      onShare,
    );
  return kept(slot, [points, bounds, options], build);
}

/** @param {{ id: string, seed: number }} args */
export const scene = ({ id, seed }) => wasm.scene(id, seed);

/** @param {{ spec: PanelSpec }} args @param {import("./progress.js").OnShare} onShare */
export function panel({ spec }, onShare) {
  const fitted = open(spec, onShare);
  return {
    ...fitted.ranks(),
    notes: fitted.notes(),
    options: fitted.options(),
    setAside: fitted.setAside(),
    side: SIDE,
    excess: fitted.excess(),
    shade: fitted.shade(),
  };
}

/** @param {{ spec: PanelSpec, point: wasm.ScenePoint }} args */
export const working = ({ spec, point }) => open(spec).working(point.x, point.y, !point.unseen);

/** @param {{ spec: PanelSpec }} args */
export const overview = ({ spec }) => open(spec).overview();
