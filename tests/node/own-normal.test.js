import { mean, sum } from "d3-array";
import { fit, fromPicture, init, load, presets, rasterize, rocAuc } from "misfit";
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { THREE } from "../support/browser.js";
import { DIGITS, imagesOf, loadSet, needsOutside } from "../support/data.js";
import { CHOSEN_ON, averaged, judgeLetters } from "../support/letters.js";
import { decoded, painted, photographed, pictureFiles, underPen } from "../support/pictures.js";

before(init);

test("five drawings of a letter tell it from the rest of its alphabet", needsOutside, (t) => {
  const all = judgeLetters(5);
  for (const results of [all, all.filter(({ alphabet }) => !CHOSEN_ON.includes(alphabet))]) {
    const { auc, falseAlarms, caught } = averaged(results);
    t.diagnostic(JSON.stringify({ auc, falseAlarms, caught }));
    assert.ok(auc >= 0.98 && falseAlarms <= 0.1 && caught >= 0.85);
  }
});

test("a few images are each scored without themselves, and the model saves", () => {
  const { data } = imagesOf(loadSet("mnist-quick").train, 3, 6);
  const model = fit(data, presets.best);
  const without = fit(data.subarray(784), presets.best);
  assert.ok(Math.abs(model.scores[0] - without.score(data.subarray(0, 784))[0]) < 1e-9);
  assert.deepEqual(load(model.save()).score(data), model.score(data));
  assert.deepEqual([...model.flag(data)], [0, 0, 0, 0, 0, 0]);
});

const isInk = underPen(THREE[0], 0.012);
const sheet = (ink, paper, side = 300) =>
  painted(side, side, (x, y) => (isInk(x, y) ? ink : paper));
const difference = (a, b) => sum(a, (value, at) => Math.abs(value - b[at])) / sum(b);

test("a picture is framed as the pad frames the same strokes, whatever its colours", () => {
  const [black, white] = [
    [0, 0, 0],
    [255, 255, 255],
  ];
  const plain = sheet(black, white);
  const pictures = {
    plain,
    large: sheet(black, white, 1400),
    small: sheet(black, white, 70),
    chalk: sheet([230, 230, 225], [30, 60, 45]),
    yellow: sheet([250, 235, 40], white),
    pencil: sheet([170, 170, 170], [215, 215, 210]),
    redOnGreen: sheet([220, 40, 40], [40, 140, 40]),
    blackOnNothing: sheet(black, [0, 0, 0, 0]),
    whiteOnNothing: sheet(white, [255, 255, 255, 0]),
    photographed: photographed(plain, 1),
    wide: painted(900, 300, (x, y) => (isInk(3 * x - 1.7, y) ? black : white)),
    onADesk: painted(400, 400, (x, y) =>
      x < 0.07 || y > 0.8 ? [70, 45, 30] : isInk(1.5 * x - 0.3, 1.5 * y - 0.1) ? black : white,
    ),
    speckled: painted(300, 300, (x, y) =>
      isInk(x, y) || Math.hypot(x - 0.95, y - 0.05) < 0.008 ? black : white,
    ),
    punched: painted(400, 400, (x, y) =>
      isInk(2 * x - 0.7, 2 * y - 0.5) ||
      [0.25, 0.75].some((at) => Math.hypot(x - 0.07, y - at) < 0.03)
        ? black
        : white,
    ),
    roundSticker: painted(300, 300, (x, y) =>
      Math.hypot(x - 0.5, y - 0.5) > 0.48 ? [0, 0, 0, 0] : isInk(x, y) ? black : white,
    ),
  };
  for (const [name, picture] of Object.entries(pictures)) {
    const found = difference(fromPicture(picture), rasterize(THREE));
    assert.ok(found < 0.2, `${name}: ${found}`);
  }
});

test("a blank sheet has no ink, and a picture of the wrong size is refused", () => {
  const white = painted(200, 150, () => [255, 255, 255]);
  const isRuled = (at) => at % 0.1 < 0.005;
  const blanks = [
    painted(500, 500, (x, y) => (isRuled(x) || isRuled(y) ? [170, 200, 235] : [250, 250, 250])),
    white,
    painted(1, 1, () => [0, 0, 0]),
    painted(99, 99, () => [0, 0, 0, 0]),
    ...DIGITS.map((seed) => photographed(white, seed)),
  ];
  assert.deepEqual(
    blanks.map((blank) => sum(fromPicture(blank))),
    blanks.map(() => 0),
  );
  assert.throws(() => fromPicture({ ...white, width: 201 }), { code: "pictureSize" });
  assert.throws(() => fromPicture({ ...white, height: -1 }), /height must be a whole number/);
  assert.throws(() => fromPicture(white.data.buffer), /the picture must be/);
});

test("digits on paper are told apart, clean or photographed", needsOutside, (t) => {
  const files = pictureFiles("digits");
  const { train } = loadSet("mnist-quick");
  const models = DIGITS.map((digit) => fit(imagesOf(train, digit), presets.best));
  for (const change of [(picture) => picture, photographed]) {
    const images = files.map(({ bytes }, seed) => fromPicture(change(decoded(bytes), seed)));
    const auc = mean(models, (model, digit) =>
      rocAuc(
        files.map(({ folder }) => Number(folder) !== digit),
        model.score(images),
      ),
    );
    t.diagnostic(String(auc));
    assert.ok(auc >= 0.99);
  }
});
