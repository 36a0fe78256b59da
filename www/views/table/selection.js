/** What each column is taken for: the reader's guess, unless a setting overrules it. */

/**
 * @import { Settings } from "../../state/settings.js"
 * @import { TableFile } from "./source.js"
 * @typedef {{ table: TableFile, numeric: number[], categories: number[], label?: number, time?: number }} Selection
 */

/** What a column is used as, if it is used. @param {TableFile} table @param {Settings} settings @param {number} index */
export function kindOf({ columns, categories }, { kinds }, index) {
  const { kind, numbers } = columns[index];
  const chosen = kinds.find(({ at }) => at === index)?.id;
  if (chosen && (chosen !== "number" || numbers > 0)) return chosen;
  if (kind === "date") return "date";
  return kind === "text" || numbers === 0 || categories.includes(index) ? "category" : "number";
}

/** The label column keeps its tick, and so is in use again once it is no longer the label. @param {TableFile} table @param {Settings} settings */
export const tickedColumns = (table, settings) =>
  (settings.columns ?? [...table.numeric, ...table.categories])
    .filter((index) => index < table.columns.length)
    .sort((a, b) => a - b);

/** @param {TableFile} table @param {Settings} settings @returns {Selection} */
export function selectionOf(table, settings) {
  const wanted = settings.label ?? table.label;
  const label = typeof wanted === "number" && wanted < table.columns.length ? wanted : undefined;
  const used = tickedColumns(table, settings).filter((index) => index !== label);
  const is = (/** @type {string} */ kind) => (/** @type {number} */ index) =>
    kindOf(table, settings, index) === kind;
  const dates = [...settings.kinds.map(({ at }) => at).reverse(), ...table.columns.keys()];
  return {
    table,
    // Dates that are written as numbers can be ticked, and then count as such.
    numeric: used.filter((index) => !is("category")(index) && table.columns[index].numbers > 0),
    categories: used.filter(is("category")),
    label,
    time: dates.filter((index) => index < table.columns.length).find(is("date")),
  };
}
