import assert from "node:assert/strict";
import { test } from "node:test";
import { button, card, drag, linked, useBrowser } from "../support/browser.js";

const { open } = useBrowser();

test("points are added, dragged and erased, and live in the link", async (t) => {
  const page = await open(t, "view=plane&scene=blank&detectors=centroid,knn");
  const box = await page.locator("misfit-plot").first().boundingBox();
  const at = (x, y) => [box.x + x * box.width, box.y + y * box.height];
  const centre = card(page, "Distance to centre");
  for (const place of [
    [0.4, 0.4],
    [0.5, 0.4],
    [0.45, 0.5],
    [0.9, 0.1],
  ])
    await page.mouse.click(...at(...place));
  await centre.getByText("Rank 1 of 4").waitFor();
  await drag(page.mouse, [at(0.9, 0.1), at(0.45, 0.44)]);
  await centre.getByText("Rank 4 of 4").waitFor();
  await button(page, "Erase").click();
  await page.mouse.click(...at(0.4, 0.4));
  await linked(page, /points=[\w-]{15}&/);
  await page.reload();
  await card(page, "Nearest neighbours")
    .getByText(/Flags \d of 3/)
    .waitFor();
});

test("the keyboard visits points, and each detector shows its working", async (t) => {
  const page = await open(t, "view=plane&scene=four");
  await page.locator("misfit-plot").first().focus();
  await page.keyboard.press("p");
  for (const [name, working] of [
    ["Isolation Forest", /flagged\. Cuts in the first tree: \d/],
    ["One-class SVM", /support vector/],
    ["Local outlier factor", /times as crowded/],
    ["DBSCAN", /Noise/],
  ]) {
    await card(page, name).locator("figcaption").getByText(working).waitFor();
  }
  await page.keyboard.press("Delete");
  await card(page, "DBSCAN").getByText(/of 24/).waitFor();
  await page.keyboard.press("Enter");
  await card(page, "DBSCAN").getByText(/of 25/).waitFor();
});

test("a slider changes the lesson, and stays out of the other views", async (t) => {
  const page = await open(t, "view=plane&scene=card");
  await page.locator("misfit-plot").first().focus();
  await page.keyboard.press("p");
  const lof = card(page, "Local outlier factor");
  await lof.getByText("Rank 1 of 73").waitFor();
  await page.getByRole("slider", { name: "Neighbours" }).fill("7");
  await lof.getByText(/Rank ([2-9]|\d\d) of 73/).waitFor();
  await button(page, "Digits").click();
  await linked(page, /^#v=2&view=digits&plane.neighbors=20&scene=card$/);
  await button(page, "Plane").click();
  await linked(page, /&neighbors=20/);
});

test("a note names a setting as its knob does", async (t) => {
  const page = await open(t, "view=plane&scene=four&detectors=dbscan&minSamples=50");
  await page.getByText("“Rows for a core” is 25, not 50").waitFor();
});

test("no more than six panels can be chosen", async (t) => {
  const page = await open(t, "view=plane&detectors=ocsvm,svdd,pca,hull,zscore,iqr");
  assert.equal(await page.getByText(/^Flags \d+ of 140/).count(), 6);
  await button(page, "Settings").click();
  assert.ok(await page.getByRole("checkbox", { name: "DBSCAN" }).isDisabled());
});
