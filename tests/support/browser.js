/** Starts the real server and Chromium, and drives the page as a visitor would. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { findChromium, root } from "../../scripts/shell.js";
import { startHost } from "./files.js";

/** Runs `misfit --port 0`, or the copy of it at `command`. */
export async function startServer(command = `${root}/bin/misfit.js`) {
  const server = spawn(process.execPath, [command, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http\S+/)[0], close: () => server.kill() };
}

export const launch = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });

export const ready = (page) =>
  page.waitForFunction(() => performance.getEntriesByName("misfit:ready").length > 0);

/** Strokes on a pad that runs from 0 to 1. */
export const THREE = [
  [
    [0.33, 0.22],
    [0.43, 0.17],
    [0.55, 0.16],
    [0.64, 0.21],
    [0.65, 0.31],
    [0.57, 0.42],
    [0.44, 0.48],
    [0.56, 0.49],
    [0.66, 0.56],
    [0.68, 0.67],
    [0.62, 0.78],
    [0.5, 0.84],
    [0.38, 0.83],
    [0.29, 0.77],
  ],
];
export const SCRIBBLE = [
  [
    [0.1, 0.1],
    [0.9, 0.3],
    [0.15, 0.5],
    [0.85, 0.9],
    [0.5, 0.08],
    [0.2, 0.9],
    [0.9, 0.55],
    [0.1, 0.75],
  ],
];

export const padOf = (scope) => scope.getByLabel("Drawing pad");

/** The strokes in the page's own coordinates. */
export async function onPad(scope, strokes) {
  await padOf(scope).scrollIntoViewIfNeeded();
  const box = await padOf(scope).boundingBox();
  return strokes.map((points) =>
    points.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]),
  );
}

export async function drag(mouse, points, steps = 1) {
  await mouse.move(...points[0]);
  await mouse.down();
  for (const point of points.slice(1)) await mouse.move(...point, { steps });
  await mouse.up();
}

/** `scope` is the page, a frame or one element. */
export async function draw(page, strokes, scope = page) {
  for (const points of await onPad(scope, strokes)) await drag(page.mouse, points);
}

/** Waits for the best pipeline's verdict to match, and returns it. */
export async function verdict(scope, pattern) {
  const status = scope
    .getByRole("status")
    .filter({ hasText: new RegExp(pattern, "s") })
    .filter({ hasText: "Best pipeline" });
  return (await status.innerText()).trim();
}

/**
 * One server and one browser for a test file. Each page fails its test if it throws, or if it
 * contacts an origin that the test did not start.
 */
export function useBrowser() {
  const shared = { origins: new Set() };
  before(async () => {
    [shared.server, shared.browser] = await Promise.all([startServer(), launch()]);
    shared.origins.add(new URL(shared.server.url).origin);
  });
  after(async () => {
    shared.server.close();
    await shared.browser.close();
  });
  shared.newPage = async (t, options) => {
    const context = await shared.browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(Number(process.env.MISFIT_PATIENCE_MS ?? 60_000));
    page.on("pageerror", (error) => faults.push(error.stack));
    context.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && !shared.origins.has(origin))
        faults.push(`contacted ${origin}`);
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return page;
  };
  /** Opens `path` on a course host of the test's own. */
  shared.visit = async (t, host, path = "/") => {
    const [page, origin] = await Promise.all([shared.newPage(t), startHost(t, shared, host)]);
    await page.goto(origin + path);
    return page;
  };
  shared.open = async (t, link = "", options) => {
    const page = await shared.newPage(t, options);
    await page.goto(`${shared.server.url}#${link}`);
    await ready(page);
    return page;
  };
  return shared;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const chooseNormal = (scope, label) =>
  scope.getByLabel("Normal is").selectOption({ label: String(label) });

/** Opens one of the parts that are a step deeper. */
export const openPart = (scope, name) => scope.getByRole("heading", { name }).click();

export const card = (scope, name) =>
  scope.locator("section.detector").filter({ has: scope.getByRole("heading", { name }) });

/** Waits until the link in the address bar matches. */
export const linked = (page, pattern) =>
  page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source);

/** Presses a button, and returns the name and bytes of the file that it saves. */
export async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** A scribble is flagged, and then a tidy 3 passes. */
export async function drawsAndScores(page, scope = page) {
  await verdict(scope, /in 100/);
  await draw(page, SCRIBBLE, scope);
  await verdict(scope, /Odd/);
  await button(scope, "Clear").press("Enter");
  await draw(page, THREE, scope);
  assert.match(await verdict(scope, /Normal/), /^Normal for a 3\s+.* than \d+ in 100 real 3s/);
}

/** The settings of the view that is showing. */
export const stateOf = (scope) =>
  scope
    .locator("misfit-demo")
    .first()
    .evaluate((demo) => JSON.parse(JSON.stringify(demo.store.settings)));

/** Collects the details of `misfit-score` events, and gives a function that takes those so far. */
export async function scoreEvents(page) {
  await page.addInitScript(() => {
    window.events = [];
    document.addEventListener("misfit-score", ({ detail }) => window.events.push(detail));
  });
  return () => page.evaluate(() => window.events.splice(0));
}

/** Waits until nothing is being computed, and nothing on screen is of earlier inputs. */
export async function settled(page) {
  await page.evaluate(() => (window.quietFrames = 0));
  await page.waitForFunction(() => {
    const view = document
      .querySelector("misfit-demo")
      .shadowRoot.querySelector(".view:not([hidden])");
    const isPlaying = [...(view?.querySelectorAll("misfit-stepper") ?? [])].some(
      ({ timer }) => timer,
    );
    const isQuiet = view && !view.isUpdatePending && view.work.isIdle && !isPlaying;
    window.quietFrames = isQuiet ? window.quietFrames + 1 : 0;
    return window.quietFrames > 5;
  });
}

/** A finger on a page that has touch. `stroke` puts it down, moves it through the points, and lifts it. */
export async function finger(page) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  return async function stroke(points) {
    for (const [index, point] of points.entries())
      await touch(index ? "touchMove" : "touchStart", [point]);
    await touch("touchEnd", []);
  };
}

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } };
