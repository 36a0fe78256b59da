/** First results in a newly started browser, beside the first release in the same run. */

import { median } from "d3-array";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../scripts/shell.js";
import { launch, ready, startServer } from "../tests/support/browser.js";
import { folder, printHeader, printRow } from "./support.js";

const RELEASE = "bae47c0";
const VISITS = 9;

const release = join(folder, RELEASE);
if (!existsSync(join(release, "dist/site"))) {
  mkdirSync(release, { recursive: true });
  run("git", ["archive", "--output", `${release}.tar`, RELEASE]);
  run("tar", ["-xf", `${release}.tar`, "-C", release]);
  run("npm", ["ci", "--prefix", release, "--no-audit", "--no-fund"]);
}

async function firstResults({ url }) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
  // The browser's own start-up is no part of opening a page.
  await page.goto(`${url}icon.svg`);
  await page.waitForTimeout(1000);
  await page.goto(url);
  await ready(page);
  const ms = await page.evaluate(() => performance.getEntriesByName("misfit:ready")[0].startTime);
  await browser.close();
  return ms;
}

const servers = [await startServer(), await startServer(join(release, "bin/misfit.js"))];
const times = [[], []];
for (let visit = 0; visit < VISITS; visit++)
  for (const [at, server] of servers.entries()) times[at].push(await firstResults(server));
servers.forEach((server) => server.close());

const [now, then] = times.map((each) => median(each));
printHeader("First results", "Now, ms", `${RELEASE}, ms`, "Share");
printRow(now, then, now / then);
