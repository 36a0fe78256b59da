import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "misfit";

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
