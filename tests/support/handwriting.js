/** How the Digits view's default models treat people whom they never saw. */

import { fit, presets, rasterize } from "misfit";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { splitWriters } from "../../scripts/make-handwriting.js";
import { DIGITS, asLists, dataFolder, loadPenDigits, loadSet, mean, readOutside } from "./data.js";

export const shippedPenDigits = () =>
  JSON.parse(gunzipSync(readFileSync(dataFolder("handwriting.bin"))));

const drawn = ({ label, strokes }) => ({ label, image: rasterize(strokes) });

/** The shares that are flagged, when `pen` digits join the quick set. */
export function flaggedShares(pen) {
  const { train } = loadSet("mnist-quick");
  const mnist = asLists(train.images).map((row, index) => ({
    label: train.labels[index],
    image: Uint8Array.from(row),
  }));
  const training = [...pen.map(drawn), ...mnist];
  const strangers = splitWriters(JSON.parse(readOutside("pen/pendigits.json.gz"))).leftOut.map(
    drawn,
  );
  const letters = Object.entries(JSON.parse(readOutside("pen/omniglot.json.gz")))
    .flatMap(([name, drawings]) => (/^(Korean|Balinese)/.test(name) ? drawings : []))
    .map((strokes) => rasterize(strokes));
  const imagesIn = (digits, label) =>
    digits.filter((one) => label === undefined || one.label === label).map(({ image }) => image);
  const all = fit(imagesIn(training), {
    ...presets.best,
    classes: training.map(({ label }) => label),
  });
  return {
    all: mean(all.flag(imagesIn(strangers))),
    each: DIGITS.map((label) =>
      mean(fit(imagesIn(training, label), presets.best).flag(imagesIn(strangers, label))),
    ),
    letters: mean(all.flag(letters)),
    zigzags: mean(all.flag(loadPenDigits(rasterize, 500).zigzags)),
  };
}
