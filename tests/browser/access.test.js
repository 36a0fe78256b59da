import axe from "axe-core";
import assert from "node:assert/strict";
import { test } from "node:test";
import { OPENABLE } from "../../www/state/names.js";
import { button, useBrowser } from "../support/browser.js";

const { open } = useBrowser();

/** Brings each view to its fullest. */
const FILL = {
  async digits(page) {
    await page.getByText("suits").first().waitFor();
  },
  async study(page) {
    await button(page, "Run study").click();
    await button(page, "Search the grid").click();
    await button(page, "Apply the best cell").click({ trial: true });
    await button(page, "Cancel").waitFor({ state: "detached" });
  },
  async plane(page) {
    await button(page, "Lessons").click();
    await button(page, "Global or local?").click();
    await page.getByText("Flags").first().waitFor();
  },
  async table(page) {
    await button(page, "Load an example").click();
    await button(page, "Line 111").first().click();
    await page.getByRole("columnheader", { name: "Local outlier factor" }).waitFor();
  },
};

async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run());
  return results.violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`,
  );
}

// 640 pixels is a 1280-pixel window at 200% zoom.
for (const [colorScheme, widths] of [
  ["light", [1280]],
  ["dark", [360, 640]],
]) {
  for (const [view, fill] of Object.entries(FILL)) {
    test(`${view}, ${colorScheme}: axe finds nothing, canvases have text, and nothing overflows`, async (t) => {
      const page = await open(t, `view=${view}&open=${OPENABLE}`, {
        colorScheme,
        reducedMotion: "reduce",
      });
      await fill(page);
      for (const width of widths) {
        await page.setViewportSize({ width, height: 800 });
        assert.deepEqual(await violations(page), []);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      }
      assert.equal(await page.locator(":not([aria-label]) > canvas").count(), 0);
    });
  }

  test(`the Share dialog, ${colorScheme}: axe finds nothing, and Escape closes it`, async (t) => {
    const page = await open(t, "", { colorScheme, viewport: { width: widths[0], height: 800 } });
    await button(page, "Share").press("Enter");
    await page.getByRole("dialog").getByText("Hide (0)").click();
    assert.deepEqual(await violations(page), []);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });
}
