import { csvParse } from "d3-dsv";
import { randomLcg } from "d3-random";
import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  THREE,
  button,
  openPart,
  saved,
  settled,
  useBrowser,
  verdict,
} from "../support/browser.js";
import { dataFolder, needsOutside } from "../support/data.js";
import { scratch } from "../support/files.js";
import { encoded, painted, photographed, pictureFiles, underPen } from "../support/pictures.js";

const shared = useBrowser();

const asFile = (name, bytes) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(bytes),
});
const onPaper = (points, side = 96) => {
  const isInk = underPen(points, 0.025);
  return painted(side, side, (x, y) => (isInk(x, y) ? [0, 0, 0] : [255, 255, 255]));
};
const random = randomLcg(1);
const shaky = (points) =>
  encoded(onPaper(points.map((point) => point.map((value) => value + 0.06 * random()))));
const HOUSE = [
  [0.2, 0.8],
  [0.2, 0.45],
  [0.5, 0.15],
  [0.8, 0.45],
  [0.8, 0.8],
  [0.2, 0.8],
];
const several = (folder, points, count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${folder}${at}.png`, shaky(points)]),
  );
const BLANK = encoded(onPaper([]));

async function give(page, files, label = "Open files") {
  if (!(await button(page, "Close the settings").count())) await button(page, "Settings").click();
  await page.getByLabel(label).first().setInputFiles(files);
}

async function audit(page) {
  const { bytes } = await saved(page, button(page, "Export CSV"));
  return csvParse(bytes.toString().slice(1));
}

/** A JPEG as a phone saves one: stored on its side, with a tag that says so. */
async function sideways(page) {
  const jpeg = await page.evaluate(async (points) => {
    const context = new OffscreenCanvas(4000, 3000).getContext("2d");
    Object.assign(context, { fillStyle: "#d8cfb8", lineWidth: 50 }).fillRect(0, 0, 4000, 3000);
    points.forEach(([x, y]) => context.lineTo(800 + 2000 * y, 2500 - 2000 * x));
    context.stroke();
    const blob = await context.canvas.convertToBlob({ type: "image/jpeg" });
    return [...new Uint8Array(await blob.arrayBuffer())];
  }, THREE[0]);
  const turnRight = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";
  return Buffer.concat([
    Buffer.from(jpeg.slice(0, 2)),
    Buffer.from(turnRight, "hex"),
    Buffer.from(jpeg.slice(2)),
  ]);
}

test("a picture is scored when chosen or pasted, and joins the link only if it is taught", async (t) => {
  const page = await shared.open(t, "drawing=");
  const choose = (name, bytes) =>
    page.getByLabel("Picture", { exact: true }).setInputFiles(asFile(name, bytes));
  await choose("phone.jpg", await sideways(page));
  await verdict(page, /Normal for a 3.*the picture/);
  await choose("blank.png", encoded(photographed(onPaper([]), 3)));
  await page.getByText("No ink was found").waitFor();
  await choose("broken.png", BLANK.subarray(0, 30));
  await page.getByRole("alert").getByText("broken.png: it is damaged").waitFor();

  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(
        new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }),
      );
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    [...shaky(HOUSE)],
  );
  await verdict(page, /Odd for a 3/);
  assert.ok(page.url().length < 100);
  await button(page, "It is a 3: teach it").click();
  await verdict(page, /Normal for a 3/);
  assert.ok(page.url().length > 784);
});

test("a folder is audited: the misplaced, the duplicated and the unreadable are named", async (t) => {
  const files = {
    ...several("houses/h", HOUSE, 12),
    ...several("=threes/t", THREE[0], 12),
    "houses/stray.png": shaky(THREE[0]),
    "houses/blank.png": BLANK,
    "houses/broken.png": "no picture",
    "houses/.DS_Store": "",
    "notes.txt": "",
  };
  files["houses/twin.png"] = files["houses/h0.png"];
  const folder = join(scratch(t), "set");
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  const page = await shared.open(t);
  await give(page, folder, "Open a folder");
  await page.getByRole("heading", { name: "set: 26 images in 2 classes" }).waitFor();
  const rows = await audit(page);
  const row = (file) => rows.find((one) => one.file === file);
  assert.deepEqual([rows[0].file, rows[0].suits], ["houses/stray.png", "'=threes"]);
  assert.equal(row("houses/twin.png").duplicate_of, "houses/h0.png");
  // A copy must not vouch for its twin.
  assert.ok(row("houses/twin.png").oddness > 0.3);
  assert.deepEqual(
    rows
      .filter(({ skipped }) => skipped)
      .map(({ file }) => file)
      .sort(),
    ["houses/blank.png", "houses/broken.png", "notes.txt"],
  );

  await button(page, "the whole picture in grey").click();
  await page.getByRole("heading", { name: "set: 27 images" }).waitFor();
  await button(page, "Study").click();
  await button(page, "Run study").click();
  await page.getByText(/^The study took/).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("one class, or no labels, is a set too", async (t) => {
  const page = await shared.open(t);
  await give(
    page,
    asFile("houses.zip", zipSync({ ...several("", HOUSE, 20), "odd.png": shaky(THREE[0]) })),
  );
  assert.equal((await audit(page))[0].file, "odd.png");
  await verdict(page, /for this set/);

  const name = "t10k-images-idx3-ubyte.bin";
  await give(page, asFile(name, readFileSync(join(dataFolder("mnist-quick"), name))));
  await page.getByRole("heading", { name: "1,000 images" }).waitFor();
  await settled(page);
  assert.equal(await page.getByRole("alert").count(), 0);
  await button(page, "Study").click();
  await page.getByRole("alert").getByText("at least two classes").waitFor();
});

test("loading can be cancelled, and a set past a limit is refused", async (t) => {
  const page = await shared.open(t);
  await openPart(page, "Audit the labels");
  const many = (count) =>
    zipSync(Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.png`, BLANK])), {
      level: 0,
    });
  await give(page, asFile("many.zip", many(5000)));
  await page.locator("progress[value]").and(page.getByLabel("Reading your files")).waitFor();
  await button(page, "Cancel").first().click();
  await verdict(page, /for a 3/);
  await give(page, asFile("more.zip", many(20_001)));
  await page.getByRole("alert").getByText("at most 20,000 pictures").waitFor();

  const huge = Buffer.from(BLANK);
  [16, 20].forEach((at) => huge.writeUInt32BE(30_000, at));
  await give(page, asFile("huge.png", huge));
  await page.getByRole("alert").getByText("more than 120 million pixels").waitFor();
});

