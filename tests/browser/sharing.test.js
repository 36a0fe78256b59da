/** Links, lessons and the Share dialog. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  SCRIBBLE,
  button,
  draw,
  padOf,
  ready,
  saved,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { fixture } from "../support/data.js";
import { scratch, startHost } from "../support/files.js";

const shared = useBrowser();
const { open } = shared;
const LESSON = {
  version: 1,
  title: "Mine </script><b>",
  steps: [{ text: "Look.", set: "view=plane&scene=ring" }],
  question: "Why?",
};

for (const { link, shows, settings } of fixture("links.json")) {
  test(`a released link opens whole: ${link.slice(0, 40)}`, async (t) => {
    const page = await open(t, link);
    for (const pattern of shows)
      await page
        .getByText(new RegExp(pattern.replaceAll(" ", "\\s+")))
        .first()
        .waitFor();
    const state = await stateOf(page);
    assert.deepEqual(
      Object.fromEntries(Object.keys(settings).map((name) => [name, state[name]])),
      settings,
    );
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("bad values are named and stay text, and the rest of the link applies", async (t) => {
  const page = await open(
    t,
    "v=9&normal=7&nu=5&colour=red&hide=audit,bogus&drawing=%&view=<img src=x onerror=alert(1)>",
  );
  const message = await page.getByRole("alert").innerText();
  for (const part of [
    "version “9”",
    "“5” is not a valid value for nu",
    "no setting “colour”",
    "“bogus”",
    "for drawing",
    "<img src=x",
  ]) {
    assert.ok(message.includes(part), message);
  }
  await verdict(page, /real 7s/);
  assert.deepEqual([await page.locator("img").count(), (await stateOf(page)).hide], [0, ["audit"]]);
});

test("a teacher's lesson opens from the same site, and from no other", async (t) => {
  const origin = await startHost(t, shared, {
    pages: { "/mine.json": JSON.stringify(LESSON), "/bad.json": '{"title":"x"}' },
  });
  const page = await shared.newPage(t);
  await page.goto(`${origin}/#lesson=mine.json`);
  await page.getByRole("heading", { name: LESSON.title }).waitFor();
  const scenes = page.getByRole("combobox", { name: "Scene" });
  assert.equal(await scenes.locator("option:checked").innerText(), "A ring");
  await page.goto(`${origin}/#lesson=bad.json`);
  await page.getByRole("alert").getByText("“steps” is missing").waitFor();
  const answered = [];
  page.on("response", (response) => answered.push(response.url()));
  await page.goto(`${origin}/#lesson=${shared.server.url}data/fashion/positions.json`);
  await page.getByRole("alert").getByText("Failed to fetch").waitFor();
  assert.deepEqual(
    answered.filter((url) => !url.startsWith(origin)),
    [],
  );
});

test("the dialog's choices reach the link, the snippets and the single file", async (t) => {
  const page = await open(t, "normal=5");
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("The pad alone").check();
  await dialog.getByLabel("Theme").selectOption({ label: "dark" });
  await draw(page, SCRIBBLE, dialog);
  await verdict(dialog, /Odd/);
  await dialog.getByText("Lock (0)").click();
  await dialog.getByRole("checkbox", { name: "Drawing", exact: true }).check();

  const snippets = {};
  for (const label of ["Plain HTML", "Moodle", "Canvas"]) {
    await dialog.getByLabel("Snippet for").selectOption({ label });
    snippets[`/${label[0]}.html`] = await dialog
      .getByRole("textbox", { name: "Snippet" })
      .inputValue();
  }
  const origin = await startHost(t, shared, { pages: snippets });
  const file = join(scratch(t), "misfit.html");
  writeFileSync(file, (await saved(page, button(dialog, "Download as one file"))).bytes);
  const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();

  for (const address of [
    link,
    pathToFileURL(file).href,
    ...Object.keys(snippets).map((path) => origin + path),
  ]) {
    const student = await shared.newPage(t, { viewport: { width: 400, height: 700 } });
    await student.goto(address);
    const scope = /[MC]\.html/.test(address) ? student.frameLocator("iframe") : student;
    await verdict(scope, /Odd.*real 5s/);
    // On a busy machine, other detectors may still be training.
    await button(scope, "Cancel").waitFor({ state: "detached" });
    assert.deepEqual(
      [await scope.getByRole("button").count(), await button(scope, "Clear").isDisabled()],
      [3, true],
    );
    const { x, width, height } = await padOf(scope).boundingBox();
    assert.ok(width > 300 && x + width < 400 && Math.abs(width - height) < 1);
  }
});

test("the single file makes copies of itself, with a teacher's lesson inside", async (t) => {
  const page = await shared.newPage(t);
  await page.goto(new URL("../../dist/misfit.html", import.meta.url).href);
  await button(page, "Lessons").click();
  await page.getByLabel("Open a lesson file").setInputFiles({
    name: "a.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(LESSON)),
  });
  await page.getByRole("heading", { name: LESSON.title }).waitFor();
  await button(page, "Share").click();
  const file = join(scratch(t), "copy.html");
  writeFileSync(file, (await saved(page, button(page, "Download as one file"))).bytes);
  await page.goto(pathToFileURL(file).href);
  await ready(page);
  await page.getByRole("heading", { name: LESSON.title }).waitFor();
});

test("a view that was removed ignores work that ends later", async (t) => {
  const page = await open(t, "");
  await button(page, "Share").click();
  const preview = await page.getByRole("dialog").locator("misfit-digits").elementHandle();
  await page.keyboard.press("Escape");
  await page.waitForFunction((view) => !view.isConnected, preview);
  await assert.doesNotReject(
    preview.evaluate((view) => (view.requestUpdate(), view.updateComplete)),
  );
});
