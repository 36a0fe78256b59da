/** The notebooks of the Plane and Table views. */

import { sum } from "d3-array";
import { notebook as words } from "../text/notebook.js";
import {
  detectorStep,
  literal,
  notebookFile,
  preparingStep,
  python,
  scoring,
  step,
} from "./notebook.js";

const LISTED = 10;

/** @param {import("../views/plane/paint.js").PanelData[]} panels */
export function planeNotebook(panels) {
  const fitted = panels.flatMap(({ detector, fit }) => (fit ? { detector, fit } : []));
  if (fitted.length < panels.length) throw new Error(words.notReady);
  const [{ points, bounds, axes }] = panels;
  const data = `points = np.array(${literal(points.map(({ x, y }) => [x, y]))})
trained = np.array(${literal(points.map(({ unseen }) => Number(!unseen)))}, bool)
bounds, labels = ${literal(bounds)}, ${literal(axes.map(({ label }) => label))}
train, scorers = points[trained], {}`;
  const onThePage = fitted.map(({ detector, fit }) => [
    detector.name,
    { flagged: sum(fit.flags, Number), ranks: fit.ranks },
  ]);
  return notebookFile(
    words.titles.plane,
    step(words.points, data),
    preparingStep(fitted.map(({ fit }) => fit)),
    ...fitted.map(({ detector, fit }) =>
      detectorStep(
        detector,
        fit.options,
        "plane",
        `scorers[${literal(detector.name)}] = lambda test: ${scoring(fit, "train", "test")}`,
      ),
    ),
    step(words.onThePage, `on_the_page = ${literal(Object.fromEntries(onThePage))}`),
    step(words.planeResults, python("cells/plane-results")),
  );
}

/** @param {import("../views/table/analysis.js").Analysis} analysis @param {import("../views/table/analysis.js").Scored[]} results @param {string} numbers As CSV. */
export function tableNotebook({ table, numeric, ranking }, results, numbers) {
  const oddestLines = (/** @type {Uint32Array} */ order) =>
    Array.from(order.subarray(0, LISTED), (row) => table.lines[row]);
  const data = `columns = ${literal(numeric.map((column) => table.columns[column].name))}
lines = np.array(${literal(table.lines)})
rows = np.loadtxt("""\\
${numbers}""".splitlines(), delimiter=",", ndmin=2)`;
  const onThePage = results.map(({ detector, order }) => [detector.name, oddestLines(order)]);
  return notebookFile(
    words.titles.table,
    step(words.rows, data),
    step(
      words.missing,
      "rows = np.where(np.isnan(rows), np.nan_to_num(np.nanmedian(rows, axis=0)), rows)\nscores = {}",
    ),
    preparingStep(results.map(({ report }) => report)),
    ...results.map(({ detector, report }) =>
      detectorStep(
        detector,
        report.options,
        "table",
        `scores[${literal(detector.name)}] = ${scoring(report, "rows", "rows")}`,
      ),
    ),
    step(
      words.tableResults(oddestLines(ranking.order)),
      `on_the_page = ${literal(Object.fromEntries(onThePage))}`,
      python("cells/table-results"),
    ),
  );
}
