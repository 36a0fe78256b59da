/** Finds a lesson by the name that a link gives it. */

import readyLab from "../../labs/detectors.json?student";
import { MAX_LESSON_BYTES } from "../state/step.js";
import { course } from "../text/course.js";
import { parseLesson } from "./format.js";
import { keepingKeyAside } from "./key.js";

/** @import { Lesson } from "../state/step.js" */

export const OWN = "own";

const files = /** @type {Record<string, Lesson>} */ (
  import.meta.glob("./path/*.json", { eager: true, import: "default" })
);
/** A file's number sets its place, and the rest of its name is its id. */
export const PATH = new Map(
  Object.entries(files).map(([path, lesson]) => [path.replace(/^.*\/\d+-|\.json$/g, ""), lesson]),
);
export const BUILT_IN = new Map([...PATH, ["lab", readyLab]]);

/** @param {Element} host */
async function readInline(host) {
  // The parser may not have reached the element's children yet.
  if (document.readyState === "loading")
    await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const inline = host.querySelector('script[type="application/json"]')?.textContent;
  if (!inline) throw new Error(course.faults.openAgain);
  return inline;
}

/** @param {string} address */
async function download(address) {
  // A link must not be able to make a student's browser contact another site.
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  for (let size = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    if ((size += piece.value.length) <= MAX_LESSON_BYTES) continue;
    reader.cancel();
    throw new Error(course.faults.tooLarge);
  }
  return new Blob(pieces).text();
}

/** @param {import("../state/settings.js").Settings} settings @param {Element} host */
export function findLesson({ lesson: id = "", lessonFile }, host) {
  // A package marks itself, and so needs its key.
  const open = (/** @type {string} */ json) =>
    host.hasAttribute("scorm") ? parseLesson(json) : keepingKeyAside(parseLesson(json));
  if (id === OWN) return lessonFile ? open(lessonFile) : readInline(host).then(open);
  if (id.endsWith(".json")) return download(id).then(open);
  const lesson = BUILT_IN.get(id);
  if (!lesson) throw new Error(course.faults.unknown);
  return lesson;
}
