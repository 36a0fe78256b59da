/** First results and their memory in a newly started browser, beside the first release in the same run. */

import { max, median } from "d3-array";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../scripts/shell.js";
import { launch, ready, startServer } from "../tests/support/browser.js";
import { folder, memoryOfRenderers, printHeader, printRow } from "./support.js";

const RELEASE = "bae47c0";
const SETS = [
  ["Quick set", "", 9],
  ["Full set", "#size=full", 3],
];

const release = join(folder, RELEASE);
if (!existsSync(join(release, "dist/site"))) {
  mkdirSync(release, { recursive: true });
  run("git", ["archive", "--output", `${release}.tar`, RELEASE]);
  run("tar", ["-xf", `${release}.tar`, "-C", release]);
  run("npm", ["ci", "--prefix", release, "--no-audit", "--no-fund"]);
}

async function visit({ url }, link) {
  const browser = await launch();
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
  // The browser's own start-up is no part of opening a page.
  await page.goto(`${url}icon.svg`);
  await page.waitForTimeout(1000);
  const empty = await memoryOfRenderers(session, "VmHWM");
  await page.goto(url + link);
  await ready(page);
  const ms = await page.evaluate(() => performance.getEntriesByName("misfit:ready")[0].startTime);
  // What a page starts by itself after its first results counts too.
  await page.waitForTimeout(2000);
  const peaks = await memoryOfRenderers(session, "VmHWM");
  const mb = max(peaks, ([id, peak]) => peak - empty.get(id));
  await browser.close();
  return { ms, mb };
}

const servers = [await startServer(), await startServer(join(release, "bin/misfit.js"))];
printHeader("First results", "Measure", "Now", RELEASE, "Share");
for (const [name, link, visits] of SETS) {
  const found = [[], []];
  for (let turn = 0; turn < visits; turn++)
    for (const [at, server] of servers.entries()) found[at].push(await visit(server, link));
  for (const [measure, unit] of [
    ["time, ms", "ms"],
    ["memory added, MB", "mb"],
  ]) {
    const [now, then] = found.map((each) => median(each, (one) => one[unit]));
    printRow(`${name}: ${measure}`, now, then, now / then);
  }
}
servers.forEach((server) => server.close());
