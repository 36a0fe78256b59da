import assert from "node:assert/strict";
import { test } from "node:test";
import { detectors } from "misfit";
import { HIDEABLE } from "../../www/state/names.js";
import {
  PHONE,
  SCRIBBLE,
  button,
  card,
  draw,
  linked,
  settled,
  useBrowser,
  verdict,
} from "../support/browser.js";

const shared = useBrowser();
const said = (page, pattern) => page.locator(".how .said").filter({ hasText: pattern }).innerText();

test("a figure opens by keyboard, steps, plays, follows the pen, and is in the link", async (t) => {
  const page = await shared.open(t);
  await button(page, "How? One-class SVM").press("Enter");
  const atRest = await said(page, /votes make/);
  await draw(page, SCRIBBLE);
  await settled(page);
  assert.notEqual(await said(page, /votes make/), atRest);

  await button(page, "Previous step").press("Enter");
  const [, weight, likeness, vote] = (await said(page, /Support vector 8/))
    .match(/votes (\S+) × (\S+) = (\S+)\./)
    .map(Number);
  assert.ok(Math.abs((weight * likeness) / vote - 1) < 0.02);
  await linked(page, /how=ocsvm&howStep=8/);
  await page.reload();
  await said(page, /Support vector 8/);
  await button(page, "Play").click();
  await said(page, /votes make/);
  await button(page, "Close the working").press("Enter");
  assert.ok(await button(page, "How? One-class SVM").evaluate((one) => one.matches(":focus")));
});

test("every detector's figure stands alone on a phone, at its first step and its last", async (t) => {
  const page = await shared.open(t, `how=best&hide=${HIDEABLE}`, PHONE);
  for (const id of ["best", ...detectors.map((entry) => entry.id)]) {
    for (const howStep of [0, undefined]) {
      await page
        .locator("misfit-demo")
        .evaluate((demo, change) => demo.store.change(change), { how: id, howStep });
      await settled(page);
      const words = await said(page, howStep === 0 ? /\S/ : /The score is .* threshold/);
      assert.doesNotMatch(words, /NaN|undefined|Infinity/, id);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, id);
    }
  }
});

test("the forest's pile shrinks, and its depth limit is explained", async (t) => {
  const page = await shared.open(t, "how=iforest&howStep=0");
  await said(page, /Tree 1 starts with a pile of 256 real 3s/);
  let left = 256;
  for (let words = ""; !/path's length/.test(words);) {
    await button(page, "Next step").click();
    await settled(page);
    words = await said(page, /leaves/);
    const now = Number(words.match(/leaves (\d+)/)[1]);
    assert.ok(now < left);
    left = now;
  }
  await said(page, left === 1 ? /the tree stops/ : /may go no deeper/);
});

const PLAIN_ONE = "drawing=gAQAgAwA";

test("the map shows why a plain 1 passes, and any image on it can be picked", async (t) => {
  const page = await shared.open(t, PLAIN_ONE);
  await button(page, "A map of the images").click();
  await said(page, /neither measure finds it odd/);
  const map = page.getByRole("application", { name: /^Map of/ });
  await map.press("ArrowRight");
  await linked(page, /image=\d+/);
  const before = await said(page, /nearer the mean/);
  await map.click({ position: { x: 400, y: 60 } });
  await settled(page);
  assert.notEqual(await said(page, /nearer the mean/), before);
});

test("rarity lowers precision and leaves recall, and the cheapest threshold can be taken", async (t) => {
  const page = await shared.open(t, "how=rarity&focus=pca&rarity=0.5");
  const rates = async () => {
    await settled(page);
    return [...(await said(page, /Precision/)).matchAll(/is ([\d.]+)%/g)].map(([, value]) =>
      Number(value),
    );
  };
  const [recall, precision] = await rates();
  await page.getByRole("slider", { name: /^Anomalies are/ }).press("End");
  const rare = await rates();
  assert.ok(rare[0] === recall && rare[1] < precision / 5);
  await button(page, "Use the cheapest").click();
  await said(page, /cost (\S+), and at the cheapest threshold \1\./);
});

