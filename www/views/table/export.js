/** The table with its results, and a script that repeats the textbook detectors. */

import { tableScript } from "../../export/script.js";
import { askTable, explainRows } from "./analysis.js";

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

/** @param {Analysis} analysis @param {Comparison} comparison */
export async function scoringScript({ table, numeric }, { results }) {
  const resolved = results.map(({ detector, report: { options, setAside } }) => [
    detector.id,
    { ...options, setAside: setAside && [...setAside] },
  ]);
  const numbers = await askTable(table, "numbersAsText", { numeric });
  const columns = numeric.map((column) => table.columns[column].name);
  return {
    blob: tableScript({ columns, detectors: Object.fromEntries(resolved) }, new Blob([numbers])),
    name: "misfit_table.py",
  };
}
