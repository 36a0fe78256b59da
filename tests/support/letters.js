/** How well a few drawings of a letter teach the best pipeline. */

import { groups, mean } from "d3-array";
import { fit, presets, rasterize, rocAuc } from "misfit";
import { readOutside } from "./data.js";

/** The bends and the threshold were chosen on these. */
export const CHOSEN_ON = ["Balinese", "Latin"];

/** For each letter, a model of its first drawings judges other people's, and the alphabet's other letters. */
export function judgeLetters(examples) {
  const letters = Object.entries(JSON.parse(readOutside("pen/omniglot.json.gz")));
  return groups(letters, ([name]) => name.split("/")[0]).flatMap(([alphabet, entries]) => {
    const images = entries.map(([, drawings]) => drawings.map(rasterize));
    return images.map((own) => {
      const model = fit(own.slice(0, examples), presets.best);
      const others = images.filter((other) => other !== own).flatMap((all) => all.slice(-5));
      const [same, different] = [own.slice(examples), others].map((rows) => [...model.score(rows)]);
      const flagged = (scores) => mean(scores, (score) => score > model.threshold);
      const auc = rocAuc(
        [...same.map(() => 0), ...different.map(() => 1)],
        [...same, ...different],
      );
      model.free();
      return { alphabet, auc, falseAlarms: flagged(same), caught: flagged(different) };
    });
  });
}

export const averaged = (results) =>
  Object.fromEntries(
    ["auc", "falseAlarms", "caught"].map((name) => [name, mean(results, (one) => one[name])]),
  );
