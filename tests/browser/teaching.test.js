import assert from "node:assert/strict";
import { test } from "node:test";
import { detectors } from "misfit";
import { FIGURES } from "../../www/state/names.js";
import {
  PHONE,
  SCRIBBLE,
  button,
  chooseNormal,
  draw,
  linked,
  saved,
  settled,
  stateOf,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { fixture } from "../support/data.js";

const shared = useBrowser();

const star = (wobble) => [
  Array.from({ length: 6 }, (_, at) => {
    const angle = (4 * Math.PI * at) / 5 + wobble * Math.sin(7 * at);
    return [0.5 + 0.35 * Math.sin(angle), 0.5 - (0.35 + wobble / 4) * Math.cos(angle)];
  }),
];
const asFile = (name, content) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(content)),
});
const counted = (page, total) =>
  page.getByRole("heading", { name: new RegExp(`^Your examples.*\\(${total}\\)`) }).waitFor();

async function teachStars(page, scope = page) {
  for (const wobble of [0, 0.08, -0.08]) {
    await draw(page, star(wobble), scope);
    await button(scope, "Add as an example").click();
  }
  await counted(scope, 3);
}

test("three drawings teach a symbol, which survives a reload and goes into Share", async (t) => {
  const page = await shared.open(t);
  await button(page, "Teach them your own symbol").click();
  await page.getByText("3 more examples to go").waitFor();
  await teachStars(page);
  await draw(page, star(0.04));
  await verdict(page, /Normal for your symbol.*of your 3 examples/);
  await button(page, "Clear").click();
  await draw(page, SCRIBBLE);
  await verdict(page, /Odd for your symbol/);

  await page.reload();
  await verdict(page, /Odd for your symbol/);
  await button(page, "Remove example 1").click();
  await page.getByText("1 more example to go").waitFor();
  await button(page, "Undo").click();
  await counted(page, 3);
  await button(page, "Share").click();
  assert.match(await page.getByRole("textbox", { name: "Link" }).inputValue(), /examples=own:/);
});

test("an embedded element keeps its examples through a reload", async (t) => {
  const script = `<script src="${shared.server.url}misfit.js" defer></script>`;
  const page = await shared.visit(t, {
    pages: { "/index.html": `${script}<misfit-demo normal="own"></misfit-demo>` },
  });
  await teachStars(page);
  await page.reload();
  await counted(page, 3);
});

test("every figure works on three examples, and says where it needs more", async (t) => {
  const page = await shared.open(t, "normal=own", PHONE);
  await teachStars(page);
  await draw(page, star(0.04));
  for (const how of ["best", ...detectors.map(({ id }) => id), ...FIGURES]) {
    await page
      .locator("misfit-demo")
      .evaluate((demo, id) => demo.store.change({ how: id, epochs: 5 }), how);
    await settled(page);
    assert.match(await page.locator(".how .said").innerText(), /\S/, how);
    assert.doesNotMatch(await page.locator(".how").innerText(), /NaN|undefined|Infinity/, how);
    assert.equal(await page.getByRole("alert").count(), 0, how);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, how);
    if (how === "iforest") await page.getByText("needs at least 16 different examples").waitFor();
  }
});

test("saved files merge without repeats, the oddest comes first, and a bad file adds nothing", async (t) => {
  const page = await shared.open(t, "normal=own");
  await teachStars(page);
  const stars = JSON.parse((await saved(page, button(page, "Save to a file"))).bytes);
  await button(page, "Remove all").click();
  const give = (...files) => page.getByLabel("Add from files").setInputFiles(files);
  await give(
    asFile("a.json", stars),
    asFile("b.json", stars),
    asFile("<i>first.json", fixture("examples.json")),
  );
  await counted(page, 5);
  await settled(page);
  assert.match(await page.locator(".tile.example").first().innerText(), /<i>first/);

  const damaged = {
    ...stars,
    examples: [
      { to: "own", ink: "gAQA" },
      { to: "own", ink: "?" },
    ],
  };
  for (const [content, message] of [
    [damaged, "Example 2 in c.json is damaged"],
    [{ ...stars, version: 2 }, "needs a later release"],
    [[1], "is not a file of Misfit's examples"],
  ]) {
    await give(asFile("c.json", content));
    await page.getByRole("alert").getByText(message).waitFor();
  }
  assert.equal((await stateOf(page)).examples.length, 6);
});

test("teaching a drawing to a class shows what changed, and can be taken back", async (t) => {
  const page = await shared.open(t);
  await draw(page, star(0));
  const before = await verdict(page, /Odd for a 3/);
  await settled(page);
  await button(page, "It is a 3: teach it").click();
  await verdict(page, /Normal for a 3/);
  await page.getByRole("row", { name: /Best pipeline\s+odd .* normal/ }).waitFor();
  await linked(page, /examples=mnist3:/);
  await button(page, "Take it back").click();
  assert.equal((await verdict(page, /Odd for a 3/)).split("\n")[1], before.split("\n")[1]);

  await button(page, "It is a 3: teach it").click();
  await chooseNormal(page, "all");
  await verdict(page, /Normal for a digit/);
  await chooseNormal(page, 5);
  await verdict(page, /Odd for a 5/);
});
