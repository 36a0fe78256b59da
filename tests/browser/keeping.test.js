/** Links, locks, Undo and Back keep a student's work. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SCRIBBLE,
  button,
  card,
  draw,
  ready,
  settled,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";

const { open, visit } = useBrowser();

async function reload(page) {
  await page.reload();
  await ready(page);
}

test("a dragged threshold, a picked image and a last stroke outlive a reload", async (t) => {
  const page = await open(t, "open=detectors");
  await card(page, "Best pipeline").getByRole("slider").fill("0");
  await page.locator("button.tile").first().click();
  const before = await verdict(page, /Test image.*Red marks/);
  await reload(page);
  assert.equal(await verdict(page, /Test image.*Red marks/), before);
  await card(page, "Best pipeline").getByRole("button", { name: "Reset" }).click();
  await draw(page, SCRIBBLE);
  await reload(page);
  const { thresholds, image, drawing } = await stateOf(page);
  assert.deepEqual([thresholds, image, drawing.length], [[], undefined, 1]);
});

test("Back returns from a scene, a lesson and a view, with the points", async (t) => {
  const page = await open(t, "view=plane&scene=four&detectors=knn");
  const shows = (pattern) => page.getByText(pattern).locator("visible=true").first().waitFor();
  await page
    .locator("misfit-plot")
    .first()
    .click({ position: { x: 70, y: 30 } });
  await page.mouse.move(0, 0);
  const lesson = async () => {
    await button(page, "Lessons").click();
    await button(page, "Global or local?").click();
  };
  for (const leave of [
    () => page.getByLabel("Scene").selectOption({ label: "A ring" }),
    lesson,
    () => button(page, "Study").click(),
  ]) {
    await shows(/Flags \d+ of 26/);
    await leave();
    await settled(page);
    await page.goBack();
  }
  await shows(/Flags \d+ of 26/);
  await button(page, "Study").click();
  await reload(page);
  await button(page, "Plane").click();
  await shows(/Flags \d+ of 26/);
  assert.deepEqual((await stateOf(page)).detectors, ["knn"]);
});

test("Restore returns the teacher's points, and Undo the student's", async (t) => {
  const page = await open(t, "view=plane&scene=blank&detectors=centroid&points=gAgA0QAQA0wAgA0");
  await page
    .locator("misfit-plot")
    .first()
    .click({ position: { x: 70, y: 30 } });
  await reload(page);
  await button(page, "Restore points").click();
  assert.equal((await stateOf(page)).points.length, 3);
  await button(page, "Undo").click();
  assert.equal((await stateOf(page)).points.length, 4);
});

test("a control that would change a locked setting is not offered", async (t) => {
  const page = await open(t, "lock=view,settings,drawing");
  await settled(page);
  assert.equal(await page.locator("button.tile").count(), 0);
  await button(page, "Lessons").click();
  assert.ok(await button(page, "Global or local?").isDisabled());
  const plane = await open(t, "view=plane&lock=settings,points&points=gAgA0QAQA0wAgA0");
  assert.ok(await plane.getByLabel("Scene").isDisabled());
});

test("an element follows its attributes, and keeps its results when it is moved", async (t) => {
  const course =
    '<script src="misfit.js"></script><misfit-demo hide="why" open="why"></misfit-demo><div></div>';
  const page = await visit(t, { pages: { "/c.html": course } }, "/c.html");
  const set = (name, value) =>
    page.locator("misfit-demo").evaluate((demo, pair) => demo.setAttribute(...pair), [name, value]);
  await verdict(page, /Normal/);
  await set("hide", "");
  await page.waitForFunction(
    (picture) => picture.tint,
    await page.getByRole("img", { name: "Heat map" }).elementHandle(),
  );
  await set("view", "study");
  await button(page, "Run study").click();
  const took = await page.getByText("The study took").innerText();
  await page.evaluate(() =>
    document.querySelector("div").append(document.querySelector("misfit-demo")),
  );
  await settled(page);
  assert.equal(await page.getByText("The study took").innerText(), took);
});
