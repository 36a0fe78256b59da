/** The lessons that ship, and what a step must keep in view. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { editionOf } from "../../www/lessons/hand-in.js";

const read = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

export const PATH = new Map(
  readdirSync(join(root, "www/lessons/path")).map((name) => [
    name.replace(/^\d+-|\.json$/g, ""),
    read(`www/lessons/path/${name}`),
  ]),
);
export const LAB = read("labs/detectors.json");

/** How far the step's words, figures and knobs reach beyond the screen, in pixels. */
export const overflowOf = (page) =>
  page.locator(".body").evaluate((body) => {
    const boxes = [...body.querySelectorAll(".lesson, .view:not([hidden]) *")].map((one) =>
      one.getBoundingClientRect(),
    );
    const beyond = boxes
      .filter(({ height }) => height > 1)
      .map((box) => Math.max(box.bottom + scrollY - innerHeight, box.right - innerWidth));
    return Math.ceil(Math.max(0, ...beyond));
  });

/** A hand-in for the ready lab, with every goal attempted and every number guessed. */
export const handIn = (student, answers = {}) =>
  JSON.stringify({
    format: "misfit-hand-in",
    version: 1,
    lab: LAB.title,
    edition: editionOf(LAB),
    student,
    answers: {
      ...Object.fromEntries([2, 4, 9, 10, 12].map((step) => [step, { value: "30" }])),
      3: { value: `The answer of ${student}.` },
      5: { work: "neighbors=7" },
      7: { work: "nu=0.1&gamma=1" },
      11: { work: "thresholds=pca:0.12" },
      ...answers,
    },
  });
