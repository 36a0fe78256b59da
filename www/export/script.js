/** Python scripts that repeat a run with scikit-learn. */

import { SIDE } from "../../js/image.js";
import { text } from "../text.js";
import common from "./common.py?raw";
import studyMain from "./study.py?raw";
import tableMain from "./table.py?raw";

/** @import { Options } from "../../pkg/misfit.js" */

const SCORERS = /** @type {Record<string, string>} */ (
  import.meta.glob("./python/*.py", { eager: true, query: "?raw", import: "default" })
);

/** Leaves out the helpers that this run never calls. @param {string} library @param {string} rest */
function withoutUnused(library, rest) {
  const blocks = library.trimEnd().split("\n\n\n");
  const isCalled = (/** @type {string} */ block) => {
    const name = block.match(/^def (\w+)/)?.[1];
    return (
      !name ||
      [rest, ...blocks.filter((other) => other !== block)].some((code) => code.includes(`${name}(`))
    );
  };
  return blocks.filter(isCalled).join("\n\n\n");
}

/** Innermost objects and lists each take one line. @param {unknown} run */
const jsonWithOneFitALine = (run) =>
  JSON.stringify(run, null, 2).replace(/[{[]\n[^{}[\]]*\n *[}\]]/g, (inner) =>
    inner.replace(/\n */g, " "),
  );

/** @param {string} summary @param {string} imports @param {{ detectors: Record<string, Options | Options[]> } & Record<string, unknown>} run */
function opening(summary, imports, run) {
  const everyFit = Object.values(run.detectors).flat();
  const ids = new Set(everyFit.map((options) => String(options.detector)));
  const functions = [...ids].map(
    (id) =>
      `def score_${id}(train, test, options):\n${SCORERS[`./python/${id}.py`].trimEnd().replace(/^/gm, "    ")}`,
  );
  const strokes = everyFit.some((options) => options.features === "strokes");
  const library = withoutUnused(common, `score(${functions}${strokes ? "stroke_features(" : ""}`);
  // A JSON string is also a Python string, so a column's name can never become code.
  const literal = (/** @type {string} */ line) =>
    /['\\]/.test(line) ? JSON.stringify(line) : `'${line}'`;
  const lines = jsonWithOneFitALine(run)
    .split("\n")
    .map((line) => `    ${literal(line)}`);
  const settings = `RUN = json.loads(\n${lines.join("\n")}\n)`;
  return [`"""${summary}"""\n\n${imports}${library}`, ...functions, settings, ""].join("\n\n\n");
}

/** A detector has resolved options for each class. @param {{ perClass?: number[], classes: number[], detectors: Record<string, Options[]>, pcaOnAll: boolean }} run */
export function studyScript({ perClass, ...run }) {
  const imports = "import gzip\nimport re\nimport sys\nfrom pathlib import Path\n";
  const settings = { ...run, side: SIDE, perClass: perClass ?? [null, null] };
  return new Blob([opening(text.scripts.study, imports, settings), studyMain], {
    type: "text/x-python",
  });
}

/** @param {{ columns: string[], detectors: Record<string, Options> }} run @param {Blob} numbers */
export const tableScript = (run, numbers) =>
  new Blob(
    [opening(text.scripts.table, "", run), 'NUMBERS = """\n', numbers, '"""\n\n', tableMain],
    { type: "text/x-python" },
  );
