import assert from "node:assert/strict";
import { test } from "node:test";
import { readFileSync } from "node:fs";
import { fit, rankTable, readTable } from "misfit";
import { claims } from "../support/data.js";

test("each note comes as a code with details, beside its English", async () => {
  for (const [file, code, details] of [
    ["Title\n\na,b\n1,2\n5,3\n", "skippedLines", { lines: [1], more: 0 }],
    ["a,b\n1,2\n9,8,7\n2,1\n4,2\n5,5\n6,9\n", "longLines", { lines: [3], more: 0 }],
    ["1,5\n2,7\n4,9\n", "noHeader", {}],
    ["id,a\n7,1\n9,5\n", "leftOut", { column: "id", kind: "identifier" }],
    ["a,b\n1,2\n5,NA\n3,4\n", "missingNumbers", { column: "b", count: 1, example: undefined }],
    [
      "a,b\n1,2\n5,3\n3,4\n7,oops\n2,8\n",
      "missingNumbers",
      { column: "b", count: 1, example: { value: "oops", line: 5 } },
    ],
    ["a;b\n1,234;1\n2,500;5\n", "guessedDecimal", { column: "a", value: "1,234", number: 1.234 }],
  ]) {
    const { notes, noteCodes } = await readTable(file);
    assert.deepEqual(noteCodes[0], { code, details, message: notes[0] });
    assert.equal(noteCodes.length, notes.length);
  }
});

test("each refusal is an Error with a code and details", async () => {
  const leftOut = {
    code: "leftOut",
    details: { column: "a", kind: "text" },
    message: 'Left out "a": text.',
  };
  for (const [file, code, details, message] of [
    ["PK\x03\x04", "workbook", {}, /is a workbook/],
    ["a\0b", "binary", {}, /not a text file/],
    ["a,b\n", "empty", {}, /no rows of data/],
    ["1,".repeat(1001), "tooLarge", { limit: 1000, unit: "columns" }, /is 1,000 columns$/],
    ['a,b\n1,2\n3,"4\nand so on\n', "openQuote", { line: 3 }, /on line 3 is never closed/],
    ["a\tb\nx\t1,234\n", "ambiguous", { column: "b", value: "1,234", line: 2 }, /is ambiguous/],
    ["a\nx\ny\n", "noNumbers", { noteCodes: [leftOut] }, /no column holds numbers/],
  ]) {
    await assert.rejects(readTable(file), { name: "Error", code, details, message });
  }
});

/** The flagged lines, oddest first, each with its first reason. */
async function findings(file, options) {
  const ranked = await rankTable(file, options);
  const rows = [...ranked.flags.keys()].filter((row) => ranked.flags[row]);
  rows.sort((a, b) => ranked.scores[b] - ranked.scores[a]);
  const found = rows.map((row) => [ranked.lines[row], ranked.reasons(row)[0].message]);
  ranked.free();
  return found;
}

test("rankTable needs no init, flags nothing in a clean table, and words each kind of fault", async () => {
  assert.deepEqual(await findings(claims()), []);
  const faults = { 6: { Amount: 1480 }, 50: { Kind: "Travle" }, 99: { Nights: "-inf" } };
  assert.deepEqual(await findings(claims(faults)), [
    [99, "Nights -inf; it is usually 0 to 4"],
    [6, "Amount 1,480; for Catering it is usually 20 to 40"],
    [50, "Kind “Travle”; no other row has it"],
  ]);
});

test("a column's name that ends in a digit is kept apart from its cell", async () => {
  const file = claims({ 99: { Nights: -40 } }).replace("Nights", "Stay 1");
  assert.deepEqual(await findings(file), [[99, "Stay 1 is -40; it is usually 0 to 4"]]);
});

test("the example's five planted faults are its five flags, each with the planted cell", async () => {
  const found = await findings(
    readFileSync(new URL("../../www/data/greenhouse.csv", import.meta.url)),
  );
  assert.deepEqual(
    Object.fromEntries(found.map(([line, reason]) => [line, reason.split(" ")[0]])),
    {
      40: "Temperature",
      74: "Light",
      111: "Humidity",
      165: "CO2",
      207: "Soil",
    },
  );
});

test("a reason has the column's name and place, and rankTable's guesses can be overruled", async () => {
  const file = claims({ 6: { Amount: 1480 } });
  const ranked = await rankTable(file);
  const [{ column, index, cause, value, group }] = ranked.reasons(4);
  assert.deepEqual(
    [column, index, cause, value, group],
    ["Amount", 3, "value", 1480, { column: "Kind", index: 2, text: "Catering" }],
  );
  assert.deepEqual(
    [ranked.names, ranked.categories],
    [
      ["Amount", "Nights"],
      ["Kind", "Approved"],
    ],
  );
  assert.deepEqual(ranked.notes, ['Left out "Claim No": identifier.', 'Left out "Date": date.']);
  assert.throws(() => ranked.reasons(400), /from 0 to 399, but is 400/);
  ranked.free();
  assert.throws(() => ranked.reasons(4), /freed/);
  assert.deepEqual(await findings(file, { leaveOut: [6] }), []);
  assert.deepEqual(await findings(file, { categories: [] }), []);
  await assert.rejects(rankTable(file, { header: -1 }), /header must be a line/);
  await assert.rejects(rankTable("a,b\n1,2\n"), { code: "oneRow" });
  await assert.rejects(rankTable("a,b\nx,y\nz,w\n"), { code: "onlyText" });
});

test("an infinite cell is the oddest for every detector, and is not filled in", async () => {
  const { rows } = await readTable(claims({ 9: { Amount: "Inf" }, 12: { Amount: 1e12 } }));
  for (const detector of [undefined, "knn", "mahalanobis", "iqr"]) {
    const { scores } = fit(rows, { detector, missing: "median" });
    assert.equal(scores.indexOf(Math.max(...scores)), 7, detector);
  }
});

test("a workbook is ranked by the sheet's own line numbers", async () => {
  const file = readFileSync(new URL("../fixtures/parcels.xls", import.meta.url));
  assert.match(String(await findings(file)), /^14,Weight 91.5; it is usually 1.1\d to 1.5$/);
  assert.deepEqual((await readTable(file, { sheet: "Rates" })).names, ["Rate"]);
});
