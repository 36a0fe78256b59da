/** The detectors that compare an image with the nearest real ones. */

import { html, nothing } from "lit";
import { text } from "../../../text.js";
import { brief } from "../../../text/format.js";
import { named, plot, sequence, tiles } from "./parts.js";

/** @import { Figure, Series, Shown } from "./parts.js" */

/** @template {string} Key @param {Partial<Record<Key, number>>[]} neighbours @param {Key & keyof typeof text.how.measures} key @returns {Series} */
const seriesOf = (neighbours, key, isFaint = false) => ({
  values: neighbours.map((one) => one[key] ?? 0),
  name: text.how.measures[key],
  isFaint,
});

/** Each step has its sentence and its bars, whose last series also labels the images. @param {Pick<Shown<"whole">, "pictures" | "detector">} shown @param {{ say: string, series: Series[], level?: [string, number], limit?: [string, number], extra?: unknown }[]} steps @returns {Figure} */
const stepsOf = ({ pictures, detector }, steps) => ({
  last: steps.length - 1,
  say: (step) => steps[step].say,
  show(step) {
    const { series, level, limit, extra = nothing } = steps[step];
    const { name, values } = series[0];
    return html`${tiles(pictures, (at) => [brief(values[at])])} ${extra}
    ${plot(sequence, { detector, across: text.how.nearestFirst, up: "", series, level, limit }, text.how.barsOf(name))}`;
  },
});

/** @param {Shown<"densities">} shown */
export function densities(shown) {
  const { neighbours, own } = shown.account;
  const words = text.how.densities;
  const distances = seriesOf(neighbours, "distance", true);
  return stepsOf(shown, [
    {
      say: text.how.nearest(neighbours.length, shown.normalName),
      series: [seriesOf(neighbours, "distance")],
    },
    { say: words.radius(neighbours.length), series: [seriesOf(neighbours, "radius"), distances] },
    { say: words.reach(own), series: [seriesOf(neighbours, "reach")], level: [words.own, own] },
    {
      say: words.ratio(own, shown.score),
      series: [seriesOf(neighbours, "sparsity")],
      level: [words.own, own],
    },
  ]);
}

/** @param {Shown<"distances">} shown */
export function distances(shown) {
  const { neighbours } = shown.account;
  const series = [seriesOf(neighbours, "distance")];
  return stepsOf(shown, [
    { say: text.how.nearest(neighbours.length, shown.normalName), series },
    {
      say: text.how.meanDistance(shown.score),
      series,
      level: [text.how.score, shown.score],
      limit: [text.how.threshold, shown.threshold],
    },
  ]);
}

/** @param {Shown<"blend">} shown */
export function blend(shown) {
  const { neighbours, gap, penalty } = shown.account;
  const words = text.how.blend;
  const weights = [seriesOf(neighbours, "weight")];
  const extra = html`<div class="pictures five">
    ${named({ ink: shown.blend }, words.picture)} ${named({ ink: shown.input }, text.how.yours)}
  </div>`;
  return stepsOf(shown, [
    {
      say: text.how.nearest(neighbours.length, shown.normalName),
      series: [seriesOf(neighbours, "distance")],
    },
    { say: words.weights, series: weights },
    { say: words.result(gap, penalty, shown.score), series: weights, extra },
  ]);
}

/** @param {Shown<"reaches">} shown */
export function reaches(shown) {
  const { neighbours, own } = shown.account;
  const words = text.how.reaches;
  return stepsOf(shown, [
    {
      say: words.own(neighbours.length, own, shown.normalName),
      series: [seriesOf(neighbours, "distance")],
    },
    {
      say: words.reach(shown.score),
      series: [seriesOf(neighbours, "reach")],
      level: [text.how.score, shown.score],
      limit: [text.how.threshold, shown.threshold],
    },
  ]);
}
