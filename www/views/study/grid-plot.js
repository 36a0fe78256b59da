/** The grid search's cells as a heat map. */

import { extent } from "d3-array";
import { chart } from "../../plots/chart.js";
import { boxes, labels } from "../../plots/marks.js";
import { fixed, percent } from "../../text/format.js";

/** @import { Axis, Cell, Measure } from "./grid.js" */

/** @param {Cell} cell @returns {import("../../plots/marks.js").Box} */
const boxOf = ({ column, row }) => [column - 0.49, row - 0.48, column + 0.49, row + 0.48];

export const heatMap = chart(
  (
    /** @type {{ sides: Axis[], cells: Cell[], best?: Cell, measure: Measure }} */ {
      sides,
      cells,
      best,
      measure,
    },
    palette,
  ) => {
    const [across, up] = sides.map(({ label, values }) => ({
      domain: [-0.5, values.length - 0.5],
      label,
      ticks: [...values.keys()],
      format: (/** @type {number} */ index) => String(values[index]),
    }));
    const [low = 0, high = 1] = extent(cells, (cell) => cell[measure]);
    const shade = (/** @type {Cell} */ cell) =>
      boxes([boxOf(cell)], {
        fill: palette.accent,
        alpha: 0.05 + (0.42 * (cell[measure] - low)) / (high - low || 1),
      });
    const figures = cells.map((cell) => ({
      at: [cell.column, cell.row],
      text: measure === "auc" ? fixed(cell.auc, 3) : percent(cell[measure]),
    }));
    return {
      across,
      up,
      frame: "axes",
      margin: { left: 56 },
      marks: [
        ...cells.map(shade),
        labels(figures, { fill: palette.ink }),
        best && boxes([boxOf(best)], { stroke: palette.ink, width: 2 }),
      ],
    };
  },
);
