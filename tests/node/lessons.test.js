import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { parseLesson } from "../../www/lessons/format.js";
import { readHandIn } from "../../www/lessons/hand-in.js";
import { withoutKey } from "../../www/lessons/key.js";
import { current } from "../../www/state/change.js";
import { stateAt } from "../../www/state/lesson.js";
import { fixture } from "../support/data.js";
import { LAB, PATH } from "../support/lessons.js";

const parse = (lesson) => parseLesson(JSON.stringify(lesson));
const withStep = (step) => ({ title: "T", steps: [{ text: "Fine." }, step, { text: "Fine." }] });
const asking = (ask, set) => withStep({ text: "", set, ask: { prompt: "?", ...ask } });

test("what ships, and every released sample, is a valid lesson", () => {
  for (const lesson of [...PATH.values(), LAB, withoutKey(LAB)])
    assert.deepEqual(parse(lesson), lesson);
  for (const lesson of fixture("lessons.json"))
    assert.equal(parse(lesson).steps.length, lesson.steps.length);
  assert.equal(readHandIn(JSON.stringify(fixture("hand-in.json"))).answers[2].value, "32");
});

test("a hand-in that cannot be read is refused for its real cause", () => {
  const whole = JSON.stringify(fixture("hand-in.json"));
  assert.throws(() => readHandIn(`${whole}\n${whole}`), /several hand-ins/);
  assert.throws(() => readHandIn(whole.replace(/"([^"]*)"/g, "“$1”")), /word processor/);
});

test("a faulty lesson is refused by step and field", () => {
  const options = [{ text: "a" }, { text: "b" }];
  for (const [lesson, message] of [
    [[], "it must be an object"],
    [{ title: "T" }, "its “steps” is missing"],
    [{ title: "T", steps: [] }, "its “steps” needs at least 1"],
    [{ ...withStep({ text: "" }), version: 3 }, "its “version” must be 2"],
    [withStep("Hello"), "step 2 must be an object"],
    [withStep({ txt: "Hello" }), "in step 2, “text” is missing"],
    [withStep({ text: "", aks: {} }), "in step 2, “aks” is not a known field"],
    [withStep({ text: "", set: { nu: 1 } }), "in step 2, “set” must be text"],
    [
      withStep({ text: "", set: "nu=5" }),
      "in step 2, “set” is wrong. “5” is not a valid value for nu",
    ],
    [
      withStep({ text: "", show: ["plane"] }),
      "in step 2, “show” has “plane”, which is not among pad",
    ],
    [withStep({ text: "", show: ["loss"] }), "in step 2, “show” has “loss”, which needs “how”"],
    [
      withStep({ text: "", set: "detectors=knn", knobs: ["gamma"] }),
      "in step 2, “knobs” has “gamma”, which none",
    ],
    [withStep({ text: "", knobs: ["gama"] }), "in step 2, “knobs” has “gama”"],
    [withStep({ text: "", points: [[0, 9]] }), "in step 2, “points 1 2” must be at most 5"],
    [asking({ kind: "quiz" }), "in step 2, “ask kind” must be prediction or"],
    [asking({ kind: "choice" }), "in step 2, “ask options” is missing"],
    [asking({ kind: "choice", options }), "in step 2, “ask options” has none that is marked right"],
    [asking({ kind: "number" }), "in step 2, “ask answer” is missing"],
    [
      asking({ kind: "goal", goal: [{ detector: "svm", is: "odd" }] }),
      "in step 2, “ask goal” has “svm”",
    ],
    [
      asking({ kind: "goal", goal: [{ detector: "lof", is: "odd" }] }, "view=plane"),
      "in step 2, “ask goal” needs “is” on",
    ],
    [withStep({ text: "é".repeat(600_000) }), "it is larger than 1 MB"],
  ])
    assert.throws(
      () => parse(lesson),
      (error) => assert.equal(error.message.slice(0, message.length), message) ?? true,
    );
  assert.throws(() => parseLesson("{,}"), /not valid JSON/);
});

test("a lesson carries its own points, drawing, examples and table", () => {
  const stroke = [
    [0, 0],
    [1, 1],
  ];
  const lesson = parse({
    title: "T",
    steps: [
      {
        text: "",
        points: [
          [-5, 5],
          [5, -5, "planted"],
        ],
      },
      { text: "", drawing: [stroke], examples: [[stroke]] },
      { text: "", table: "a\n1" },
    ],
  });
  const [plane, digits, table] = [1, 2, 3].map((step) => current(stateAt(lesson, step)));
  assert.deepEqual(
    [plane.scene, plane.points],
    [
      "blank",
      [
        [0, 4095, 0],
        [4095, 0, 2],
      ],
    ],
  );
  assert.deepEqual(
    [digits.normal, digits.drawing, digits.examples.length],
    [
      "own",
      [
        [
          [0, 0],
          [4095, 4095],
        ],
      ],
      1,
    ],
  );
  assert.deepEqual([table.view, table.taught.table], ["table", "a\n1"]);
});

test("an ID seeds a lab, whatever its case and spaces", () => {
  const seed = (student, step = 2) => current(stateAt(LAB, step, student)).seed;
  // FNV-1a's published value for "a".
  assert.deepEqual([seed("a"), seed(" A ")], [0xe40c292c, 0xe40c292c]);
  assert.notEqual(seed("b"), seed("a"));
  assert.equal(seed("a", 14), 42);
});

test("nothing that a student is given holds the lab's key", () => {
  const site = join(root, "dist/site");
  const given = readdirSync(site).filter((name) => /\.(js|html|json)$/.test(name));
  const content = given.map((name) => readFileSync(join(site, name), "utf8")).join();
  assert.ok(content.includes("You will put seven detectors to work"));
  assert.ok(!content.includes("Uses their own numbers"));
  assert.doesNotMatch(JSON.stringify(withoutKey(LAB)), /"(right|why|answer|measure|within)"/);
});
