/** The paper's Table 1, task by task, and the same figures as CSV. */

import { csvFormat, csvParseRows } from "d3-dsv";
import { html } from "lit";
import { badge } from "../../controls/fields.js";
import { table } from "../../controls/table.js";
import { listAsCsv } from "../../export/list.js";
import { text } from "../../text.js";
import { fixed, milliseconds, pValue, span } from "../../text/format.js";

/**
 * @import { Contest, Study } from "../../../pkg/misfit.js"
 * @import { StudyRun } from "./run.js"
 */

/** @param {number} auc @param {number[]} interval */
const aucCell = (auc, interval) =>
  html`<b>${fixed(auc, 4)}</b> <small>${span(interval, 3)}</small>`;

/** @param {StudyRun} run @param {Study} study @param {Contest} [contest] */
export function aucTable({ kind, detectors, ids }, study, contest) {
  const words = text.study;
  const test = (/** @type {number} */ index) =>
    contest
      ? [
          fixed(contest.tasks[index].z, 2),
          pValue(contest.tasks[index].p),
          pValue(contest.adjusted[index]),
        ]
      : [];
  /** @type {unknown[][]} */
  const rows = study.tasks.map((task, index) => [
    kind.words.one(task.class),
    ...task.outcomes.map(({ auc, ci95 }) => aucCell(auc, ci95)),
    ...test(index),
  ]);
  rows.push([
    words.mean,
    ...ids.map((id) => aucCell(study.detectors[id].mean, study.detectors[id].ci95)),
    ...test(0).map(() => ""),
  ]);
  return table(
    words.aucTable,
    [words.normalClass, ...detectors.map(badge), ...(contest ? words.testColumns : [])],
    rows,
    "numbers totalled",
  );
}

/** The first two detectors' p-values, before and after the correction. @param {StudyRun} run @param {Study} study */
export function testsTable({ kind }, { classes, contests: [{ tasks, adjusted }] }) {
  const rows = classes.map((label, at) => [
    kind.words.one(label),
    pValue(tasks[at].p),
    pValue(adjusted[at]),
  ]);
  return table(
    text.study.aucTable,
    [text.study.normalClass, ...text.study.testColumns.slice(1)],
    rows,
    "compact",
  );
}

/** @param {StudyRun} run @param {Study} study */
export function costTable({ ids, detectors }, study) {
  const words = text.study.costRows;
  /** @type {[string, (summary: Study["detectors"][string]) => string][]} */
  const measures = [
    [words.prepare, (summary) => milliseconds(summary.prepareMs)],
    [words.fit, (summary) => milliseconds(summary.fitMs)],
    [words.score, (summary) => milliseconds(summary.scoreMs)],
    [words.range, ({ shape }) => span(shape.range, 2)],
    [words.bulk, ({ shape }) => span(shape.bulk, 2)],
    [words.skewness, ({ shape }) => fixed(shape.skewness, 2)],
    [words.kurtosis, ({ shape }) => fixed(shape.kurtosis, 2)],
  ];
  const rows = measures.map(([name, read]) => [
    name,
    ...ids.map((id) => read(study.detectors[id])),
  ]);
  return table(text.study.costTable, [text.study.measure, ...detectors.map(badge)], rows);
}

/** One line for each task and detector, with its tests against the detectors after it. @param {StudyRun} run @param {Study} study */
export function resultsCsv({ ids, session }, study) {
  const folders = session.settings.files?.whole?.classNames;
  const lines = study.tasks.flatMap((task, index) =>
    task.outcomes.map(({ auc, ci95, shape, prepareMs, fitMs, scoreMs }, place) => {
      const tests = study.contests
        .filter((contest) => contest.detectors[0] === ids[place])
        .flatMap(({ detectors: [, other], tasks, adjusted }) => [
          [`z_vs_${other}`, tasks[index].z],
          [`p_vs_${other}`, tasks[index].p],
          [`holm_p_vs_${other}`, adjusted[index]],
        ]);
      return {
        class: task.class,
        detector: ids[place],
        auc,
        auc_low: ci95[0],
        auc_high: ci95[1],
        prepare_ms: fixed(prepareMs, 1),
        fit_ms: fixed(fitMs, 1),
        score_ms: fixed(scoreMs, 1),
        score_min: shape.range[0],
        score_max: shape.range[1],
        skewness: shape.skewness,
        excess_kurtosis: shape.kurtosis,
        ...(folders && { folder: folders[task.class] }),
        ...Object.fromEntries(tests),
      };
    }),
  );
  const plain = `${csvFormat(lines)}\n`;
  // A folder's name could run as a formula.
  return folders ? listAsCsv(csvParseRows(plain)) : new Blob([plain], { type: "text/csv" });
}
