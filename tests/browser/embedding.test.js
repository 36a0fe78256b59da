/** What a host page hears, and what Share hands out. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  SCRIBBLE,
  THREE,
  button,
  chooseNormal,
  card,
  draw,
  padOf,
  saved,
  scoreEvents,
  settled,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { scratch, startHost } from "../support/files.js";

const shared = useBrowser();
const { open, visit } = shared;
const LESSON = {
  version: 1,
  title: "Größe",
  steps: [{ text: "Look.", set: "view=plane&scene=ring" }],
  question: "Why?",
};

async function share(page) {
  await page.getByRole("button", { name: "Share" }).first().click();
  const dialog = page.getByRole("dialog");
  return {
    dialog,
    read: (name) => dialog.getByRole("textbox", { name, exact: true }).inputValue(),
  };
}

test("the host hears one finished event a stroke, and of Clear and thresholds", async (t) => {
  const page = await shared.newPage(t);
  const take = await scoreEvents(page);
  const heard = async () => {
    await settled(page);
    return (await take())
      .filter(({ finished }) => finished)
      .map(({ source, cause, detector, flagged }) => [source, cause, detector, flagged]);
  };
  await page.goto(`${shared.server.url}#normal=1&open=detectors&drawing=gAQAgAwA`);
  await verdict(page, /Normal/);
  assert.deepEqual(await heard(), [["given", "pad", "best", false]]);
  await draw(page, SCRIBBLE);
  assert.deepEqual(await heard(), [["drawing", "pad", "best", true]]);
  await button(page, "Clear").click();
  assert.deepEqual(await heard(), [["blank", "pad", "best", false]]);
  await chooseNormal(page, "3");
  await draw(page, [THREE[0].slice(0, 7)]);
  assert.deepEqual(await heard(), [["drawing", "pad", "best", true]]);
  await card(page, "Best pipeline").getByRole("slider").fill("1");
  assert.deepEqual(await heard(), [["drawing", "threshold", "best", false]]);
});

test("a teacher's lesson travels in the link and the snippet, wherever they are opened", async (t) => {
  const page = await visit(
    t,
    { pages: { "/mine.json": JSON.stringify(LESSON) } },
    "/#lesson=mine.json",
  );
  await page.getByRole("heading", { name: LESSON.title }).waitFor();
  const { dialog, read } = await share(page);
  await dialog.getByLabel("Where students reach").fill(shared.server.url);
  const elsewhere = await startHost(t, shared, { pages: { "/c.html": await read("Snippet") } });
  for (const address of [await read("Link"), `${elsewhere}/c.html`]) {
    const student = await shared.newPage(t);
    await student.goto(address);
    await student.getByRole("heading", { name: LESSON.title }).waitFor();
  }
});

test("Share mends an address, withholds a file that lacks its data, and keeps its set-up", async (t) => {
  const page = await open(t, "data=fashion");
  const { dialog, read } = await share(page);
  assert.ok(await button(dialog, "Download as one file").isDisabled());
  await dialog.getByLabel("Where students reach").fill("school.example/misfit");
  await dialog.getByLabel("Theme").selectOption({ label: "dark" });
  assert.match(await read("Snippet"), /"https:\/\/school.example\/misfit\/misfit.js"/);
  const link = await read("Link");
  await page.keyboard.press("Escape");
  await button(page, "Settings").click();
  await button(page, "Settings").click();
  await share(page);
  assert.equal(await read("Link"), link);
});

test("a customised single file shares a choice that was set back to its default", async (t) => {
  const page = await open(t, "normal=5&lock=threshold");
  const file = join(scratch(t), "misfit.html");
  writeFileSync(
    file,
    (await saved(page, button((await share(page)).dialog, "Download as one file"))).bytes,
  );
  await page.goto(pathToFileURL(file).href);
  await chooseNormal(page, "3");
  const { dialog, read } = await share(page);
  await dialog.getByText("Lock (1)").click();
  await dialog.getByRole("checkbox", { name: "Threshold" }).first().uncheck();
  const student = await shared.newPage(t);
  await student.goto(`${pathToFileURL(file).href}#${(await read("Link")).split("#")[1]}`);
  const { normal, lock } = await stateOf(student);
  assert.deepEqual([normal, lock], [3, []]);
});

test("the element fills a flex row, and reads well on a page with no charset", async (t) => {
  const pages = {
    "/c.html":
      '<script src="misfit.js"></script><div style="display: flex"><misfit-demo open="why"></misfit-demo></div>',
  };
  const page = await visit(t, { pages, types: { ".html": "text/html" } }, "/c.html");
  await page.getByText("28×28 input").waitFor();
  assert.notEqual(await page.evaluate(() => document.characterSet), "UTF-8");
  assert.ok((await padOf(page).boundingBox()).width > 280);
});

test("where downloads are forbidden, an export is offered as text to copy", async (t) => {
  const pages = {
    "/f.html":
      '<iframe sandbox="allow-scripts" src="misfit.html#view=table&example=1" width="1000" height="800"></iframe>',
  };
  const frame = (await visit(t, { pages }, "/f.html")).frameLocator("iframe");
  await frame.getByText("rows are flagged").first().waitFor();
  await button(frame, "Export CSV").click();
  assert.match(await frame.getByRole("dialog").getByRole("textbox").inputValue(), /flag/);
});
