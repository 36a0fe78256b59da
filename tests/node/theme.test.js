import assert from "node:assert/strict";
import { test } from "node:test";
import { detectors } from "misfit";
import { DARK, LIGHT, colourOf, markOf } from "../../www/palettes.js";

const SPARE = 4;
/** The best pipeline comes first, then the registry, then detectors that are yet to be added. */
const places = Array.from({ length: 1 + detectors.length + SPARE }, (_, index) => ({ index }));

const repeats = (values) => values.filter((value, index) => values.indexOf(value) !== index);

/** Relative luminance and contrast ratio, as WCAG 2 defines them. */
function luminance(colour) {
  const [red, green, blue] = colour
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The angle on the colour wheel, in degrees: red is 0 and green 120. */
function hue(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((hex) => parseInt(hex, 16));
  return (
    ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) %
    360
  );
}

function contrast(...colours) {
  const levels = colours.map((colour) => luminance(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

test("every detector has its own mark, with room for more", () => {
  assert.deepEqual(repeats(places.map(markOf)), []);
});

for (const [name, palette] of Object.entries({ light: LIGHT, dark: DARK })) {
  test(`every detector has its own ${name} colour, with room for more`, () => {
    assert.deepEqual(repeats(places.map((place) => colourOf(palette, place))), []);
  });

  test(`no ${name} detector is green or red, as verdicts are`, () => {
    const isVerdictHue = (colour) =>
      hue(colour) < 25 || hue(colour) > 335 || (hue(colour) > 70 && hue(colour) < 180);
    assert.deepEqual([palette.good, palette.odd, ...palette.detectors].filter(isVerdictHue), [
      palette.good,
      palette.odd,
    ]);
  });

  test(`every ${name} colour has a contrast of 3:1 with the surface`, () => {
    const faint = palette.detectors.filter((colour) => !(contrast(colour, palette.surface) >= 3));
    assert.deepEqual(faint, []);
  });
}

test("the spare colours and marks are distinct too, and as many in both palettes", () => {
  assert.equal(DARK.detectors.length, LIGHT.detectors.length);
  assert.deepEqual(repeats(LIGHT.detectors), []);
  assert.deepEqual(repeats(DARK.detectors), []);
  assert.deepEqual(repeats(LIGHT.detectors.map((_, index) => markOf({ index }))), []);
});
