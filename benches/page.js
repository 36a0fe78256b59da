/** The page as a visitor meets it: start-up, the pen, each view's slowest step, and memory. */

import { median, quantile, sum } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { strToU8, zipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../scripts/shell.js";
import {
  THREE,
  button,
  card,
  drag,
  draw,
  launch,
  onPad,
  ready,
  settled,
  startServer,
} from "../tests/support/browser.js";
import { asCsv, correlatedRows } from "../tests/support/data.js";
import { handIn } from "../tests/support/lessons.js";
import { encoded, painted, photographed, underPen } from "../tests/support/pictures.js";
import { drawing } from "../www/state/codecs.js";
import { folder, measured, memoryOfTab, printHeader, printRow, ratio, rounded } from "./support.js";

const server = await startServer();

/** A fresh browser each time, so that nothing is cached or already compiled. */
async function visit(link, work, { throttle = 1, workers = true, cores } = {}) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
  page.setDefaultTimeout(120_000);
  // The browser's own start-up is no part of opening a page.
  await page.goto(`${server.url}icon.svg`);
  await page.waitForTimeout(1000);
  await (
    await page.context().newCDPSession(page)
  ).send("Emulation.setCPUThrottlingRate", { rate: throttle });
  await page.addInitScript((keepWorkers) => {
    if (!keepWorkers) delete window.Worker;
    window.longTasks = [];
    new PerformanceObserver((list) =>
      window.longTasks.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: "longtask" });
  }, workers);
  if (cores)
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
  await page.goto(`${server.url}#${link}`);
  await ready(page);
  await work(page, await browser.newBrowserCDPSession());
  await browser.close();
}

const entries = (page, name) =>
  page.evaluate(
    (wanted) =>
      performance.getEntriesByName(wanted).map((entry) => entry.duration || entry.startTime),
    name,
  );
const spread = (times) =>
  `median ${rounded(median(times))} ms, 95% ${rounded(quantile(times, 0.95))} ms`;
const longTasks = async (page) =>
  (await page.evaluate(() => window.longTasks)).map(rounded).join(", ") || "none";

async function timeUntil(start, end) {
  const began = performance.now();
  await start();
  await end();
  return `${rounded(performance.now() - began)} ms`;
}

async function pen(page, name) {
  await settled(page);
  for (let turn = 0; turn < 3; turn++) await drag(page.mouse, (await onPad(page, THREE))[0], 5);
  printRow(`${name}: pen move to drawn verdict`, spread(await entries(page, "misfit:score")));
}

function largeTable() {
  const file = join(folder, "large.csv");
  writeFileSync(file, asCsv(correlatedRows(100_000, 50, randomNormal.source(randomLcg(1))())));
  return file;
}

