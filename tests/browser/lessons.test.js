import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SCRIBBLE, button, draw, settled, useBrowser } from "../support/browser.js";
import { fixture } from "../support/data.js";
import { LAB, PATH, overflowOf } from "../support/lessons.js";

const shared = useBrowser();
const [OLD, , ASKING] = fixture("lessons.json");
const feedback = (page, pattern) =>
  page.locator(".feedback").filter({ hasText: pattern }).waitFor();
const change = (page, values) =>
  page.locator("misfit-demo").evaluate((demo, given) => demo.store.change(given), values);

/** A way to meet each goal, by lesson and step. */
const PLAIN_ONE = {
  drawing: [
    [
      [2048, 1024],
      [2048, 3072],
    ],
  ],
};
const SOLUTIONS = {
  "anomaly 4": PLAIN_ONE,
  "score 2": {
    drawing: SCRIBBLE.map((points) =>
      points.map((point) => point.map((at) => Math.round(4095 * at))),
    ),
  },
  "score 3": { thresholds: [{ id: "pca", at: 0.05 }] },
  "local 3": { neighbors: 7 },
  "local 4": { eps: 0.5 },
  "sphere 5": { kernel: "rbf" },
  "pca 6": PLAIN_ONE,
};

for (const [id, { steps }] of [...PATH, ["lab", LAB]]) {
  test(`${id}: each step is all in view on a laptop and a phone, and can be answered`, async (t) => {
    const page = await shared.open(
      t,
      id === "lab" ? "lesson=lab&student=s1" : `lesson=${id}`,
      PHONE,
    );
    for (const [at, { ask }] of steps.entries()) {
      await page.getByText(`Step ${at + 1} of`).waitFor();
      if (ask?.options) await page.locator(".choices-of button").first().click();
      if (ask?.goal && id !== "lab") {
        await button(page, "Check").click();
        await feedback(page, "Not quite");
        await change(page, SOLUTIONS[`${id} ${at + 1}`]);
        await button(page, "Check").click();
        await feedback(page, "Goal met");
      }
      for (const viewport of [{ width: 1280, height: 720 }, PHONE.viewport]) {
        await page.setViewportSize(viewport);
        await settled(page);
        assert.equal(await overflowOf(page), 0, `step ${at + 1} at ${viewport.width}`);
      }
      assert.equal(await page.getByRole("alert").count(), 0);
      if (at + 1 === steps.length) break;
      await button(page, "Next").click();
      if (await page.getByText("Answer first").count()) await button(page, "Next").click();
    }
  });
}

async function openFile(page, lesson) {
  await button(page, "Lessons").click();
  await page.getByLabel("Open a lesson file").setInputFiles({
    name: "mine.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(lesson)),
  });
  await page.getByRole("heading", { name: lesson.title }).waitFor();
}

test("a teacher's lesson brings its own data, and wrong answers get a reason", async (t) => {
  const page = await shared.open(t);
  await openFile(page, ASKING);
  assert.equal(await page.locator(".lesson strong").innerText(), "Bold");
  assert.equal(await page.locator(".markdown :is(b, img, [href^=java])").count(), 0);
  await button(page, "Next").click();
  await feedback(page, "Answer first");
  for (const [typed, said] of [
    ["two", "not a number"],
    ["3", "too high. It is far out"],
    ["1,0", "Right"],
  ]) {
    await page.getByRole("textbox", { name: "Its rank?" }).fill(typed);
    await page.keyboard.press("Enter");
    await feedback(page, said);
  }
  await page.reload();
  await feedback(page, "Right");
  await button(page, "Next").click();
  await button(page, "That").click();
  await button(page, "Next").click();
  await feedback(page, "You said “That”. Not that.");
  await page.getByText("a 900").waitFor();
  await button(page, "No").click();
  await feedback(page, "Look at 900");
});

test("a lesson of version 1 keeps its plain text, and the whole view", async (t) => {
  const page = await shared.open(t);
  await openFile(page, OLD);
  assert.equal(await page.locator(".lesson .markdown").innerText(), OLD.steps[0].text);
  await page.getByRole("combobox", { name: "Scene" }).waitFor();
});

test("the path remembers where a student stopped, and leads on", async (t) => {
  const page = await shared.open(t, "lesson=anomaly&step=4");
  await draw(page, SCRIBBLE);
  await button(page, "Check").click();
  await feedback(page, "Goal met");
  await page.goto(shared.server.url);
  await button(page, "Lessons").click();
  await button(page, "What is an anomaly?").click();
  await feedback(page, "Goal met");
  await button(page, "Next").click();
  await button(page, "Next lesson").click();
  await page.getByRole("heading", { name: "2. What is an anomaly score?" }).waitFor();
  await button(page, "Lessons").click();
  await page.getByText("✓ done").waitFor();
});

test("a lesson past the limit is refused by its address too", async (t) => {
  const pages = { "/big.json": JSON.stringify({ title: "T", steps: [{ text: "x".repeat(5e6) }] }) };
  const page = await shared.visit(t, { pages }, "/#lesson=big.json");
  await page.getByRole("alert").getByText("larger than 1 MB").waitFor();
});
