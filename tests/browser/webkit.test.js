import assert from "node:assert/strict";
import { test } from "node:test";
import { SCRIBBLE, THREE, startServer } from "../support/browser.js";
import { eventually } from "../support/waiting.js";
import { startWebKit } from "../support/webkit.js";

const skip = process.platform !== "linux" && "WebKitGTK runs on Linux";

test("the main flow works in WebKit, served and from disk", { skip }, async (t) => {
  const server = await startServer();
  t.after(server.close);
  const browser = await startWebKit(t);
  const find = (selector, words = "") =>
    eventually(() =>
      browser.evaluate(
        (wanted, pattern) =>
          [...document.querySelector("misfit-demo").shadowRoot.querySelectorAll(wanted)]
            .find((one) => new RegExp(pattern, "s").test(one.textContent))
            .getBoundingClientRect()
            .toJSON(),
        selector,
        words,
      ),
    );
  const trace = ({ x, y, width, height }, points) =>
    browser.drag(points.map((at) => [x + at[0] * width, y + at[1] * height]));
  const press = async (name) => trace(await find("button", `^\\s*${name}\\s*$`), [[0.5, 0.5]]);

  for (const address of [server.url, new URL("../../dist/misfit.html", import.meta.url).href]) {
    await browser.goto(address);
    await find('[role="status"]', "Normal.*Best");
    for (const [[points], word] of [
      [SCRIBBLE, "Odd"],
      [THREE, "Normal"],
    ]) {
      await press("Clear");
      await trace(await find('[aria-label="Drawing pad"]'), points);
      await find('[role="status"]', `${word}.*Best`);
    }
    for (const [view, action, result] of [
      ["Study", "Run study", "The study took"],
      ["Table", "Load an example", "rows are flagged"],
      ["Plane", "Erase", "Flags \\d+"],
    ]) {
      await press(view);
      await press(action);
      await find(".view", result);
    }
    const words = await browser.evaluate(
      () => document.querySelector("misfit-demo").shadowRoot.textContent,
    );
    assert.doesNotMatch(words, /workers could not start/);
  }
});