test("a network trains in view, keeps its weights when paused, and ends as the detector", async (t) => {
  const page = await shared.open(t, "epochs=12");
  await button(page, "Watch a neural network learn").click();
  await said(page, /random weights/);
  await button(page, "Play").click();
  await said(page, /After 2 of 12/);
  await button(page, "Pause").click();
  await settled(page);
  const progress = async () => (await said(page, /After/)).split("It rebuilds");
  const paused = await progress();
  await draw(page, SCRIBBLE);
  await settled(page);
  const drawn = await progress();
  assert.ok(drawn[0] === paused[0] && drawn[1] !== paused[1]);
  await page.reload();
  await said(page, paused[0].trim());
  await button(page, "Restart").click();
  await said(page, /random weights/);

  await page.getByRole("slider", { name: "Epoch", exact: true }).press("End");
  const [, first, last] = (await said(page, /After 12/)).match(/from (\S+) to (\S+)\./).map(Number);
  assert.ok(last < 0.7 * first);
  const [, auc] = (await page.getByText("PCA has").innerText()).match(/is (0\.\d+)/);
  const other = await shared.open(t, "epochs=12&detectors=autoencoder&open=detectors");
  await card(other, "Autoencoder").getByText(auc).waitFor();
});

test("training that runs by itself can be paused", async (t) => {
  const page = await shared.open(t, "how=training&epochs=5000");
  await said(page, /After \d+ of 5000/);
  await button(page, "Pause").click();
  await linked(page, /howStep=\d+/);
  await settled(page);
  await button(page, "Play").waitFor();
});

test("the plane of a two-number code decodes by pointer and by keyboard, alone on a phone", async (t) => {
  const page = await shared.open(t, `how=training&code=2&epochs=5&hide=${HIDEABLE}`, PHONE);
  const plane = page.getByRole("application", { name: /^The plane of the code/ });
  const decoded = async () => {
    await settled(page);
    return page.getByRole("img", { name: "Decoded" }).evaluate((one) => one.canvas.toDataURL());
  };
  await said(page, /After 5/);
  const pictures = [await decoded()];
  await plane.click({ position: { x: 40, y: 60 } });
  pictures.push(await decoded());
  await plane.press("ArrowRight");
  pictures.push(await decoded());
  assert.equal(new Set(pictures).size, 3);
  await linked(page, /codeAt=0/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("anomalies in the training set lower what is caught, and closing the figure cleans the set", async (t) => {
  const page = await shared.open(t, "detectors=best,pca");
  const clean = await verdict(page, /in 100/);
  await button(page, "When the training set is dirty").click();
  await page.getByRole("slider", { name: /^Anomalies among/ }).press("End");
  const cell = page.getByRole("row", { name: /PCA/ }).getByText(/% → /);
  const [before, after] = (await cell.innerText()).match(/[\d.]+/g).map(Number);
  assert.ok(after < before / 2);
  await button(page, "Close the working").click();
  await settled(page);
  assert.equal(await verdict(page, /in 100/), clean);
});

const saidOnPlane = (page, pattern) =>
  page.locator(".working .said").filter({ hasText: pattern }).innerText();

test("on the Plane, the SVM's objective adds up, and a picked point is in the link", async (t) => {
  const page = await shared.open(t, "view=plane&detectors=ocsvm,iforest&nu=0.2&kernel=rbf");
  await button(page, "How? One-class SVM").press("Enter");
  await saidOnPlane(page, /support vectors/);
  await page.getByRole("slider", { name: "Step" }).press("End");
  const [half, rho, slack, price, sum] = (await page.locator(".formula").nth(1).innerText())
    .match(/[\d.]+/g)
    .map(Number);
  assert.equal(price, 1 / (0.2 * 100));
  assert.ok(Math.abs(half - rho + slack * price + sum) < 0.005);
  await button(page, "Close the working").press("Enter");

  await button(page, "How? Isolation Forest").click();
  await saidOnPlane(page, /will cut the plane/);
  await page.getByRole("application").press("n");
  await linked(page, /explain=iforest&explainStep=0&point=\d/);
  await button(page, "Play").click();
  await saidOnPlane(page, /Cut 2 picks/);
});

test("on the Plane, every detector's working stands alone on a phone", async (t) => {
  const page = await shared.open(t, `view=plane&explain=lof&hide=${HIDEABLE}`, PHONE);
  for (const { id } of detectors) {
    for (const explainStep of [0, 1, 2, undefined]) {
      await page
        .locator("misfit-demo")
        .evaluate((demo, change) => demo.store.change(change), { explain: id, explainStep });
      await settled(page);
      assert.doesNotMatch(await saidOnPlane(page, /\S/), /NaN|undefined|Infinity/, id);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, id);
    }
  }
});
