/** Everyone's answers to one question, each with a mark that the marker can change. */

import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import { inputOf } from "../controls/fields.js";
import { changeIn, marksFor, numbersIn } from "../lessons/judge.js";
import { markdown, phrase } from "../lessons/markdown.js";
import { STEPS } from "../state/codecs.js";
import { text } from "../text.js";
import { course } from "../text/course.js";
import { marking as words } from "../text/marking.js";
import { markOf, placeOf } from "./gradebook.js";

/**
 * @import { Lesson } from "../state/step.js"
 * @import { Paper } from "./pile.js"
 * @typedef {ReturnType<typeof import("./gradebook.js").markedIn>[0]} Question
 */

/** @param {Lesson} lab @param {Paper} paper @param {number} step */
function renderWork(lab, { student, answers }, step) {
  const { drawing, points, thresholds, ...knobs } = changeIn(
    { lesson: lab, step, student },
    answers[step]?.work,
  );
  const runs = drawing ?? points?.map(([x, y]) => [[x, STEPS - y]]);
  const set = [
    ...Object.entries(knobs),
    ...(thresholds ?? []).map(({ at }) => [text.how.threshold, at]),
  ];
  return html`${
      runs?.length
        ? html`<svg
            role="img"
            aria-label=${words.drawingOf(student)}
            viewBox="0 0 ${STEPS} ${STEPS}"
            stroke-width=${STEPS / (drawing ? 17 : 40)}
          >
            ${svg`<path d=${runs.map((run) => `M${run.join("L")}h1`).join("")} />`}
          </svg>`
        : nothing
    }<span>${set.map((pair) => pair.join(" ")).join(", ")}</span>`;
}

/** @param {Lesson} lab @param {Paper} paper @param {Question} question @param {NonNullable<ReturnType<import("./gradebook.js").Judgements["get"]>>[0]} judgement */
function renderAnswer(
  lab,
  paper,
  { ask, step },
  { unmet = [], expected, error, isRight } = { isRight: false },
) {
  const { value = "" } = paper.answers[step] ?? {};
  if (ask.goal) {
    const verdict =
      error instanceof Error
        ? text.engine.error(error)
        : isRight
          ? course.ask.met
          : unmet.map(course.ask.unmet).join(" ");
    return html`${renderWork(lab, paper, step)}<small>${verdict}</small>`;
  }
  if (!value.trim()) return html`<small>${words.blank}</small>`;
  if (ask.options) return html`<span>${phrase(ask.options[Number(value)]?.text ?? "")}</span>`;
  return html`<span class="written">${value}</span
    >${expected === undefined ? nothing : html`<small>${words.expected(expected)}</small>`}`;
}

/** @param {Lesson} lab @param {Question} question @param {Paper[]} papers @param {Parameters<typeof markOf>[0]} marks @param {(place: string, mark?: number) => void} onMark */
export function renderAnswers(lab, question, papers, marks, onMark) {
  const { ask, step } = question;
  const most = marksFor(ask);
  const card = (/** @type {Paper} */ paper) => {
    const change = (/** @type {Event} */ event) => {
      const box = inputOf(event);
      const [mark] = numbersIn(box.value);
      const isValid = !box.value.trim() || (mark >= 0 && mark <= most);
      box.setCustomValidity(isValid ? "" : words.range(most));
      if (box.reportValidity()) onMark(placeOf(paper, step), mark);
    };
    return html`<li class="card stack tight">
      <label class="row spread">
        <b>${paper.student}</b>
        <span
          ><input
            class="number"
            inputmode="decimal"
            aria-label=${words.markFor(paper.student)}
            .value=${live(String(markOf(marks, paper, question) ?? ""))}
            @change=${change}
          />
          / ${most}</span
        >
      </label>
      ${renderAnswer(lab, paper, question, marks.judgements.get(paper)?.[step])}
    </li>`;
  };
  return html`<div class="prompt">${markdown(ask.prompt)}</div>
    ${ask.why ? html`<small>${words.fromKey} ${phrase(ask.why)}</small>` : nothing}
    <ul class="papers">
      ${papers.map(card)}
    </ul>`;
}
