/** Seeded walks through whatever controls are on screen. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { LOCKABLE } from "../../www/state/names.js";
import { SETTINGS } from "../../www/state/settings.js";
import { drag, ready, settled, useBrowser } from "../support/browser.js";
import { seeded } from "../support/random.js";

const { open } = useBrowser();
const WALKS = Number(process.env.MISFIT_WALKS ?? 8);
const ACTIONS = 14;
const STARTS = [
  "view=digits&open=settings",
  "view=plane&scene=moons",
  "view=study",
  "view=table&example=1",
];
const CONTROLS =
  ":is(button, select, summary, input:not([type=file]), [role=application]):not(:disabled):visible";
/** These leave the page, load a large set, pause work or use chance. */
const AVOIDED = /Share|PNG|CSV|script|New seed|Cancel|MNIST, full|all of MNIST|Present/;

async function act(page, { pick, next }) {
  const controls = page.locator(CONTROLS);
  const found = await controls.evaluateAll((all) =>
    all.map((one, index) => ({
      index,
      kind: one.getAttribute("role") ?? one.type ?? one.localName,
      name: `${one.ariaLabel ?? ""} ${one.textContent.trim().slice(0, 60)}`,
      size: one.options?.length ?? Number(one.max),
      group: one.closest(".gallery") ? "gallery" : one.localName,
    })),
  );
  // A kind is drawn first, or the galleries' many buttons would take nearly every turn.
  const usable = found.filter(({ name }) => !AVOIDED.test(name));
  const group = pick([...new Set(usable.map((one) => one.group)), "button", "button"]);
  const chosen = pick(usable.filter((one) => one.group === group));
  if (!chosen) return "nothing";
  const { index, kind, name, size } = chosen;
  const control = controls.nth(index);
  if (kind === "application") {
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    const place = () => [x + width * (0.2 + 0.6 * next()), y + height * (0.2 + 0.6 * next())];
    await drag(page.mouse, Array.from({ length: pick([1, 4]) }, place));
  } else if (kind === "select-one")
    await control.selectOption({ index: Math.floor(next() * size) });
  else if (kind === "range")
    await control.fill(String(size === 1 ? 0.5 : Math.floor(next() * size * 0.6)));
  else if (kind === "text") {
    await control.fill(pick(["5", "0,2", "nonsense", ""]));
    await control.press("Tab");
  } else await control.click();
  return `${kind} ${name}`;
}

/** What a visitor would read and how each control stands, less timings and what follows the pointer. */
async function screenOf(page) {
  await page.mouse.move(0, 0);
  await settled(page);
  return page.locator(".view:visible").evaluate((view) => {
    const fleeting =
      ".refusal, .about p, .on-focus, .unseen, .plane + figcaption, [data-claim=faster]";
    const copy = view.cloneNode(true);
    copy.querySelectorAll(fleeting).forEach((part) => part.remove());
    const words = copy.textContent.replace(/[\d,.]+\s*m?s\b/g, "").replace(/\s+/g, " ");
    const controls = [...view.querySelectorAll("input, select, [aria-pressed]")];
    return [
      ...words.split(/(?<=\.) /),
      ...controls.map((one) => `${one.value} ${one.checked} ${one.ariaPressed}`),
    ];
  });
}

const lockedValues = (page, locks) =>
  page.locator("misfit-demo").evaluate(
    ({ store }, names) =>
      Object.values(store.state).map((view) => JSON.stringify(names.map((name) => view[name]))),
    Object.keys(SETTINGS).filter((name) =>
      SETTINGS[name].lockedBy?.some((lock) => locks.includes(lock)),
    ),
  );

/** The verdict, if it claims to be the lead's on what is now on the pad. */
const claimedVerdict = (page) =>
  page
    .locator('.view:visible .lead[aria-busy="false"]')
    .evaluateAll(([lead]) =>
      /Best pipeline/.test(lead?.textContent) ? lead.textContent.split("Judged")[0] : undefined,
    );

for (let seed = 0; seed < WALKS; seed++) {
  test(`walk ${seed}: the link gives the same screen, nothing stale stands, and locks hold`, async (t) => {
    const random = seeded(seed);
    const locks = seed % 3 ? [] : random.some(LOCKABLE, 0.4);
    const page = await open(t, `${STARTS[seed % STARTS.length]}&lock=${locks}`);
    const lockedAtFirst = await lockedValues(page, locks);
    const steps = [];
    for (let step = 0; step < ACTIONS; step++) {
      // Every other action comes while the last one is still being answered.
      if (step % 2 === 0) await settled(page);
      page.setDefaultTimeout(2000);
      steps.push(await act(page, random).catch(() => "a control that went away"));
      page.setDefaultTimeout(60_000);
    }
    const claimed = await claimedVerdict(page);
    const screen = await screenOf(page);
    t.diagnostic(steps.join("; "));
    assert.deepEqual(await lockedValues(page, locks), lockedAtFirst);
    if (claimed) assert.equal(await claimedVerdict(page), claimed);
    assert.equal(await page.locator(".outdated:visible").count(), 0);
    await page.reload();
    await ready(page);
    assert.deepEqual(await screenOf(page), screen);
  });
}
