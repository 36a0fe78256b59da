import { csvFormatRows, csvParse } from "d3-dsv";
import { randomLcg, randomNormal } from "d3-random";
import { rankTable, readTable } from "misfit";
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { agreeInKernelSums } from "../../benches/agreement.js";
import {
  PHONE,
  button,
  linked,
  openPart,
  saved,
  settled,
  stateOf,
  useBrowser,
} from "../support/browser.js";
import { asCsv, claims, correlatedRows } from "../support/data.js";
import { runNotebook, scratch } from "../support/files.js";

const shared = useBrowser();
const open = (t, link = "", options) => shared.open(t, `view=table&${link}`, options);
const give = (page, name, content) =>
  page
    .getByLabel("Choose a file")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
const exported = async (page) =>
  csvParse((await saved(page, button(page, "Export CSV"))).bytes.toString().slice(1));

const headline = (page, name) => page.getByRole("heading", { name }).waitFor();
const FAULTS = { 6: { Amount: 1480 }, 50: { Kind: "Travle" } };

test("odd rows, their cells and their reasons are on the first screen, wide and narrow", async (t) => {
  for (const options of [{ viewport: { width: 1280, height: 720 } }, PHONE]) {
    const page = await open(t, "", options);
    await give(page, "claims.csv", claims(FAULTS));
    await headline(page, "2 of 400 rows are flagged.");
    for (const name of [
      /^1 Line 6 Amount 1,480 ?; for Catering it is usually 20 to 40/,
      /^2 Line 50 Kind “Travle”/,
    ]) {
      const { x, y, width, height } = await page.getByRole("row", { name }).boundingBox();
      assert.ok(
        x >= 0 && x + width <= options.viewport.width && y + height <= options.viewport.height,
      );
    }
    await page.getByRole("img", { name: /^Amount over time. 2 of 400/ }).waitFor();
    await page.getByText("Amount 1,480").click();
    await page.getByRole("img", { name: /^Amount 1,480; for Catering/ }).waitFor();
  }
});

test("the data decides how many rows are flagged, until the visitor does", async (t) => {
  const page = await open(t);
  await give(page, "clean.csv", claims());
  await headline(page, "Nothing stands out.");
  await button(page, "More").click();
  await button(page, "More").click();
  await headline(page, "2 of 400 rows are flagged.");
  assert.equal(
    (await exported(page)).filter((row) => row.misfit_flag === "1" && row.misfit_reason).length,
    2,
  );
  await button(page, "Let the data decide").click();
  await headline(page, "Nothing stands out.");
});

test("each guess can be overruled and taken back, and the link holds the choices", async (t) => {
  const page = await open(t, "example=1&open=reading&line=111");
  await page.getByRole("img", { name: /^Humidity \(%\) 86; given Light/ }).waitFor();
  await button(page, "Leave this row out").click();
  await headline(page, "4 of 239 rows are flagged.");
  await page.getByLabel("Kind of Soil").selectOption("categories");
  await page.getByLabel("An anomaly is").selectOption("no");
  await page.getByText(/are marked “no”. AUC 0\./).waitFor();
  await linked(page, /leaveOut=111.*kinds=category:7.*anomaly=commoner/);
  await page.reload();
  await button(page, "Use as data: Line 111").click();
  await headline(page, "of 240 rows");

  await page.getByRole("combobox", { name: "Header" }).selectOption({ index: 3 });
  await headline(page, "of 238 rows");
  await page.getByRole("combobox", { name: "Header" }).selectOption({ index: 1 });
  await page.getByRole("combobox", { name: /^Labels/ }).focus();
  for (const key of [...Array(9).fill("ArrowUp"), ...Array(9).fill("ArrowDown")])
    await page.keyboard.press(key);
  await settled(page);
  await page.getByText("Using 6 of 9 columns").waitFor();
  assert.equal((await stateOf(page)).columns, undefined);
});

