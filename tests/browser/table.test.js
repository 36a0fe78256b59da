import { csvFormatRows, csvParse } from "d3-dsv";
import { randomLcg, randomNormal } from "d3-random";
import assert from "node:assert/strict";
import { test } from "node:test";
import { agreeInKernelSums } from "../../benches/agreement.js";
import { button, saved, useBrowser } from "../support/browser.js";
import { asCsv, correlatedRows } from "../support/data.js";
import { runPython } from "../support/files.js";

const shared = useBrowser();
const open = (t, link = "", options) => shared.open(t, `view=table&${link}`, options);
const give = (page, name, content) =>
  page
    .getByLabel("Choose a file")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
const exported = async (page) =>
  csvParse((await saved(page, button(page, "Export CSV"))).bytes.toString().slice(1));

test("the example is ranked, explained, judged and exported", async (t) => {
  const page = await open(t, "detectors=mahalanobis,lof,ocsvm");
  await button(page, "Load an example").click();
  await page.getByText("240 rows, using 5 of 9 columns").waitFor();
  for (const name of ["Reading ID identifier", "Time dates", "Bay text", "Anomaly labels"]) {
    assert.equal(await page.getByRole("checkbox", { name }).isChecked(), false);
  }
  await page.getByRole("row", { name: /^\d ⚑ 165 3\/3 .* CO2 \(ppm\) 164 / }).waitFor();
  await page.getByRole("row", { name: "Mahalanobis 1.000 100%" }).waitFor();

  const rows = await exported(page);
  assert.deepEqual(
    [rows.length, rows[140]["CO2 (ppm)"], rows[163].consensus_flag],
    [240, "NA", "1"],
  );
  const theirs = csvParse(
    await runPython(t, (await saved(page, button(page, "scikit-learn script"))).bytes),
  );
  for (const id of ["mahalanobis", "lof"])
    assert.ok(
      theirs.every((row, index) => Math.abs(row[id] - rows[index][`${id}_score`]) < 1e-6),
      id,
    );
  agreeInKernelSums(
    rows.map((row) => Number(row.ocsvm_score)),
    theirs.map((row) => Number(row.ocsvm)),
    "ocsvm",
  );

  await page.getByRole("checkbox", { name: "CO2" }).uncheck();
  await page.getByText("using 4 of 9 columns").waitFor();
});

test("cells stay text on the page, in the export and in the script", async (t) => {
  const page = await open(t);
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
  await page.getByRole("cell", { name: "<img src=x onerror=alert(1)>" }).waitFor();
  await page.getByRole("cell", { name: "(median)" }).waitFor();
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
  assert.equal(
    csvParse(await runPython(t, (await saved(page, button(page, "scikit-learn script"))).bytes))
      .length,
    4,
  );
});

test("pasted cells that are ambiguous get a choice, and a workbook loses nothing", async (t) => {
  const page = await open(t, "", { permissions: ["clipboard-write"] });
  await page.evaluate(() =>
    navigator.clipboard.writeText("item\tweight\nA\t1,234\nB\t2,500\nC\t9,100\n"),
  );
  await page.getByLabel("Paste cells here").press("ControlOrMeta+v");
  assert.match(await page.getByRole("alert").innerText(), /column "weight" is ambiguous/);
  await page.getByRole("button", { name: /is a comma/ }).click();
  await page.getByRole("cell", { name: "9,100" }).waitFor();
  await give(page, "book.xlsx", "PK\x03\x04");
  assert.match(await page.getByRole("alert").innerText(), /book.xlsx .* save it as CSV/);
  assert.ok(await page.getByRole("cell", { name: "9,100" }).isVisible());
});

test("a dropped file is read, and one past the limit is refused", async (t) => {
  const page = await open(t);
  const drop = async (megabytes) => {
    const dataTransfer = await page.evaluateHandle((size) => {
      const [transfer, part] = [new DataTransfer(), new Blob([new Uint8Array(1e6)])];
      transfer.items.add(
        new File(["a,b\n1,2\n4,3\n", ...new Array(size).fill(part)], "dropped.csv"),
      );
      return transfer;
    }, megabytes);
    await page.locator("misfit-table").dispatchEvent("drop", { dataTransfer });
  };
  await drop(201);
  assert.match(await page.getByRole("alert").innerText(), /the limit is 200 MB/);
  await drop(0);
  await page.getByText("dropped.csv: 2 rows").waitFor();
});

test("a long table scrolls to its end, and a slow detector can be cancelled", async (t) => {
  const rows = correlatedRows(100_000, 30, randomNormal.source(randomLcg(1))());
  const page = await open(t, "detectors=iforest,lof");
  await give(page, "long.csv", asCsv(rows));
  await page.locator('progress[aria-label="Local outlier factor"][value]').waitFor();
  await button(page, "Cancel").click();
  await button(page, "Score the rest").waitFor();
  await page.getByRole("group", { name: "Ranked rows" }).evaluate((list) => (list.scrollTop = 1e9));
  await page.getByRole("row", { name: /^100000 \d+ 0\/1 0\.00/ }).waitFor();
  assert.ok((await page.getByRole("row").count()) < 20);
});
