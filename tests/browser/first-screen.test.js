/** What a newcomer sees first, in each view. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  THREE,
  button,
  card,
  draw,
  padOf,
  settled,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";

const shared = useBrowser();
const { open } = shared;
const sized = (width, height) => ({ viewport: { width, height } });
const STRAY = [
  [0.15, 0.3],
  [0.15, 0.75],
];
/** A 1 as much of Europe writes it, with a long upstroke. */
const HOOKED_ONE = [
  [
    [0.25, 0.55],
    [0.6, 0.15],
    [0.58, 0.85],
  ],
];

async function assertInView(page, ...locators) {
  const { width, height } = page.viewportSize();
  for (const locator of locators) {
    const box = await locator.boundingBox();
    assert.ok(
      box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width,
      `${locator} ${JSON.stringify(box)}`,
    );
  }
}

for (const [width, height, link] of [
  [360, 640, ""],
  [640, 360, ""],
  [1280, 720, ""],
  [1280, 720, "present=1"],
]) {
  test(`the pad and its verdict share the first screen at ${width}×${height} ${link}`, async (t) => {
    const page = await open(t, link, sized(width, height));
    const before = await padOf(page).boundingBox();
    await draw(page, [...THREE, STRAY]);
    await verdict(page, /Odd for a 3.*Red marks/);
    assert.deepEqual(await padOf(page).boundingBox(), before);
    await assertInView(
      page,
      padOf(page),
      page.getByRole("status"),
      button(page, "Clear"),
      page.getByText("Anomaly detection:"),
    );
  });
}

