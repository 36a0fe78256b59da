/** Results belong to what is on screen, and long work can be seen and stopped. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { toLink } from "../../www/state/link.js";
import { points } from "../../www/state/codecs.js";
import {
  SCRIBBLE,
  THREE,
  button,
  card,
  draw,
  drawsAndScores,
  settled,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { seeded } from "../support/random.js";

const shared = useBrowser();
const { open } = shared;

async function type(page, name, value) {
  await page.getByRole("textbox", { name }).fill(value);
  await page.keyboard.press("Enter");
}

test("a refused number leaves a message and the value in use, and 1,000 is a thousand", async (t) => {
  const page = await open(t, "open=settings");
  await type(page, "Nu", "5");
  await page.getByRole("alert").getByText("“5” was not applied").waitFor();
  assert.equal(await page.getByRole("textbox", { name: "Nu" }).inputValue(), "0.05");
  await type(page, "Trees", "1,000");
  assert.equal((await stateOf(page)).trees, 1000);
  await button(page, "Reset all").click();
  assert.equal(await page.getByRole("textbox", { name: "Trees" }).inputValue(), "100");
});

test("finished detectors answer while another trains", async (t) => {
  const page = await open(t, "size=full&normal=all&detectors=best,ocsvm&open=settings,detectors");
  await draw(page, THREE);
  await verdict(page, /Normal/);
  await type(page, "Nu", "0.5");
  await draw(page, SCRIBBLE);
  await verdict(page, /Odd/);
  assert.equal(await card(page, "One-class SVM").getByRole("progressbar").count(), 1);
  await button(page, "Cancel").click();
  await card(page, "One-class SVM").getByText("Stopped").waitFor();
});

test("an error lasts as long as its cause, and the other detectors go on", async (t) => {
  const page = await open(t, "size=full&trees=10000&maxSamples=5000");
  const message = await page.getByRole("alert").innerText();
  await draw(page, SCRIBBLE);
  await verdict(page, /Odd/);
  await settled(page);
  assert.deepEqual(
    [await page.getByRole("alert").innerText(), await page.getByRole("progressbar").count()],
    [message, 0],
  );
});

test("a grid's maps go when its inputs change, and it honours PCA on all classes", async (t) => {
  const page = await open(t, "view=study&search=1&open=settings,grid");
  const best = page.getByText(/^Best: /);
  const oneClass = await best.innerText();
  await page.getByRole("checkbox", { name: "Fit PCA on all classes" }).check();
  assert.equal(await best.count(), 0);
  await button(page, "Search the grid").click();
  assert.notEqual(await best.innerText(), oneClass);
  await page.getByRole("combobox", { name: "Normal class" }).selectOption({ label: "5" });
  assert.deepEqual([await best.count(), await button(page, "Apply the best cell").count()], [0, 0]);
});

test("the study's claims follow its class, and its figures give the values that were used", async (t) => {
  const page = await open(t, "view=study&run=1&components=500&open=tasks,figures");
  await page.getByText(/flagged share of real 3s/).waitFor();
  await page
    .getByText(/Keep 3\d\d principal components/)
    .first()
    .waitFor();
  await page.getByRole("combobox", { name: "Normal class" }).first().selectOption({ label: "5" });
  assert.equal(await page.getByText(/flagged share of real 3s/).count(), 0);
  await page.getByText(/flagged share of real 5s/).waitFor();
});

test("a study that is stopped during its figures says so", async (t) => {
  const page = await open(t, "view=study&size=full&run=1");
  await page.getByText("The study took").waitFor();
  await button(page, "Cancel").click();
  await page.getByText("the run was stopped first").first().waitFor();
  assert.equal(await page.getByText("needs the paper's two detectors").count(), 0);
});

test("slow work on the Plane shows, stops, and gives way to another link", async (t) => {
  const { next } = seeded(1);
  const many = Array.from({ length: 1000 }, () => [
    Math.floor(4095 * next()),
    Math.floor(4095 * next()),
    0,
  ]);
  const slow = `view=plane&detectors=hull&neighbors=1000&${toLink([["points", points.write(many)]])}`;
  const page = await open(t, "view=plane");
  await page.evaluate((link) => (location.hash = link), slow);
  await page.getByRole("progressbar").first().waitFor();
  await button(page, "Cancel").click();
  await button(page, "Resume").click();
  await page.evaluate(() => (location.hash = "view=plane&scene=four"));
  await page
    .getByText(/Flags \d+ of 25/)
    .first()
    .waitFor();
});

test("the bar fills as the full set downloads", async (t) => {
  const page = await open(t);
  const device = await page.context().newCDPSession(page);
  await device.send("Network.enable");
  await device.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: 6e6,
    uploadThroughput: -1,
  });
  await page.evaluate(() => (location.hash = "size=full"));
  const bar = await page
    .getByRole("progressbar", { name: "Loading images" })
    .first()
    .elementHandle();
  await page.waitForFunction((progress) => progress.value > 0.5, bar);
});

for (const fault of [
  "setTimeout(() => { throw new Error('lost'); })",
  "setTimeout(() => self.close())",
]) {
  test(`workers restart after ${fault}`, async (t) => {
    const page = await open(t);
    await settled(page);
    page.removeAllListeners("pageerror");
    await Promise.allSettled(page.workers().map((worker) => worker.evaluate(fault)));
    await drawsAndScores(page);
    assert.deepEqual(
      [await page.getByRole("alert").count(), await page.getByText("Security Policy").count()],
      [0, 0],
    );
  });
}
