/** The page in the places where course pages break. */

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  chooseNormal,
  drawsAndScores,
  padOf,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { readPage } from "../support/docs.js";
import { startHost } from "../support/files.js";
import { eventually } from "../support/waiting.js";

const shared = useBrowser();
const { visit } = shared;
const singleFile = new URL("../../dist/misfit.html", import.meta.url);
const POLICY = readPage("docs/embedding.md").match(/^Content-Security-Policy: (.*)$/m)[1];

test("the single file works from disk, offline, in all four views", async (t) => {
  assert.ok(statSync(singleFile).size <= 3_500_000);
  const page = await shared.newPage(t, { offline: true });
  await page.goto(singleFile.href);
  await drawsAndScores(page);
  assert.ok(page.workers().length > 0);
  await button(page, "Settings").click();
  await page.getByRole("combobox", { name: "Data" }).selectOption({ label: "MNIST, full (11 MB)" });
  assert.match(
    await page.getByRole("alert").innerText(),
    /only the quick set.*drop the four IDX files/,
  );
  await button(page, "Use the quick set").click();
  for (const [view, action, result] of [
    ["Study", "Run study", "The study took"],
    ["Table", "Load an example", "rows are flagged"],
    ["Plane", "Erase", "Flags"],
  ]) {
    await button(page, view).click();
    await button(page, action).click();
    await page.getByText(result).locator("visible=true").first().waitFor();
  }
});

test("it works in a sandboxed frame of fixed height, which reports its own", async (t) => {
  const frame = `<script>onmessage = (event) => (window.message = event.data)</script>
    <iframe sandbox="allow-scripts" src="misfit.html" width="1000" height="600"></iframe>`;
  const page = await visit(t, { pages: { "/frame.html": frame } }, "/frame.html");
  await drawsAndScores(page, page.frameLocator("iframe"));
  const { subject, height } = await page.evaluate(() => window.message);
  assert.ok(subject === "lti.frameResize" && height > 600);
});

test("the site works under a sub-path, with .wasm served as plain bytes", async (t) => {
  await drawsAndScores(await visit(t, { base: "/courses/ml/" }, "/courses/ml/"));
});

test("it works under the documented policy, with no violation", async (t) => {
  const [page, origin] = await Promise.all([
    shared.newPage(t),
    startHost(t, shared, { headers: { "Content-Security-Policy": POLICY } }),
  ]);
  const violations = [];
  page.on("console", (message) => message.type() === "error" && violations.push(message.text()));
  await page.goto(origin);
  await drawsAndScores(page);
  assert.deepEqual([violations, page.workers().length > 0], [[], true]);
});

test("a stricter policy is named on the page", async (t) => {
  const without = (part) => ({ headers: { "Content-Security-Policy": POLICY.replace(part, "") } });
  assert.match(
    await (await visit(t, without("'wasm-unsafe-eval'"))).getByRole("alert").innerText(),
    /'wasm-unsafe-eval'/,
  );
  const page = await visit(t, without("blob:"));
  await drawsAndScores(page);
  await page.getByText("worker-src blob:").waitFor();
});

test("it works with no workers at all", async (t) => {
  const page = await shared.newPage(t);
  await page.addInitScript(() => delete window.Worker);
  await page.goto(shared.server.url);
  await drawsAndScores(page);
});

test("three elements from another origin share, wait, stay apart and clean up", async (t) => {
  const course = `<!doctype html><style>body { color: red; letter-spacing: 9px } button { display: none } p { margin: 9px }</style>
    <script src="${shared.server.url}misfit.js"></script><p class="card">Host</p>
    <misfit-demo id="a" hide="why,classes,galleries,curves,audit"></misfit-demo>
    <div style="height: 3000px"></div>
    <misfit-demo id="b" normal="7" maxSamples="64" theme="<img src=x onerror=alert(1)>"></misfit-demo>
    <misfit-demo id="c" view="plane"></misfit-demo>`;
  const [page, origin] = await Promise.all([
    shared.newPage(t),
    startHost(t, shared, { pages: { "/c.html": course } }),
  ]);
  const downloads = [];
  page.on(
    "request",
    (request) => request.url().startsWith("http") && downloads.push(request.url()),
  );
  await page.goto(`${origin}/c.html#section-2`);
  await page.evaluate(() =>
    document.addEventListener(
      "misfit-score",
      (event) => (window.last = [event.target.id, event.detail.flagged]),
    ),
  );
  const [a, b, c] = ["#a", "#b", "#c"].map((id) => page.locator(id));
  await drawsAndScores(page, a);
  assert.deepEqual(
    [await page.evaluate(() => window.last), await padOf(b).count()],
    [["a", false], 0],
  );

  await b.scrollIntoViewIfNeeded();
  await verdict(b, /real 7s/);
  await b.getByRole("alert").getByText("<img src=x").waitFor();
  await b.evaluate((demo) => demo.setAttribute("normal", "2"));
  await verdict(b, /real 2s/);
  await c.scrollIntoViewIfNeeded();
  await c.getByText("Flags").first().waitFor();
  assert.match(await verdict(a, /in 100/), /real 3s/);

  const style = (locator, name) =>
    locator.evaluate((element, property) => getComputedStyle(element)[property], name);
  assert.deepEqual(
    [
      await style(a.getByRole("status"), "letterSpacing"),
      await style(page.getByText("Host"), "borderTopWidth"),
    ],
    ["normal", "0px"],
  );
  assert.deepEqual(
    [page.url(), new Set(downloads).size],
    [`${origin}/c.html#section-2`, downloads.length],
  );
  assert.ok(page.workers().length <= 3);

  await a.evaluate((demo) => document.body.append(demo));
  await a.scrollIntoViewIfNeeded();
  await chooseNormal(a, "8");
  await verdict(a, /real 8s/);
  await page.evaluate(() =>
    document.querySelectorAll("misfit-demo").forEach((demo) => demo.remove()),
  );
  await eventually(() => assert.equal(page.workers().length, 0));
});

test("the example course page runs its three demos", async (t) => {
  const page = await visit(t, {}, "/course.html");
  await verdict(page, /real 7s/);
  await padOf(page).click();
  await page.getByText("You fooled it.").waitFor();
  for (const [index, words] of [
    [1, "Flags"],
    [2, "Run study"],
  ]) {
    await page.locator("misfit-demo").nth(index).scrollIntoViewIfNeeded();
    await page.getByText(words).first().waitFor();
  }
});

test("in a frame that is moved and scaled, as on a slide, the ink follows the pen", async (t) => {
  const slide = `<iframe src="/misfit/" width="900" height="600" style="margin: 150px 200px; scale: 1.2"></iframe>`;
  const page = await visit(t, { base: "/misfit/", pages: { "/index.html": slide } });
  await drawsAndScores(page, page.frameLocator("iframe"));
});
