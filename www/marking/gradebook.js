/** Each hand-in's marks: recomputed where a detector can say, and given by eye elsewhere. */

import { sum } from "d3-array";
import { judge, marksFor, questionsIn } from "../lessons/judge.js";
import { nextTask } from "../part.js";
import { marking as words } from "../text/marking.js";

/**
 * @import { Judgement } from "../lessons/judge.js"
 * @import { Lesson } from "../state/step.js"
 * @import { Paper } from "./pile.js"
 * @typedef {Map<Paper, Record<number, (Judgement & { error?: unknown }) | undefined>>} Judgements
 * @typedef {Record<string, number | undefined>} ByEye By `placeOf`.
 */

/** Enough to keep every worker busy. */
const AT_ONCE = 8;

/** @param {Lesson} lab */
export const markedIn = (lab) => questionsIn(lab).filter(({ ask }) => marksFor(ask) > 0);

/** @param {Paper} paper @param {number} step */
export const placeOf = ({ id }, step) => `${id}/${step}`;

/** It goes question by question, since students then often share a model. @param {Lesson} lab @param {Paper[]} papers @param {string} owner @param {import("../work.js").Context} context */
export async function judgeAll(lab, papers, owner, { signal, onProgress }) {
  /** @type {Judgements} */
  const judgements = new Map(papers.map((paper) => [paper, {}]));
  const tasks = markedIn(lab)
    .filter(({ ask }) => ask.kind !== "text")
    .flatMap(({ step }) => papers.map((paper) => ({ step, paper })));
  const queue = tasks.entries();
  const goOn = async () => {
    for (const [done, { step, paper }] of queue) {
      const answer = paper.answers[step] ?? {};
      // One student's impossible setting must not stop the rest, but a failed download must.
      const judgement = await judge({ lesson: lab, step, student: paper.student }, answer, {
        owner,
        signal,
      }).catch((error) => {
        if (!answer.work || typeof error.code !== "string" || error.code === "workerLost")
          throw error;
        return { isRight: false, error };
      });
      Object.assign(judgements.get(paper) ?? {}, { [step]: judgement });
      if (done % 50) continue;
      onProgress(done / tasks.length);
      await nextTask();
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, goOn));
  return judgements;
}

/** Absent while it waits to be marked by eye. @param {{ judgements: Judgements, byEye: ByEye }} marks @param {Paper} paper @param {ReturnType<typeof markedIn>[0]} question */
export function markOf({ judgements, byEye }, paper, { ask, step }) {
  const given = byEye[placeOf(paper, step)];
  if (given !== undefined) return given;
  if (ask.kind === "text") return paper.answers[step]?.value?.trim() ? undefined : 0;
  return judgements.get(paper)?.[step]?.isRight ? marksFor(ask) : 0;
}

/** The headings, then a row for each hand-in. @param {Lesson} lab @param {Parameters<typeof markOf>[0]} marks @param {Map<Paper, string[]>} notes */
export function gradebook(lab, marks, notes) {
  const questions = markedIn(lab);
  const outOf = sum(questions, ({ ask }) => marksFor(ask));
  const row = (/** @type {[Paper, string[]]} */ [paper, noted]) => {
    const each = questions.map((question) => markOf(marks, paper, question));
    const waiting = each.filter((mark) => mark === undefined).length;
    return [
      paper.student,
      Number(sum(each).toFixed(3)),
      outOf,
      waiting,
      ...each,
      noted.join(" "),
      paper.path,
    ];
  };
  return [words.columns(questions.map(({ step }) => step)), ...[...notes].map(row)];
}
