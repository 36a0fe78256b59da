import { csvParse } from "d3-dsv";
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { button, linked, saved, useBrowser } from "../support/browser.js";
import { dataFolder, fixture } from "../support/data.js";

const shared = useBrowser();
const open = (t, link = "") => shared.open(t, `view=study&run=0&${link}`);

async function results(page) {
  await button(page, "Run study").click();
  await page.getByText("The study took").waitFor();
  return csvParse((await saved(page, button(page, "Results as CSV"))).bytes.toString());
}

test("the full study matches scikit-learn, and tests the paper's claims", async (t) => {
  const page = await open(t, "size=full&open=figures");
  const rows = (await results(page)).filter(({ detector }) => detector === "ocsvm");
  fixture("sklearn.json").studies.mnist.ocsvm.forEach((auc, label) =>
    assert.ok(Math.abs(rows[label].auc - auc) < 2e-4),
  );
  assert.ok(rows.every((row) => Number(row.holm_p_vs_iforest) >= Number(row.p_vs_iforest)));
  assert.equal(await page.evaluate(() => performance.getEntriesByName("misfit:study").length), 1);
  for (const figure of [
    /It reached 0\.913,/,
    /50 keep 82\.5% over all classes\. 95% takes 154/,
    /middle 90% runs/,
    /Style raises/,
  ]) {
    await page.getByText(figure).waitFor();
  }
  assert.equal(await page.locator("[data-claim=auc] .outcome").innerText(), "Held");
  const { bytes } = await saved(page, page.getByRole("button", { name: "Save PNG: Scree plot" }));
  assert.equal(bytes.subarray(1, 4).toString(), "PNG");
});

test("results do not depend on the number of workers", async (t) => {
  const run = async (workers) => {
    const page = await shared.newPage(t);
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      workers,
    );
    await page.goto(`${shared.server.url}#view=study`);
    return (await results(page)).map(({ auc, z_vs_iforest, skewness }) => [
      auc,
      z_vs_iforest,
      skewness,
    ]);
  };
  assert.deepEqual(await run(1), await run(4));
});

test("a run can be cancelled, and run again", async (t) => {
  const page = await open(t, "size=full&detectors=best");
  await button(page, "Run study").click();
  await button(page, "Cancel").click();
  await page.getByText("Stopped.").waitFor();
  await page.getByRole("combobox", { name: "Data" }).selectOption({ label: "MNIST, quick" });
  assert.equal((await results(page)).length, 10);
});

test("the grid's best cell can be applied", async (t) => {
  const page = await open(t, "open=grid");
  await button(page, "Search the grid").click();
  await button(page, "Apply the best cell").click();
  const [, nu, gamma] = (await page.getByText("Best:").innerText()).match(
    /Nu ([\d.]+), Gamma ([\d.]+)/,
  );
  await linked(page, new RegExp(`nu=${nu}&gamma=${gamma}`));
});

test("IDX files are taken gzipped or not, and bad ones are refused by name", async (t) => {
  const read = (set) =>
    readdirSync(dataFolder(set))
      .filter((name) => name.endsWith(".bin"))
      .map((name) => ({
        name,
        mimeType: "application/octet-stream",
        buffer: readFileSync(join(dataFolder(set), name)),
      }));
  const [testImages, testLabels, trainImages, trainLabels] = read("fashion");
  const plain = { ...testImages, name: "test.idx", buffer: gunzipSync(testImages.buffer) };
  const page = await open(t, "hide=claims,figures,sensitivity");
  await button(page, "Settings").click();
  const give = (files) => page.getByLabel("Open files").setInputFiles(files);
  for (const [files, message] of [
    [[{ ...plain, buffer: plain.buffer.subarray(0, 5000) }], "test.idx is truncated"],
    [
      [{ ...trainImages, name: "cut.gz", buffer: trainImages.buffer.subarray(0, 50_000) }],
      "cut.gz is truncated",
    ],
    [
      [{ ...plain, name: "notes.txt", buffer: Buffer.from("hello") }],
      "notes.txt is not an IDX file",
    ],
    [
      [plain, testLabels, trainImages, read("mnist-quick")[3]],
      "holds 10,000 images, but train-labels-idx1-ubyte.bin holds 4,000 labels",
    ],
  ]) {
    await give(files);
    await page.getByRole("alert").getByText(message).waitFor();
  }
  await give([trainLabels, plain]);
  await page.getByText("Four files are needed").waitFor();
  await give([trainImages, testLabels]);
  await page.getByRole("option", { name: trainImages.name }).waitFor({ state: "attached" });
  assert.ok(
    Math.abs((await results(page))[0].auc - fixture("sklearn.json").studies.fashion.ocsvm[0]) <
      2e-4,
  );
});