test("a workbook opens on a sheet with numbers, and leaves as one that is not scored twice", async (t) => {
  const page = await open(t);
  await give(
    page,
    "parcels.ods",
    readFileSync(new URL("../fixtures/parcels.ods", import.meta.url)),
  );
  await headline(page, "1 of 12 rows is flagged.");
  const { name, bytes } = await saved(page, button(page, "Export workbook"));
  assert.equal(name, "parcels-scored.xlsx");
  const results = await readTable(bytes, {
    columns: ["misfit_line", "misfit_rank", "misfit_flag"],
  });
  assert.deepEqual([...results.rows.data.slice(30, 33)], [14, 1, 1]);
  assert.deepEqual((await rankTable(bytes)).names, ["Weight", "Items"]);

  await page.getByLabel("Sheet").selectOption("Read me");
  assert.match(await page.getByRole("alert").innerText(), /only text|no rows/);
  await page.getByLabel("Sheet").selectOption("Rates");
  await headline(page, "Nothing stands out.");
});

test("the loaded table outlives a refused file, and a change to its own file on disk", async (t) => {
  const page = await open(t);
  const path = join(scratch(t), "claims.csv");
  writeFileSync(path, claims(FAULTS));
  await page.getByLabel("Choose a file").setInputFiles(path);
  await headline(page, "2 of 400 rows are flagged.");
  writeFileSync(path, "gone");
  for (const [content, cause] of [
    ["a,b\n1,2\n", /only one row/],
    ["a,b\nx,y\nz,w\n", /only text/],
  ]) {
    await give(page, "bad.csv", content);
    await page.getByRole("alert").filter({ hasText: cause }).waitFor();
  }
  assert.equal(
    (await exported(page))[4].misfit_reason,
    "Amount 1,480; for Catering it is usually 20 to 40",
  );
});

test("the textbook detectors are compared, judged and repeated by a notebook", async (t) => {
  const page = await open(t, "detectors=mahalanobis,lof,ocsvm");
  await button(page, "Load an example").click();
  await page.getByText("Using 6 of 9 columns").waitFor();
  await openPart(page, "How the file was read");
  for (const name of ["Reading ID identifier", "Time dates", "Anomaly labels"]) {
    assert.equal(await page.getByRole("checkbox", { name }).isChecked(), false);
  }
  await page.getByRole("row", { name: "Mahalanobis 1.000 100%" }).waitFor();
  await settled(page);

  const rows = await exported(page);
  assert.deepEqual(
    [rows.length, rows[140]["CO2 (ppm)"], rows[163].consensus_flag],
    [240, "NA", "1"],
  );
  const { bytes } = await saved(page, button(page, "Jupyter notebook"));
  const { value: theirs, printed } = await runNotebook(t, bytes, "scores");
  for (const [id, name] of [
    ["mahalanobis", "Mahalanobis"],
    ["lof", "Local outlier factor"],
  ])
    assert.ok(
      theirs[name].every((score, index) => Math.abs(score - rows[index][`${id}_score`]) < 1e-6),
      id,
    );
  agreeInKernelSums(
    rows.map((row) => Number(row.ocsvm_score)),
    theirs["One-class SVM"].map((score) => -Math.exp(-score)),
    "ocsvm",
  );
  assert.match(printed, /Mahalanobis\n +oddest lines here: ([\d ]+)\n +on the page: +\1\n/);

  await page.getByRole("checkbox", { name: "CO2" }).uncheck();
  await page.getByText("Using 5 of 9 columns").waitFor();
  await page.getByLabel("Rank by").selectOption("Consensus");
  await page.getByText("Ranked by: Consensus.").waitFor();
});

