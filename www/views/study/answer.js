/** The study's answer, in a sentence and one chart. */

import { min, sort } from "d3-array";
import { chart } from "../../plots/chart.js";
import { lines, symbols } from "../../plots/marks.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed } from "../../text/format.js";
import { colourOf } from "../../theme.js";

/**
 * @import { Study, Task } from "../../../pkg/misfit.js"
 * @import { Detector } from "../../detectors.js"
 * @import { StudyRun } from "./run.js"
 */

const SHAPES = /** @type {const} */ (["circle", "triangle", "diamond", "square"]);
/** The share of a class's row that its detectors' marks spread over. */
const SPREAD = 0.6;

const aucChart = chart(
  (
    /** @type {{ tasks: Task[], detectors: Detector[], classes: number[], nameOf(label: number): string }} */ {
      tasks,
      detectors,
      classes,
      nameOf,
    },
    palette,
  ) => {
    const lowest = min(tasks.flatMap(({ outcomes }) => outcomes.map(({ ci95 }) => ci95[0]))) ?? 0.5;
    const marks = detectors.flatMap((detector, index) => {
      const colour = colourOf(palette, detector);
      const shift = SPREAD * ((index + 0.5) / detectors.length - 0.5);
      const results = tasks.map((task) => ({
        ...task.outcomes[index],
        row: classes.indexOf(task.class) + shift,
      }));
      return [
        lines(
          results.map(({ ci95, row }) => ci95.map((end) => [end, row])),
          { stroke: colour, width: 2, alpha: 0.55 },
        ),
        symbols(
          SHAPES[index % SHAPES.length],
          results.map(({ auc, row }) => [auc, row]),
          4.5,
          { fill: colour, name: detector.name },
        ),
      ];
    });
    const longestName = Math.max(...classes.map((label) => nameOf(label).length));
    return {
      across: { domain: [Math.min(0.5, lowest), 1], label: text.study.aucAxis },
      up: {
        domain: [classes.length - 0.5, -0.5],
        label: text.study.normalClass,
        ticks: [...classes.keys()],
        format: (row) => nameOf(classes[row]),
      },
      margin: { left: 30 + 7 * longestName },
      marks,
    };
  },
);

/** @param {StudyRun} run @param {Study} study */
export function answerSentence({ detectors }, study) {
  const [first, second] = sort(
    detectors.map(({ id, name }) => ({ id, name, mean: study.detectors[id].mean })),
    ({ mean }) => -mean,
  );
  const contest = study.contests.find((one) =>
    [first, second].every((side) => one.detectors.includes(side?.id)),
  );
  if (!contest) return text.study.answerAlone(first);
  const wins = [first, second].map(({ id }) => contest.wins[contest.detectors.indexOf(id)]);
  return text.study.answer(first, second, wins, study.classes.length);
}

/** It fills in as the tasks end. @param {StudyRun} run */
export function renderAucChart({ tasks, detectors, images, kind }) {
  const nameOf = kind.words.one;
  const said = tasks.map(
    (task) => `${nameOf(task.class)}: ${task.outcomes.map(({ auc }) => fixed(auc, 3)).join(", ")}`,
  );
  const words = text.study;
  const label = words.chartLabel(
    detectors.map(({ name }) => name),
    said,
  );
  return figure(
    aucChart,
    { tasks, detectors, classes: images.classes, nameOf },
    { name: words.chart, label, caption: words.chartCaption, shape: "answer" },
  );
}
