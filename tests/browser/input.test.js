/** Touch, keys and focus. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  SCRIBBLE,
  button,
  card,
  draw,
  finger,
  padOf,
  settled,
  stateOf,
  useBrowser,
} from "../support/browser.js";

const { open } = useBrowser();

/** A function that gives the page's place for a pair of a plot's own coordinates. */
async function placesOn(plot) {
  await plot.scrollIntoViewIfNeeded();
  const box = await plot.boundingBox();
  return async (at) => {
    const [left, top] = await plot.evaluate(({ scales }, [x, y]) => [scales.x(x), scales.y(y)], at);
    return [box.x + left, box.y + top];
  };
}

const focused = (page) =>
  page.locator("misfit-demo").evaluate((demo) => demo.shadowRoot.activeElement?.localName);

test("a finger drags a threshold, and a click beside one opens a bar", async (t) => {
  const page = await open(t, "thresholds=best:0.5&open=detectors", PHONE);
  const place = await placesOn(card(page, "Best pipeline").locator("misfit-plot"));
  await page.mouse.click(...(await place([0.51, 0.02])));
  assert.equal((await stateOf(page)).bar.id, "best");
  const again = await placesOn(card(page, "Best pipeline").locator("misfit-plot"));
  await (
    await finger(page)
  )(await Promise.all([0.53, 0.6, 0.7, 0.8].map((score) => again([score, 0.02]))));
  assert.ok(Math.abs((await stateOf(page)).thresholds[0].at - 0.8) < 0.01);
});

test("a swipe that starts on a threshold's track scrolls, and moves nothing", async (t) => {
  const page = await open(t, "open=detectors", PHONE);
  const track = card(page, "Best pipeline").getByRole("slider");
  await track.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await track.boundingBox();
  await (
    await finger(page)
  )([0, 20, 40, 60].map((up) => [x + 0.9 * width, y + height / 2 - up]));
  assert.deepEqual((await stateOf(page)).thresholds, []);
});

test("with Erase on, a swipe scrolls and a tap erases", async (t) => {
  const page = await open(
    t,
    "view=plane&scene=blank&detectors=centroid,knn&erase=1&points=gAgA0gAkA0QAQA0",
    PHONE,
  );
  const plot = page.locator("misfit-plot").first();
  const centre = async () =>
    (await placesOn(plot))(
      await plot.evaluate(({ data: { points } }) => [points[0].x, points[0].y]),
    );
  const stroke = await finger(page);
  const [x, y] = await centre();
  await stroke([0, 20, 40, 60, 80].map((up) => [x, y - up]));
  assert.equal((await stateOf(page)).points.length, 3);
  await page.waitForTimeout(1000);
  await stroke([await centre()]);
  assert.equal((await stateOf(page)).points.length, 2);
});

test("Shift and an arrow nudge a clicked point, and Escape lets go of it", async (t) => {
  const page = await open(t, "view=plane&scene=blank&detectors=centroid&points=QAQA0gAkA0wAwA0");
  const plot = page.locator("misfit-plot").first();
  await page.mouse.click(
    ...(await (
      await placesOn(plot)
    )(await plot.evaluate(({ data: { points } }) => [points[0].x, points[0].y]))),
  );
  await page.keyboard.press("Shift+ArrowRight");
  // One step is a fiftieth of 4,095.
  assert.deepEqual((await stateOf(page)).points[0], [1024 + 82, 1024, 0]);
  await page.keyboard.press("Escape");
  await page.getByText(/Flags \d of 3/).waitFor();
});

test("focus stays on the page when its control goes, and Escape closes the menu", async (t) => {
  const page = await open(t, "bar=best:3&open=detectors");
  await button(page, "Close").press("Enter");
  await settled(page);
  assert.ok(await focused(page));
  await draw(page, SCRIBBLE);
  await button(page, "Undo").press("Enter");
  await settled(page);
  assert.ok((await button(page, "Undo").isDisabled()) && (await focused(page)));
  await button(page, "Lessons").press("Enter");
  await button(page, "Global or local?").waitFor();
  await page.mouse.click(2, 300);
  await page.keyboard.press("Escape");
  await button(page, "Global or local?").waitFor({ state: "detached" });
});

test("the key hint lies clear of the pad", async (t) => {
  const page = await open(t);
  await padOf(page).press("ArrowDown");
  const [pad, hint] = [
    await padOf(page).boundingBox(),
    await page.getByText("Space lowers").boundingBox(),
  ];
  assert.ok(hint.y >= pad.y + pad.height);
});
