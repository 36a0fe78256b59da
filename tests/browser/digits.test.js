import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  SCRIBBLE,
  THREE,
  button,
  chooseNormal,
  card,
  drag,
  draw,
  drawsAndScores,
  finger,
  linked,
  onPad,
  padOf,
  ready,
  saved,
  settled,
  useBrowser,
  verdict,
} from "../support/browser.js";

const shared = useBrowser();
const { open } = shared;

/** Records score events, and gives a function that draws and returns the last one. */
async function scorer(page) {
  await verdict(page, /in 100/);
  await page.evaluate(() =>
    document.addEventListener("misfit-score", (event) => (window.last = event.detail)),
  );
  return async (strokes) => {
    await button(page, "Clear").click();
    await page.getByText("The pad is blank").waitFor();
    await page.evaluate(() => (window.last = undefined));
    await draw(page, strokes);
    return (await page.waitForFunction(() => window.last?.finished && window.last)).jsonValue();
  };
}

test("with a mouse, a tidy digit passes and a scribble is flagged", async (t) => {
  const page = await open(t);
  await drawsAndScores(page);
  assert.ok(await page.evaluate(() => performance.getEntriesByName("misfit:score").length > 0));
});

test("a finger draws without scrolling the page", async (t) => {
  const page = await open(t, "", PHONE);
  const stroke = await finger(page);
  for (const [strokes, pattern] of [
    [SCRIBBLE, /Odd/],
    [THREE, /Normal/],
  ]) {
    await button(page, "Clear").click();
    const [points] = await onPad(page, strokes);
    const scrolled = await page.evaluate(() => scrollY);
    await stroke(points);
    await verdict(page, pattern);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
  }
});

test("it scores while the pen is down, and announces only when it lifts", async (t) => {
  const page = await open(t);
  const [points] = await onPad(page, SCRIBBLE);
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points) await page.mouse.move(...point);
  await verdict(page, /Odd/);
  assert.equal(await page.getByRole("status").getAttribute("aria-live"), "off");
  await page.mouse.up();
  await page.locator('[role="status"][aria-live="polite"]').waitFor();
});

test("a shape drawn small in a corner scores as it does drawn large", async (t) => {
  const score = await scorer(await open(t));
  const large = await score(THREE);
  const small = await score(
    THREE.map((points) => points.map(([x, y]) => [0.02 + x / 4, 0.7 + y / 4])),
  );
  assert.equal(large.verdicts.length, 4);
  large.verdicts.forEach(({ score, flagged }, index) => {
    assert.ok(
      Math.abs(small.verdicts[index].score - score) < 0.03 &&
        small.verdicts[index].flagged === flagged,
    );
  });
});

test("the keyboard draws a 1", async (t) => {
  const page = await open(t, "normal=1&drawing=");
  await padOf(page).focus();
  for (const key of ["Space", ...new Array(8).fill("ArrowDown"), "Space"])
    await page.keyboard.press(key);
  await verdict(page, /Normal.*real 1s/);
});

test("a blank pad has no score, and undo and the example bring one back", async (t) => {
  const page = await open(t);
  await draw(page, SCRIBBLE);
  await button(page, "Clear").click();
  await page.getByText("The pad is blank").waitFor();
  assert.equal(await page.getByText(/than \d+ in 100/).count(), 0);
  await button(page, "Undo").click();
  await verdict(page, /Odd/);
  await button(page, "Example").click();
  await verdict(page, /Normal/);
});

test("every digit's example passes as itself and with all digits as normal", async (t) => {
  const page = await open(t);
  for (let digit = 0; digit < 10; digit++) {
    await chooseNormal(page, String(digit));
    assert.match(await verdict(page, new RegExp(`real ${digit}s`)), /^Normal/);
  }
  await chooseNormal(page, "all");
  assert.match(await verdict(page, /real digits/), /^Normal/);
  await draw(page, SCRIBBLE);
  await verdict(page, /Odd.*real digits/);
});

