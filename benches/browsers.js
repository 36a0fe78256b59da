/** The page in each browser's engine, by its own User Timing entries. */

import { median } from "d3-array";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../scripts/shell.js";
import { THREE, drag, launch, startServer } from "../tests/support/browser.js";
import { eventually } from "../tests/support/waiting.js";
import { startWebKit } from "../tests/support/webkit.js";
import { printHeader, printRow } from "./support.js";

const VIEWPORT = { width: 1280, height: 900 };

const driving = (browser, page) => ({
  goto: (url) => page.goto(url),
  evaluate: (script, argument) => page.evaluate(script, argument),
  drag: (points) => drag(page.mouse, points),
  close: () => browser.close(),
});

const BROWSERS = {
  async Chromium() {
    const browser = await launch();
    return driving(browser, await browser.newPage({ viewport: VIEWPORT }));
  },
  async Firefox() {
    const options = {
      browser: "firefox",
      executablePath: findFirefox(),
      defaultViewport: VIEWPORT,
    };
    const browser = await puppeteer.launch(options);
    return driving(browser, await browser.newPage());
  },
  async WebKit() {
    const ending = {};
    const browser = await startWebKit({ after: (close) => (ending.close = close) });
    return { ...browser, ...ending };
  },
};

const server = await startServer();

async function timesOf(browser, name, fewest = 1) {
  for (;;) {
    const times = await browser.evaluate(
      (wanted) => performance.getEntriesByName(wanted).map((one) => one.duration || one.startTime),
      name,
    );
    if (times.length >= fewest) return times;
    await sleep(500);
  }
}

async function open(browser, link) {
  await browser.goto(`${server.url}icon.svg`);
  await sleep(3000);
  await browser.goto(`${server.url}#${link}`);
  return (await timesOf(browser, "misfit:ready"))[0];
}

async function pen(browser) {
  const { x, y, width, height } = await browser.evaluate(() =>
    document
      .querySelector("misfit-demo")
      .shadowRoot.querySelector('[aria-label="Drawing pad"]')
      .getBoundingClientRect()
      .toJSON(),
  );
  const points = THREE[0].map((at) => [x + at[0] * width, y + at[1] * height].map(Math.round));
  for (let turn = 0; turn < 5; turn++) await browser.drag(points);
  return median(await timesOf(browser, "misfit:score"));
}

async function study(browser) {
  await open(browser, "view=study&size=full&hide=claims,figures,sensitivity");
  await eventually(() =>
    browser.evaluate(() =>
      [...document.querySelector("misfit-demo").shadowRoot.querySelectorAll("button")]
        .find((one) => one.textContent.trim() === "Run study")
        .click(),
    ),
  );
  return (await timesOf(browser, "misfit:study"))[0];
}

printHeader("Milliseconds", "Browser", "First results", "Pen to verdict", "Full set", "Full study");
for (const [name, start] of Object.entries(BROWSERS)) {
  const browser = await start();
  const quick = [await open(browser, ""), await pen(browser)];
  printRow(name, ...quick, await open(browser, "size=full"), await study(browser));
  await browser.close();
}
server.close();
