/** The engine's reasons for a row, with the table's own names and cells. */

/**
 * @typedef {object} Reason
 * @property {string} column The column's name.
 * @property {number} index Its place in the file, from 0.
 * @property {import("../pkg/misfit.js").Cause} cause
 * @property {string} text The cell as it is written.
 * @property {number} value Its number, or NaN.
 * @property {number} strength Above 1, this alone flags the row.
 * @property {[number, number]} [usual] For a number, the range that is usual.
 * @property {{ column: string, index: number, text: string }} [group] The rows that the range is usual for.
 * @property {{ column: string, index: number }[]} given For a relation, the columns that it rests on.
 * @property {number} [count] For a category, how many rows have it.
 */

/** The reader's stand-in for an infinite cell. */
export const LARGEST = 1e100;

/**
 * @param {import("../pkg/misfit_table.js").Table} table @param {string[]} names Of all its columns.
 * @param {number[]} ranked The columns that the engine was given.
 * @param {number} row @param {import("../pkg/misfit.js").Reason[]} reasons @returns {Reason[]}
 */
export function namedReasons(table, names, ranked, row, reasons) {
  const named = (/** @type {number} */ place) => ({
    column: names[ranked[place]],
    index: ranked[place],
  });
  const cell = (/** @type {number} */ place) => ({
    ...named(place),
    text: table.cell(row, ranked[place]),
  });
  return reasons.map(({ column, group, given, ...rest }) => ({
    ...cell(column),
    ...rest,
    value: table.value(row, ranked[column]),
    group: group === undefined ? undefined : cell(group),
    given: given.map(named),
  }));
}

/** @type {Intl.NumberFormat | undefined} Made when first needed, since that loads the locale's data. */
let grouped;
/** @type {Intl.ListFormat | undefined} */
let and;

/** @param {number} value */
export const spellNumber = (value) =>
  value && (Math.abs(value) >= 1e15 || Math.abs(value) < 1e-6)
    ? String(Number(value.toPrecision(4)))
    : (grouped ??= new Intl.NumberFormat("en", { maximumSignificantDigits: 15 })).format(value);

/** @param {string} text */
const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** A word such as Catering speaks for itself, and "yes" or "2" does not. @param {NonNullable<Reason["group"]>} group */
const among = ({ column, text }) =>
  /^\p{L}.{3}/u.test(text) && !/^(true|false)$/i.test(text)
    ? `for ${shortened(text)}`
    : `where ${shortened(column)} is ${shortened(text)}`;

/** A reason in English: the cell, and then what is usual. @param {Reason} reason */
export function wordReason({ column, cause, text, value, usual, group, given, count }) {
  const name = shortened(column);
  if (!usual) {
    const rows = count === 1 ? "no other row has it" : `${spellNumber(count ?? 0)} rows have it`;
    return { cell: `${name} “${shortened(text)}”`, usual: rows };
  }
  const conditions = [
    group && among(group),
    given.length > 0 &&
      `given ${(and ??= new Intl.ListFormat("en-GB")).format(given.map((other) => shortened(other.column)))}`,
    cause === "combination" && "in rows otherwise like this one",
  ].filter(Boolean);
  const range = [...new Set(usual.map(spellNumber))].join(" to ");
  const number = Math.abs(value) < LARGEST ? spellNumber(value) : shortened(text);
  return {
    // Two numbers in a row would read as one, or as a subtraction.
    cell: /\d$/.test(name) ? `${name} is ${number}` : `${name} ${number}`,
    usual: `${conditions.join(", ")} it is usually ${range}`.trim(),
  };
}

/** @param {{ cell: string, usual: string }} words */
export const asSentence = ({ cell, usual }) => `${cell}; ${usual}`;
