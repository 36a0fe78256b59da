/** The table with its results, and a notebook that repeats the textbook detectors. */

import { notebookOffer } from "../../export/takeaway.js";
import { askTable, explainRows, scoreWith } from "./analysis.js";

/** @import { Analysis, Comparison, Verdicts } from "./analysis.js" */

const TYPES = {
  csv: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** @param {keyof typeof TYPES} format @param {Analysis} analysis @param {Verdicts} verdicts @param {Comparison} [comparison] */
export async function scoredRows(format, analysis, { scores, flags, order, places }, comparison) {
  const { table, numeric, categories } = analysis;
  const { consensus, results = [] } = comparison ?? {};
  /** @type {[string, ArrayLike<number>][]} */
  const more = consensus
    ? [
        ["consensus_score", consensus.scores],
        ["consensus_votes", consensus.votes],
        ["consensus_flag", consensus.flags],
      ]
    : [];
  for (const result of results)
    more.push(
      [`${result.detector.id}_score`, result.scores],
      [`${result.detector.id}_flag`, result.flags],
    );
  const explained = await explainRows(
    analysis,
    places.map((place) => order[place]),
  );
  const { bytes, guarded } = await askTable(table, "exportTable", {
    format,
    numeric,
    categories,
    order,
    scores,
    flags,
    explained,
    more,
  });
  const name = `${table.name.replace(/(-scored)?\.\w+$/, "")}-scored.${format}`;
  return { blob: new Blob([bytes], { type: TYPES[format] }), name, guarded };
}

/** It has the textbook detectors, whether or not they have been compared on the page. @param {Analysis} analysis @param {import("../../../pkg/misfit.js").Options[]} detectors */
export const notebookOf = (analysis, detectors) =>
  notebookOffer("table", async ({ tableNotebook }) => {
    const results = [];
    for (const options of detectors) results.push(await scoreWith(analysis, options));
    const numbers = await askTable(analysis.table, "numbersAsText", { numeric: analysis.numeric });
    return tableNotebook(analysis, results, new TextDecoder().decode(numbers));
  });
