/** The grid search's cells as a heat map. */

import { extent } from "d3-array";
import { axes } from "../../plots/axes.js";
import { fixed, percent } from "../../text/format.js";

/** @import { Axis, Cell, Measure } from "./grid.js" */

/** @type {import("../../plots/plot.js").Painter<{ sides: Axis[], cells: Cell[], best?: Cell, measure: Measure }>} */
export function heatMap(surface, { sides, cells, best, measure }) {
  const { context, palette } = surface;
  const [across, up] = sides.map(({ label, values }) => {
    const format = (/** @type {number} */ index) => String(values[index]);
    return {
      domain: [-0.5, values.length - 0.5],
      label,
      ticks: [...values.keys()],
      format,
    };
  });
  const { x, y } = axes(surface, across, up, { grid: false, left: 56 });
  const [low = 0, high = 1] = extent(cells, (cell) => cell[measure]);
  for (const cell of cells) {
    const box = /** @type {const} */ ([
      x(cell.column - 0.5) + 1,
      y(cell.row + 0.5) + 1,
      x(1) - x(0) - 2,
      y(0) - y(1) - 2,
    ]);
    context.fillStyle = measure === "auc" ? palette.accent : palette.odd;
    context.globalAlpha = 0.05 + (0.42 * (cell[measure] - low)) / (high - low || 1);
    context.fillRect(...box);
    Object.assign(context, {
      globalAlpha: 1,
      fillStyle: palette.ink,
      strokeStyle: palette.ink,
      lineWidth: 2,
    });
    context.fillText(
      measure === "auc" ? fixed(cell.auc, 3) : percent(cell[measure]),
      x(cell.column),
      y(cell.row),
    );
    if (cell === best) context.strokeRect(...box);
  }
}