test("files that were moved to a wrong folder reach the top tenth", needsOutside, async (t) => {
  const page = await shared.open(t);
  for (const name of ["digits", "greek"]) {
    const files = pictureFiles(name);
    const folders = [...new Set(files.map(({ folder }) => folder))];
    const pathOf = ({ folder }, at) => {
      const shift = at % 20 === 7 ? 1 + Math.floor(random() * (folders.length - 1)) : 0;
      return `${folders[(folders.indexOf(folder) + shift) % folders.length]}/${shift ? "moved" : ""}${at}.png`;
    };
    await give(
      page,
      asFile(
        `${name}.zip`,
        zipSync(Object.fromEntries(files.map((file, at) => [pathOf(file, at), file.bytes]))),
      ),
    );
    await page.getByRole("heading", { name: `${name}.zip: ${files.length} images` }).waitFor();
    const ranks = (await audit(page))
      .filter(({ file }) => file.includes("moved"))
      .map(({ rank }) => Number(rank));
    t.diagnostic(`${name}: ${ranks}`);
    assert.ok(ranks.filter((rank) => rank <= files.length / 10).length >= 0.9 * ranks.length);
  }
});

test("a folder's name stays apart from the choices, and is text in the study's results", async (t) => {
  const page = await shared.open(t, "detectors=knn");
  const files = { ...several("all/", HOUSE, 12), ...several("=1+1/", THREE[0], 12) };
  await give(page, asFile("set.zip", zipSync(files)));
  await page.getByRole("heading", { name: "24 images" }).waitFor();
  const options = await page.getByLabel("Normal is").locator("option").allInnerTexts();
  assert.deepEqual(options.map((name) => name.trim()).slice(0, 3), [
    "=1+1",
    "the folder “all”",
    "all",
  ]);
  await button(page, "Study").click();
  await button(page, "Run study").click();
  const { bytes } = await saved(page, button(page, "Results as CSV"));
  const folders = csvParse(bytes.toString()).map(({ folder }) => folder);
  assert.deepEqual([...new Set(folders)], ["'=1+1", "all"]);
});
