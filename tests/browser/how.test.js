import assert from "node:assert/strict";
import { test } from "node:test";
import { detectors } from "misfit";
import { HIDEABLE } from "../../www/state/names.js";
import { PHONE, SCRIBBLE, button, draw, linked, settled, useBrowser } from "../support/browser.js";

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