test("settings refit, keep the drawing, and live in the link", async (t) => {
  const page = await open(t, "open=detectors");
  await draw(page, SCRIBBLE);
  const [svm, forest] = [
    card(page, "One-class SVM").locator("figcaption"),
    card(page, "Isolation Forest").locator("figcaption"),
  ];
  const before = [await svm.innerText(), await forest.innerText()];
  await button(page, "Settings").click();
  await page.getByRole("textbox", { name: "Nu" }).fill("0,4");
  await page.getByRole("checkbox", { name: "Local outlier factor" }).check();
  await card(page, "Local outlier factor")
    .getByText(/than \d+ in 100/)
    .waitFor();
  const changed = await svm.innerText();
  assert.notEqual(changed, before[0]);
  assert.equal(await forest.innerText(), before[1]);
  await linked(page, /detectors=best,pca,ocsvm,iforest,lof&nu=0.4&.*drawing=/);
  await page.reload();
  await verdict(page, /Odd/);
  assert.equal(await svm.innerText(), changed);
});

test("stale work on the full set is cancelled", async (t) => {
  const page = await open(t);
  await page.evaluate(
    () => (location.hash = "size=full&normal=all&reduce=0&detectors=lof&open=detectors"),
  );
  await card(page, "Local outlier factor").getByRole("progressbar", { name: "Training" }).waitFor();
  await page.evaluate(
    () => (location.hash = "size=full&normal=7&detectors=ocsvm&handwriting=0&open=detectors"),
  );
  await card(page, "One-class SVM")
    .getByText(/AUC 0\.9[34]/)
    .waitFor();
  await page.getByRole("status").getByText("real 7s").waitFor();
});

test("dragging the threshold trades misses for false alarms", async (t) => {
  const page = await open(t, "open=detectors");
  const svm = card(page, "One-class SVM");
  const slider = svm.getByRole("slider");
  await slider.scrollIntoViewIfNeeded();
  const box = await svm.locator("misfit-plot").boundingBox();
  const at = (score) => [box.x + 50 + score * (box.width - 68), box.y + 80];
  await drag(page.mouse, [at(Number(await slider.inputValue())), at(-0.05)]);
  await svm.getByText(/(100|99)% false alarms and 0(\.1)?% misses/).waitFor();
  await slider.fill("1");
  await svm.getByText("0% false alarms and 100% misses").waitFor();
});

test("bars, digits, classes and the audit can be clicked", async (t) => {
  const page = await open(t, "handwriting=0&open=detectors,classes");
  await card(page, "Best pipeline")
    .locator("misfit-plot")
    .click({ position: { x: 320, y: 90 } });
  await page.locator(".picked button.tile").first().click();
  assert.match(await verdict(page, /Test image/), /^Odd[^]*Test image #\d+, labelled [^3]/);
  await button(page, "Undo").click();
  await page.getByRole("button", { name: /as 3 stranger than \d in 100/ }).waitFor();
  await page.getByRole("button", { name: /as 0/ }).click();
  assert.match(await verdict(page, /real 0s/), /^Odd/);
  await page.getByText("Audit the labels").click();
  // The one known label error among the quick set's test images.
  await page.getByRole("button", { name: /8 #947 suits 9/ }).waitFor();
});

test("the heat map points at a stray stroke", async (t) => {
  const page = await open(t, "open=why");
  await draw(page, [
    ...THREE,
    [
      [0.15, 0.3],
      [0.15, 0.75],
    ],
  ]);
  await verdict(page, /Odd/);
  const hottestIsLeft = (image) => image.tint && image.tint.indexOf(1) % 28 < 11;
  await page.waitForFunction(
    hottestIsLeft,
    await page.getByRole("img", { name: "Heat map" }).elementHandle(),
  );
});

test("Fashion loads on request, with its own names", async (t) => {
  const page = await open(t, "open=settings");
  await page.getByRole("combobox", { name: "Data" }).selectOption({ label: "Fashion (5 MB)" });
  await verdict(page, /real dresses/);
});

const SPOILERS = [
  [(route) => route.abort(), "Could not download .*FILE"],
  [
    async (route) =>
      route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 9000) }),
    "FILE.* is truncated or damaged",
  ],
];