test("a laptop shows the training digits, each distribution and flagged digits, and no jargon", async (t) => {
  const page = await open(t, "", sized(1280, 720));
  await settled(page);
  const plots = ["Best pipeline", "PCA", "One-class SVM", "Isolation Forest"].map((name) =>
    page.getByRole("img", { name: `${name} scores` }),
  );
  await assertInView(
    page,
    ...plots,
    page.getByRole("img", { name: "Some of the 500 real 3s" }),
    page.locator(".flagged"),
  );
  assert.doesNotMatch(await page.locator(".stage").innerText(), /AUC|ROC|PNG|#\d|hreshold/);
  await page.getByRole("button", { name: "How? One-class SVM" }).click();
  await page.getByText(/votes make/).waitFor();
  await assertInView(
    page,
    padOf(page),
    page.getByText(/votes make/),
    page.getByRole("slider", { name: "Step" }),
  );
});

test("a stray stroke turns red on the pad, and the suggestion follows", async (t) => {
  const page = await open(t);
  await page.getByText("draw a 3 of your own").waitFor();
  await draw(page, THREE);
  await page.getByText("add a stray line").waitFor();
  await draw(page, [STRAY]);
  await verdict(page, /Red marks/);
  await settled(page);
  const isRed = (at) =>
    padOf(page).evaluate(({ canvas }, [x, y]) => {
      const [red, green] = canvas
        .getContext("2d")
        .getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
      return red > green + 80;
    }, at);
  assert.deepEqual([await isRed([0.15, 0.6]), await isRed([0.66, 0.56])], [true, false]);
});

test("a hooked 1 passes, until one switch or a version 1 link leaves MNIST alone", async (t) => {
  const page = await open(t, "normal=1&open=settings");
  await draw(page, HOOKED_ONE);
  await settled(page);
  await verdict(page, /Normal for a 1/);
  await page.getByLabel("Also learn from pen-written digits").uncheck();
  await verdict(page, /Odd for a 1/);
  const old = await open(t, "v=1&normal=1");
  await draw(old, HOOKED_ONE);
  await verdict(old, /Odd for a 1/);
});

test("the bars agree with their figures and the verdict, and disputes cover many digits", async (t) => {
  const page = await open(t, "open=classes,galleries");
  await draw(page, [THREE[0].slice(1, -1)]);
  await settled(page);
  const bars = await page
    .locator("button.bar")
    .evaluateAll((all) =>
      all.map((bar) => [
        parseFloat(bar.querySelector(".track span").style.width),
        Number(bar.textContent.match(/than (\d+)/)[1]),
      ]),
    );
  for (const [length, figure] of bars) assert.ok(Math.abs(length - figure) <= 1);
  const [, word, said] = (await verdict(page, /in 100/)).match(/(typical|Stranger) than (\d+)/);
  assert.ok(Math.abs((word === "typical" ? 100 - said : said) - bars[3][1]) <= 1);
  const labels = await page.locator(".gallery").last().locator("b").allInnerTexts();
  assert.ok(new Set(labels).size >= 8, String(labels));
});

test("settings open beside the results", async (t) => {
  for (const link of ["view=digits", "view=study", "view=plane", "view=table&example=1"]) {
    const page = await open(t, `${link}&open=settings`);
    const results = await page.locator(".results").first().boundingBox();
    const settings = await page.getByRole("group", { name: "Settings", exact: true }).boundingBox();
    assert.ok(settings.x >= results.x + results.width && settings.y === results.y, link);
  }
});

test("the Plane opens on two plots, each in view with all of its knobs", async (t) => {
  for (const size of [sized(1280, 720), sized(360, 640)]) {
    const page = await open(t, "view=plane", size);
    assert.equal(await page.locator("misfit-plot").count(), 2);
    const forest = card(page, "Isolation Forest");
    await forest
      .locator("misfit-plot")
      .evaluate((plot) => scrollBy(0, plot.getBoundingClientRect().top - 1));
    await assertInView(
      page,
      forest.locator("misfit-plot"),
      ...(await forest.getByRole("slider").all()),
    );
  }
});

test("a click lands where it points while presenting", async (t) => {
  const page = await open(t, "view=plane&scene=blank&detectors=centroid&present=1");
  const plot = page.locator("misfit-plot");
  const middle = await plot.evaluate(({ scales: { x, y }, app: { zoom } }) => ({
    x: (zoom * (x.range()[0] + x.range()[1])) / 2,
    y: (zoom * (y.range()[0] + y.range()[1])) / 2,
  }));
  await plot.click({ position: middle });
  const [[x, y]] = (await stateOf(page)).points;
  assert.ok(Math.hypot(x - 2048, y - 2048) < 25, `${x} ${y}`);
});

test("the Study opens with its answer, judges each claim, and cuts off no number on a phone", async (t) => {
  const page = await open(t, "view=study&open=tasks", sized(360, 640));
  await assertInView(page, page.getByText(/One-class SVM is ahead of Isolation Forest/));
  await settled(page);
  const outcomes = await page.locator(".outcome").allInnerTexts();
  assert.equal(outcomes.filter((word) => /^(Held|Partly held|Did not hold)$/.test(word)).length, 6);
  // scikit-learn's PCA keeps 83% in 50 components, not 95%.
  assert.equal(await page.locator("[data-claim=variance] .outcome").innerText(), "Did not hold");
  const overflows = await page
    .locator(".scroller, td")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
  assert.equal(overflows, 0);
});

test("Share shows a QR code, which fills the dialog on a click", async (t) => {
  const page = await open(t);
  await button(page, "Share").click();
  await button(page, "Enlarge the QR code").click();
  assert.ok((await page.locator(".qr svg").boundingBox()).height > 600);
});

test("a part that cannot be fetched says so, and opens on the next try", async (t) => {
  const page = await open(t);
  await page.route("**/part-*", (route) => route.abort());
  await button(page, "Table").click();
  await page.getByRole("alert").getByText("Could not download this part").waitFor();
  await page.unroute("**/part-*");
  await button(page, "Try again").click();
  await button(page, "Load an example").waitFor();
});

test("the first load, the script and the engine keep to their budgets", async (t) => {
  const gzipped = (name) =>
    gzipSync(readFileSync(new URL(`../../dist/site/${name}`, import.meta.url))).length;
  const page = await open(t);
  await settled(page);
  const sizes = await page.evaluate(() =>
    performance.getEntries().map((entry) => entry.transferSize ?? 0),
  );
  const found = [
    sizes.reduce((sum, size) => sum + size),
    gzipped("misfit.js"),
    gzipped("misfit.wasm"),
  ];
  assert.ok(found[0] <= 1_500_000 && found[1] <= 150_000 && found[2] <= 350_000, String(found));
});