test("cells stay text on the page, in the export and in the notebook", async (t) => {
  const page = await open(t, "open=rows,comparison");
  const name = `x'"""); import os #\\`;
  await give(
    page,
    "odd.csv",
    csvFormatRows([
      ["note", name, "y"],
      ["=1+1", 1, 2],
      ["<img src=x onerror=alert(1)>", 2, ""],
      ["@SUM(1)", -90, 5],
      ["ok", 3, 1],
    ]),
  );
  await page.getByRole("cell", { name: "<img src=x onerror=alert(1)>", exact: true }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("columnheader", { name: "Local outlier factor" }).waitFor();
  assert.deepEqual(
    (await exported(page)).map((row) => [row.note[0], row[name]]),
    [
      ["'", "1"],
      ["<", "2"],
      ["'", "-90"],
      ["o", "3"],
    ],
  );
  await page.getByText("2 cells got an apostrophe").waitFor();
  const { bytes } = await saved(page, button(page, "Jupyter notebook"));
  assert.ok((await runNotebook(t, bytes, "columns")).value.includes(name));
});

test("pasted cells that are ambiguous get a choice, and a damaged workbook loses nothing", async (t) => {
  const page = await open(t, "open=rows", { permissions: ["clipboard-write"] });
  await page.evaluate(() =>
    navigator.clipboard.writeText("item\tweight\nA\t1,234\nB\t2,500\nC\t9,100\n"),
  );
  await page.getByLabel("Paste cells here").press("ControlOrMeta+v");
  assert.match(await page.getByRole("alert").innerText(), /column "weight" is ambiguous/);
  await page.getByRole("button", { name: /is a comma/ }).click();
  await page.getByRole("cell", { name: "9,100", exact: true }).waitFor();
  await give(page, "book.xlsx", "PK\x03\x04");
  assert.match(await page.getByRole("alert").innerText(), /book.xlsx .* save it as CSV/);
  assert.ok(await page.getByRole("cell", { name: "9,100", exact: true }).isVisible());
});

test("a table that is dropped anywhere is read, and one past the limit is refused", async (t) => {
  const page = await shared.open(t, "view=plane");
  const drop = async (megabytes) => {
    const dataTransfer = await page.evaluateHandle((size) => {
      const [transfer, part] = [new DataTransfer(), new Blob([new Uint8Array(1e6)])];
      transfer.items.add(
        new File(["a,b\n1,2\n4,3\n", ...new Array(size).fill(part)], "dropped.csv"),
      );
      return transfer;
    }, megabytes);
    await page.locator("html").dispatchEvent("drop", { dataTransfer });
  };
  await drop(201);
  assert.match(await page.getByRole("alert").innerText(), /the limit is 200 MB/);
  await drop(0);
  await page.getByText("None of the 2 rows").waitFor();
});

test("a long table scrolls to its end, and a slow detector can be cancelled", async (t) => {
  const rows = correlatedRows(100_000, 30, randomNormal.source(randomLcg(1))());
  const page = await open(t, "detectors=iforest,lof&open=rows");
  await give(page, "long.csv", asCsv(rows));
  await page.locator('progress[aria-label="Local outlier factor"][value]').waitFor();
  await button(page, "Cancel").click();
  await button(page, "Score the rest").waitFor();
  await page.getByRole("group", { name: "Ranked rows" }).evaluate((list) => (list.scrollTop = 1e9));
  await page.getByRole("row", { name: /^100000 Line \d+ 0\.\d+/ }).waitFor();
  assert.ok((await page.getByRole("row").count()) < 30);
});

test("three cores share a search for neighbours, and get one core's scores though one crashes", async (t) => {
  const file = asCsv(correlatedRows(20_000, 26, randomNormal.source(randomLcg(1))()));
  const runs = [];
  for (const cores of [1, 3]) {
    const page = await shared.newPage(t);
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
    await page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      let spans = 0;
      Worker.prototype.postMessage = function (message, transfer) {
        if (message.answer && ++spans === 6) this.dispatchEvent(new Event("error"));
        else postMessage.call(this, message, transfer);
      };
    });
    let started = 0;
    page.on("worker", () => started++);
    await page.goto(`${shared.server.url}#view=table&detectors=lof`);
    await give(page, "rows.csv", file);
    await button(page, "Export CSV").waitFor();
    await settled(page);
    runs.push({ started, scores: (await exported(page)).map((row) => Number(row.lof_score)) });
  }
  assert.ok(runs[1].started >= runs[0].started + 3 && runs[0].scores.every((score) => score > 0));
  assert.deepEqual(runs[1].scores, runs[0].scores);
});
