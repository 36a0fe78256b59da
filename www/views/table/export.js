/** The table with its scores, and a script that repeats them. */

import { LANES, run } from "../../engine/engine.js";
import { tableScript } from "../../export/script.js";

/** @import { Analysis } from "./analysis.js" */

/** @param {Analysis} analysis */
export async function scoredRows({ table, consensus, results }) {
  /** @type {[string, ArrayLike<any>][]} */
  const added = [
    ["consensus_score", consensus.scores],
    ["consensus_votes", consensus.votes],
    ["consensus_flag", consensus.flags],
  ];
  for (const { detector, raw, flags } of results)
    added.push([`${detector.id}_score`, raw], [`${detector.id}_flag`, flags]);
  const bytes = await run(
    LANES.quick,
    "exportTable",
    { table: table.slot, added },
    { needs: table.needs },
  );
  return {
    blob: new Blob([bytes], { type: "text/csv" }),
    name: `${table.name.replace(/\.\w+$/, "")}-scored.csv`,
  };
}

/** @param {Analysis} analysis */
export async function scoringScript({ table, used, results }) {
  const resolved = results.map(({ detector, report: { options, setAside } }) => [
    detector.id,
    { ...options, setAside: setAside && [...setAside] },
  ]);
  const numbers = await run(
    LANES.quick,
    "numbersAsText",
    { table: table.slot, used },
    { needs: table.needs },
  );
  const columns = used.map((column) => table.columns[column].name);
  return {
    blob: tableScript({ columns, detectors: Object.fromEntries(resolved) }, new Blob([numbers])),
    name: "misfit_table.py",
  };
}
