/** Reads a pile of hand-ins, and notes what a marker should look at twice. */

import { group } from "d3-array";
import { MAX_HAND_IN_BYTES, editionOf, readHandIn } from "../lessons/hand-in.js";
import { questionsIn } from "../lessons/judge.js";
import { parseLesson } from "../lessons/format.js";
import { hasKey } from "../lessons/key.js";
import { withZipsOpened } from "../pictures/zips.js";
import { hashOf, tidyId } from "../state/step.js";
import { course } from "../text/course.js";
import { marking as words } from "../text/marking.js";

/**
 * @import { Lesson } from "../state/step.js"
 * @typedef {import("../lessons/hand-in.js").HandIn & { path: string, id: number }} Paper `id` is the same for the same content.
 * @typedef {{ lab?: Lesson, papers: Paper[], damaged: { path: string, reason: string }[] }} Pile
 */

const MOST_FILES = 5000;
/** Shorter answers can be the same by chance. */
const TELLING_LENGTH = 30;

/** A course platform wraps pasted text in a page, and Notepad may save UTF-16. @param {string} path @param {Blob} blob */
async function textOf(path, blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const content = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  return /\.html?$/i.test(path)
    ? (new DOMParser().parseFromString(content, "text/html").body.textContent ?? "")
    : content;
}

/** @param {string} content */
const looksLikeALesson = (content) => /"steps"\s*:\s*\[/.test(content);

/** Adds hand-ins, zips of them, and the lab's key. @param {Pile} pile @param {File[]} files @returns {Promise<Pile>} */
export async function addToPile(pile, files) {
  /** @type {Pile} */
  const next = { lab: pile.lab, papers: [...pile.papers], damaged: [] };
  const sources = await withZipsOpened(files, next.damaged);
  if (sources.length + pile.papers.length > MOST_FILES) throw new Error(words.tooMany(MOST_FILES));
  for (const { path, size, blob } of sources) {
    try {
      if (size > MAX_HAND_IN_BYTES) throw new Error(course.handIn.faults.tooLarge);
      const content = await textOf(path, await blob());
      if (looksLikeALesson(content)) next.lab = checkedKey(parseLesson(content));
      else next.papers.push(paperOf(path, content));
    } catch (error) {
      next.damaged.push({ path, reason: /** @type {Error} */ (error).message });
    }
  }
  const paths = new Set(sources.map(({ path }) => path));
  next.damaged.unshift(...pile.damaged.filter(({ path }) => !paths.has(path)));
  // A file that is dropped twice is still one hand-in.
  next.papers = [
    ...new Map(next.papers.map((paper) => [`${paper.id} ${paper.path}`, paper])).values(),
  ];
  return next;
}

/** @param {string} path @param {string} content @returns {Paper} */
function paperOf(path, content) {
  const handIn = readHandIn(content);
  return { ...handIn, path, id: hashOf(JSON.stringify([handIn.student, handIn.answers])) };
}

/** @param {Lesson} lesson */
function checkedKey(lesson) {
  if (!lesson.lab) throw new Error(words.notALab);
  const needsKey = questionsIn(lesson).some(({ ask }) => ["choice", "number"].includes(ask.kind));
  if (needsKey && !hasKey(lesson)) throw new Error(words.noKey);
  return lesson;
}

/** For each paper, what is unusual about it. @param {Lesson} lab @param {Paper[]} papers */
export function notesOn(lab, papers) {
  const edition = editionOf(lab);
  const notes = new Map(
    papers.map((paper) => [paper, paper.edition === edition ? [] : [words.otherEdition]]),
  );
  for (const same of group(papers, ({ student }) => tidyId(student)).values())
    if (same.length > 1)
      same.forEach((paper) => notes.get(paper)?.push(words.repeatedId(same.length)));
  for (const { ask, step } of questionsIn(lab)) {
    const telling = (/** @type {Paper} */ { answers }) => {
      const { value = "", work = "" } = answers[step] ?? {};
      const fields = new URLSearchParams(work);
      if (ask.kind === "goal") return fields.get("drawing") || fields.get("points") || "";
      return ask.kind === "text" && value.length >= TELLING_LENGTH ? tidyId(value) : "";
    };
    for (const [content, same] of group(papers, telling)) {
      const students = [...new Map(same.map(({ student }) => [tidyId(student), student])).values()];
      if (!content || students.length < 2) continue;
      for (const paper of same)
        notes.get(paper)?.push(
          words.identical(
            step,
            students.filter((other) => tidyId(other) !== tidyId(paper.student)),
          ),
        );
    }
  }
  return notes;
}