test("a failed or damaged download says so, and can be retried", async (t) => {
  for (const [spoil, message] of SPOILERS)
    for (const [file, link] of [
      ["opening", ""],
      ["train-images", "#normal=7"],
    ]) {
      const page = await shared.newPage(t);
      await page.route(`**/${file}*`, spoil);
      await page.goto(shared.server.url + link);
      assert.match(
        await page.getByRole("alert").innerText(),
        RegExp(message.replace("FILE", file)),
      );
      await page.unroute(`**/${file}*`);
      await button(page, "Try again").click();
      await ready(page);
    }
});

test("the first class needs no other, and the rest of the set can fail and be retried", async (t) => {
  for (const [spoil, message] of SPOILERS) {
    const page = await shared.newPage(t);
    await page.route("**/train-images*", spoil);
    await page.goto(shared.server.url);
    await drawsAndScores(page);
    await chooseNormal(page, 7);
    const said = await page.getByRole("alert").innerText();
    assert.match(said, RegExp(message.replace("FILE", "train-images")));
    await page.unroute("**/train-images*");
    await button(page, "Try again").click();
    await verdict(page, /for a 7/);
  }
});

test("a download of the other classes that hangs holds nothing else up, and can be started again", async (t) => {
  const page = await shared.newPage(t);
  await page.route("**/train-images*", () => {}, { times: 1 });
  await page.goto(shared.server.url);
  await drawsAndScores(page);
  await chooseNormal(page, 7);
  await button(page, "Cancel").click();
  await button(page, "Resume").click();
  await verdict(page, /for a 7/);

  const other = await shared.newPage(t);
  await other.route("**/train-images*", () => {});
  await other.goto(shared.server.url);
  await ready(other);
  await button(other, "Jupyter notebook").click();
  await button(other, "Watch a neural network learn").click();
  await button(other, "Close the working").click();
  await other.locator("misfit-demo").evaluate((demo) => demo.setAttribute("seed", "5"));
  await settled(other);
  await drawsAndScores(other);
});

test("any file that a portal has replaced with a page is named as damaged", async (t) => {
  for (const name of ["misfit.wasm", "opening.bin", "positions.json", "pen-digits.bin"]) {
    const page = await shared.newPage(t);
    await page.route(`**/${name}`, (route) => route.fulfill({ body: "<html>\n" }));
    await page.goto(`${shared.server.url}#normal=${name.startsWith("pen") ? 7 : 3}`);
    await page.getByRole("alert").getByText(`${name} is truncated or damaged`).waitFor();
  }
});

test("a notebook whose images came damaged fetches them again", async (t) => {
  const page = await shared.open(t);
  await page.route("**/train-images*", SPOILERS[1][0]);
  await button(page, "Jupyter notebook").click();
  await page.getByRole("alert").getByText("truncated or damaged").waitFor();
  await page.unroute("**/train-images*");
  assert.match((await saved(page, button(page, "Jupyter notebook"))).name, /ipynb$/);
});

test("the first class alone gives the same screen as the whole set", async (t) => {
  const screens = [];
  for (const link of ["", "normal=7"]) {
    const page = await shared.open(t, link);
    await chooseNormal(page, 3);
    await verdict(page, /for a 3/);
    await settled(page);
    screens.push(
      await page
        .locator(".stage :is(.film, .answers) canvas")
        .evaluateAll((all) => all.map((canvas) => canvas.toDataURL())),
    );
  }
  assert.ok(screens[0].length > 28);
  assert.deepEqual(screens[0], screens[1]);
});

test("a browser without SIMD is told what to use", async (t) => {
  const page = await shared.newPage(t);
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(shared.server.url);
  assert.match(await page.getByRole("alert").innerText(), /SIMD.*Firefox 113/);
});

test("a model that ends with its worker is reported once, and Try again trains it", async (t) => {
  const page = await shared.newPage(t);
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.isDeadly = true;
    Worker.prototype.postMessage = function (request, transfer) {
      postMessage.call(this, request, transfer);
      if (request.name === "holdModel" && window.isDeadly) this.onerror(new Event("error"));
    };
  });
  await page.goto(`${shared.server.url}#detectors=best`);
  await page.getByRole("alert").waitFor();
  await settled(page);
  await page.evaluate(() => (window.isDeadly = false));
  await button(page, "Try again").click();
  await verdict(page, /Normal for a 3/);
  assert.equal(await page.getByRole("alert").count(), 0);
});
