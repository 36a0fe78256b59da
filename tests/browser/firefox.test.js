import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../scripts/shell.js";
import { SCRIBBLE, THREE, drag, startServer } from "../support/browser.js";

test("the main flow works in Firefox, served and from disk", async (t) => {
  const server = await startServer();
  t.after(server.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 900 },
  });
  t.after(() => browser.close());
  for (const address of [server.url, new URL("../../dist/misfit.html", import.meta.url).href]) {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(address);
    const status = await page.waitForSelector('misfit-demo >>> [role="status"]');
    const says = (word) =>
      page.waitForFunction(
        (element, start) => new RegExp(`${start}[^]*Best`).test(element.textContent),
        {},
        status,
        word,
      );
    await says("Normal");
    const box = await (await page.$('misfit-demo >>> [aria-label="Drawing pad"]')).boundingBox();
    for (const [[points], word] of [
      [SCRIBBLE, "Odd"],
      [THREE, "Normal"],
    ]) {
      await (await page.$("misfit-demo >>> .drawing button:nth-child(2)")).click();
      await drag(
        page.mouse,
        points.map(([x, y]) => [
          Math.round(box.x + x * box.width),
          Math.round(box.y + y * box.height),
        ]),
      );
      await says(word);
    }
    assert.match(
      await status.evaluate((element) => element.textContent),
      /than \d+ in 100 real 3s/,
    );
  }
});
