/** Finds a lesson by the name that a link gives it. */

import { text } from "../text.js";
import { parseLesson } from "./format.js";

/** @import { Lesson } from "./format.js" */

export const OWN = "own";

/** A file's number sets its place in the menu, and the rest of its name is its id. */
const files = /** @type {Record<string, Lesson>} */ (
  import.meta.glob("./*.json", { eager: true, import: "default" })
);
export const BUILT_IN = new Map(
  Object.entries(files).map(([path, lesson]) => [path.replace(/^\.\/\d+-|\.json$/g, ""), lesson]),
);

/** @param {Element} host */
async function readInline(host) {
  // The parser may not have reached the element's children yet.
  if (document.readyState === "loading")
    await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const inline = host.querySelector('script[type="application/json"]')?.textContent;
  if (!inline) throw new Error(text.lessons.openAgain);
  return parseLesson(inline);
}

/** @param {string} address */
async function download(address) {
  // A link must not be able to make a student's browser contact another site.
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return parseLesson(await response.text());
}

/** @param {import("../state/settings.js").Settings} settings @param {Element} host */
export function findLesson({ lesson: id = "", lessonFile }, host) {
  if (id === OWN) return lessonFile ? parseLesson(lessonFile) : readInline(host);
  if (id.endsWith(".json")) return download(id);
  const lesson = BUILT_IN.get(id);
  if (!lesson) throw new Error(text.lessons.unknown);
  return lesson;
}