const PARTS = {
  async start() {
    printRow(
      "Engine, gzipped",
      `${rounded(gzipSync(readFileSync(join(root, "dist/site/misfit.wasm"))).length / 1000)} KB`,
    );
    await visit("", async (page) => {
      const sizes = await page.evaluate(() =>
        performance.getEntries().map((entry) => entry.transferSize ?? 0),
      );
      printRow(
        "First results",
        `${rounded((await entries(page, "misfit:ready"))[0])} ms, from ${rounded(sum(sizes) / 1e6)} MB`,
      );
      await pen(page, "Quick set");
      printRow("Digits: main-thread tasks over 50 ms", await longTasks(page));
    });
    for (const workers of [true, false]) {
      const name = workers ? "Throttled 4×" : "Throttled 4×, no workers";
      await visit(
        "",
        async (page) => {
          printRow(
            `${name}: first results`,
            `${rounded((await entries(page, "misfit:ready"))[0])} ms`,
          );
          await pen(page, name);
        },
        { throttle: 4, workers },
      );
    }
  },

  full: () =>
    visit("size=full&open=why", async (page) => {
      printRow(
        "Full set: first results",
        `${rounded((await entries(page, "misfit:ready"))[0])} ms`,
      );
      await pen(page, "Full set");
      const heat = page.getByRole("img", { name: "Heat map" });
      const changed = () =>
        heat.evaluate(async (image) => {
          while (image.tint === window.heat) await new Promise((resolve) => setTimeout(resolve, 2));
        });
      await page.waitForTimeout(500);
      await heat.evaluate((image) => (window.heat = image.tint));
      printRow(
        "Full set: heat map",
        await timeUntil(() => button(page, "Example").dispatchEvent("click"), changed),
      );
      printRow(
        "Full set: audit",
        await timeUntil(
          () => page.getByText("Audit the labels").click(),
          () => page.getByText("suits").first().waitFor(),
        ),
      );
      printRow("Full set: main-thread tasks over 50 ms", await longTasks(page));
    }),

  all: () =>
    visit("size=full&normal=all&open=detectors", async (page, browser) => {
      await card(page, "Best pipeline")
        .getByText(/than \d+ in 100/)
        .waitFor();
      printRow(
        "All 60,000 as normal, four detectors",
        `${rounded(await page.evaluate(() => performance.now()))} ms, peak ${rounded(await memoryOfTab(browser, "VmHWM"))} MB`,
      );
    }),

  study: () =>
    visit("view=study&size=full&open=grid", async (page, browser) => {
      await button(page, "Run study").click();
      const table = await measured(page, "misfit:study");
      const figures = await timeUntil(
        () => {},
        () => button(page, "Cancel").waitFor({ state: "detached" }),
      );
      printRow(
        "Full study",
        `table ${rounded(table)} ms, figures ${figures}, peak ${rounded(await memoryOfTab(browser, "VmHWM"))} MB`,
      );
      printRow(
        "Grid search, 25 cells",
        await timeUntil(
          () => button(page, "Search the grid").click(),
          () => page.locator("button:enabled", { hasText: "Apply" }).waitFor(),
        ),
      );
      printRow("Study: main-thread tasks over 50 ms", await longTasks(page));
    }),

  plane: () =>
    visit("view=plane&scene=moons&allPanels=1", async (page) => {
      await page.locator("misfit-plot").first().focus();
      await page.keyboard.press("p");
      for (let step = 0; step < 40; step++) {
        await page.keyboard.press(step % 20 < 10 ? "Shift+ArrowUp" : "Shift+ArrowDown");
        await settled(page);
      }
      printRow(
        "Plane, four detectors on 300 points",
        spread((await entries(page, "misfit:plane")).slice(1)),
      );
    }),

  table: () =>
    visit("view=table", async (page, browser) => {
      await page.getByLabel("Choose a file").setInputFiles(largeTable());
      printRow(
        "Table, 100,000 × 50, read and scored",
        `${rounded(await measured(page, "misfit:table"))} ms, peak ${rounded(await memoryOfTab(browser, "VmHWM"))} MB`,
      );
      await page.waitForTimeout(1000);
      await page.getByRole("heading", { name: "Every row" }).click();
      const frames = await page
        .getByRole("group", { name: "Ranked rows" })
        .evaluate(async (list) => {
          const times = [];
          while (times.length < 180) {
            list.scrollTop += 90;
            times.push(await new Promise(requestAnimationFrame));
          }
          return times.slice(1).map((time, index) => time - times[index]);
        });
      printRow("Table: frames while scrolling", spread(frames));
      printRow("Table: main-thread tasks over 50 ms", await longTasks(page));
    }),

  async neighbours() {
    // A shared machine has slow spells, so the two take turns and keep their best.
    const times = [Infinity, Infinity];
    let tasks;
    for (const cores of [1, 2, 1, 2, 1, 2, 1, 2]) {
      const score = async (page) => {
        await page.getByLabel("Choose a file").setInputFiles(largeTable());
        await page.locator('progress[aria-label="Local outlier factor"]').waitFor();
        const began = performance.now();
        await page.waitForFunction(
          () => document.querySelector("misfit-demo").shadowRoot.querySelector(".view").work.isIdle,
          undefined,
          { polling: 100 },
        );
        times[cores - 1] = Math.min(times[cores - 1], performance.now() - began);
        tasks = await longTasks(page);
      };
      await visit("view=table&detectors=lof&open=comparison", score, { cores });
    }
    printRow(
      "LOF on 100,000 × 50, one worker and two",
      `${times.map(rounded).join(" and ")} ms, ${ratio(...times)}`,
    );
    printRow("LOF on two workers: main-thread tasks over 50 ms", tasks);
  },

  async memory() {
    const browser = await launch();
    await (await browser.newPage()).goto(`${server.url}icon.svg`);
    printRow(
      "An empty tab",
      `${rounded(await memoryOfTab(await browser.newBrowserCDPSession(), "VmHWM"))} MB`,
    );
    await browser.close();
    for (const size of ["quick", "full"])
      await visit(`size=${size}`, async (_, session) =>
        printRow(
          `First results on the ${size} set`,
          `peak ${rounded(await memoryOfTab(session, "VmHWM"))} MB`,
        ),
      );
  },

  async figures() {
    for (const how of ["best", "pca", "ocsvm", "iforest", "map", "training"])
      await visit(`how=${how}`, async (page) => {
        await pen(page, `Figure ${how}`);
        printRow(`Figure ${how}: main-thread tasks over 50 ms`, await longTasks(page));
      });
  },

  teaching: () =>
    visit("normal=own", async (page) => {
      const times = [];
      for (let example = 0; example < 12; example++) {
        await draw(page, [THREE[0].map(([x, y], at) => [x + 0.03 * Math.sin(example + at), y])]);
        await settled(page);
        const began = await page.evaluate(() => performance.now());
        await button(page, "Add as an example").dispatchEvent("click");
        await page.waitForFunction(() => {
          const view = document.querySelector("misfit-demo").shadowRoot.querySelector(".view");
          return !view.isUpdatePending && view.work.isIdle;
        });
        times.push((await page.evaluate(() => performance.now())) - began);
      }
      printRow("Own symbol: refit of four detectors, 3 to 12 examples", spread(times.slice(2)));
    }),

  async pictures() {
    const isInk = underPen(THREE[0], 0.02);
    const sheet = (side) =>
      painted(side, side, (x, y) => (isInk(x, y) ? [0, 0, 0] : [255, 255, 255]));
    const scans = Array.from({ length: 50 }, (_, seed) => encoded(photographed(sheet(105), seed)));
    const large = encoded(sheet(3000));
    for (const [count, side, pictureAt] of [
      [2000, 105, (at) => scans[at % 50]],
      [40, 3000, () => large],
    ]) {
      const file = join(folder, "pictures.zip");
      writeFileSync(
        file,
        zipSync(
          Object.fromEntries(
            Array.from({ length: count }, (_, at) => [`${at % 5}/${at}.png`, pictureAt(at)]),
          ),
          { level: 0 },
        ),
      );
      await visit("open=settings", async (page, browser) => {
        const took = await timeUntil(
          () => page.getByLabel("Open files").setInputFiles(file),
          () => page.getByText("oddness").first().waitFor(),
        );
        printRow(
          `${count} pictures of ${side}×${side}, read and audited`,
          `${took}, peak ${rounded(await memoryOfTab(browser, "VmHWM"))} MB, tasks over 50 ms: ${await longTasks(page)}`,
        );
      });
    }
  },

  marking: () =>
    visit("marking=1", async (page) => {
      const file = join(folder, "hand-ins.zip");
      const stroke = (at) =>
        drawing.write([
          [
            [2000, 1000],
            [2000 + at, 3000],
          ],
        ]);
      const papers = Array.from({ length: 200 }, (_, at) => [
        `${at}.json`,
        strToU8(handIn(`s${at}`, { 14: { work: `drawing=${stroke(at)}` } })),
      ]);
      writeFileSync(file, zipSync(Object.fromEntries(papers)));
      const took = await timeUntil(
        () => page.getByLabel("Open files").setInputFiles([join(root, "dist/lab-key.json"), file]),
        () => button(page, "Export the gradebook").waitFor(),
      );
      printRow("Marking 200 hand-ins", `${took}, tasks over 50 ms: ${await longTasks(page)}`);
    }),

  refits: () =>
    visit("", async (page, browser) => {
      const tab = await page.context().newCDPSession(page);
      const sizes = [];
      for (let refit = 1; refit <= 200; refit++) {
        await page.evaluate(
          (normal) =>
            new Promise((resolve) => {
              document.addEventListener("misfit-score", function listener({ detail }) {
                if (detail.normal === normal && detail.verdicts.length === 4)
                  resolve(document.removeEventListener("misfit-score", listener));
              });
              document.querySelector("misfit-demo").setAttribute("normal", normal);
            }),
          refit % 10,
        );
        if (refit % 50) continue;
        await tab.send("HeapProfiler.collectGarbage");
        sizes.push(rounded(await memoryOfTab(browser, "VmRSS")));
      }
      printRow("Memory after 50, 100, 150 and 200 refits", `${sizes.join(", ")} MB`);
    }),
};

printHeader("The page, in Chromium", "Measure", "Result");
const wanted = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS))
  if (wanted.length === 0 || wanted.includes(name)) await part();
server.close();
