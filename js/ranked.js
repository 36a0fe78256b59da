/** A table whose rows are ranked, as a JavaScript object. */

import { Ranked } from "../pkg/misfit.js";
import { invalid, withRows } from "./arguments.js";
import { Handle } from "./handle.js";
import { asSentence, namedReasons, wordReason } from "./reasons.js";

/**
 * @import { Column, Table } from "../pkg/misfit_table.js"
 * @typedef {{ table: Table, ranked: Ranked, free(): void }} Parts
 */

/** @extends {Handle<Parts>} */
export class RankedTable extends Handle {
  #names;
  #used;

  /** @param {Table} table @param {Column[]} columns @param {number[]} numeric @param {number[]} categories */
  constructor(table, columns, numeric, categories) {
    const used = [...numeric, ...categories];
    const data = table.numbers(Uint32Array.from(numeric), Uint32Array.from(categories));
    const codes = Uint32Array.from(categories, (_, place) => numeric.length + place);
    const ranked = withRows({ data, columns: used.length }, 1, (rows) => new Ranked(rows, codes));
    super({ table, ranked, free: () => [table, ranked].forEach((handle) => handle.free()) });
    this.#names = columns.map(({ name }) => name);
    this.#used = used;
    /** One for each row, in the file's order. Higher is odder. */
    this.scores = ranked.scores();
    /** 1 for each row that stands out. */
    this.flags = ranked.flags();
    /** Each row's line in the file, from 1. */
    this.lines = table.lines();
    /** The columns that were used as numbers. */
    this.names = numeric.map((index) => this.#names[index]);
    /** Those that were used as categories. */
    this.categories = categories.map((index) => this.#names[index]);
    /** What the reader set aside or guessed, as codes with details. */
    this.noteCodes = table
      .notes()
      .filter(
        (note) =>
          note.code !== "leftOut" ||
          !used.some((index) => this.#names[index] === note.details.column),
      );
    /** The same in English. */
    this.notes = this.noteCodes.map(({ message }) => message);
  }

  /** Up to three cells, most to blame first. @param {number} row From 0. */
  reasons(row) {
    const { table, ranked } = this.inner;
    if (!Number.isInteger(row) || row < 0 || row >= this.scores.length)
      throw invalid("row", `a whole number from 0 to ${this.scores.length - 1}`, row);
    return namedReasons(table, this.#names, this.#used, row, ranked.reasons(row)).map((reason) => ({
      ...reason,
      message: asSentence(wordReason(reason)),
    }));
  }
}
