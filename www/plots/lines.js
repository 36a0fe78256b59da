/** Line plots: ROC curves, responses to distortion, and the scree plot. */

import { text } from "../text.js";
import { fixed, percent } from "../text/format.js";
import { colourOf, dashOf } from "../theme.js";
import { chart } from "./chart.js";
import { lines } from "./marks.js";
import { figure } from "./plot.js";

/**
 * @import { Detector } from "../detectors.js"
 * @typedef {{ detector: Detector, name: string, points: number[][] }} Curve
 */

const shares = (/** @type {string} */ label) => ({ domain: [0, 1], label, format: percent });

export const shareCurves = chart(
  (
    /** @type {{ curves: Curve[], across: string, up: string }} */ { curves, across, up },
    palette,
  ) => ({
    across: shares(across),
    up: shares(up),
    marks: curves.map(({ detector, name, points }) =>
      lines([points], {
        name,
        stroke: colourOf(palette, detector),
        dash: dashOf(detector),
        width: 2,
      }),
    ),
  }),
);

/** @param {{ detector: Detector, auc?: number, roc: number[][] }[]} results @param {string} normalName */
export function rocFigure(results, normalName) {
  const curves = results.map(({ detector, auc = NaN, roc }) => ({
    detector,
    name: `${detector.name} ${fixed(auc, 3)}`,
    points: roc,
  }));
  return figure(
    shareCurves,
    { curves, across: text.plots.falseAlarms, up: text.plots.caught },
    {
      name: text.plots.roc,
      label: text.plots.rocLabel(curves.map(({ name }) => name)),
      caption: text.plots.rocCaption(normalName),
      shape: "tall",
    },
  );
}

const scree = chart(
  (
    /** @type {import("../../pkg/misfit.js").Spectrum} */ { ratio, cumulative },
    { ink, accent },
  ) => {
    const points = (/** @type {number[]} */ values) =>
      values.map((value, index) => [index + 1, value]);
    return {
      across: {
        domain: [0, ratio.length],
        label: text.plots.components,
        format: (/** @type {number} */ tick) => (Number.isInteger(tick) ? String(tick) : ""),
      },
      up: shares(text.plots.variance),
      marks: [
        lines([[[0, 0], ...points(cumulative)]], {
          name: text.plots.cumulative,
          stroke: accent,
          width: 2,
        }),
        lines([points(ratio)], { name: text.plots.each, stroke: ink, dash: [4, 3], width: 2 }),
      ],
    };
  },
);

/** @param {import("../../pkg/misfit.js").Spectrum} spectrum @param {number} components */
export function screeFigure(spectrum, components) {
  const kept = spectrum.cumulative.slice(0, components);
  const caption = text.plots.screeCaption(kept.length, kept.at(-1) ?? 0);
  return figure(scree, spectrum, {
    name: text.plots.scree,
    label: `${text.plots.scree}. ${caption}`,
    caption,
    shape: "tall",
  });
}
