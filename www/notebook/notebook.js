/** The cells that every view's notebook is made of. */

import { text } from "../text.js";
import { notebook as words } from "../text/notebook.js";

/**
 * @import { Options } from "../../pkg/misfit.js"
 * @import { Detector } from "../detectors.js"
 * @typedef {{ cell_type: "markdown" | "code", source: string }} Cell
 * @typedef {{ options: Options, setAside?: ArrayLike<number> }} Fit With the values that it used.
 */

const PYTHON = /** @type {Record<string, string>} */ (
  import.meta.glob("./*/*.py", { eager: true, query: "?raw", import: "default" })
);
/** They leave gross rows out of the scaling only. */
const KEEP_GROSS = ["lof", "knn", "hull", "dbscan"];

/** @param {string} name */
export const python = (name) => PYTHON[`./${name}.py`].trimEnd();

/** A line of prose, and the code that it is about. @param {string} prose @param {(string | false | undefined)[]} code @returns {Cell[]} */
export const step = (prose, ...code) => [
  { cell_type: "markdown", source: prose },
  { cell_type: "code", source: code.filter(Boolean).join("\n\n\n") },
];

/** A JSON string is also a Python string, so a name can never become code. @param {unknown} value @returns {string} */
export function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value)))
    return "np.nan";
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${Array.from(/** @type {unknown[]} */ (value), literal).join(", ")}]`;
  return `{${Object.entries(value ?? {})
    .map((pair) => pair.map(literal).join(": "))
    .join(", ")}}`;
}

/** The code that gives these numbers back. @param {Uint8Array | Int32Array | Uint32Array} values */
export async function packed(values) {
  const bytes = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (values)]).stream();
  const gzipped = await new Response(bytes.pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  reader.readAsDataURL(gzipped);
  await new Promise((done) => (reader.onloadend = done));
  return `unpack("${String(reader.result).split(",")[1]}"${values instanceof Uint8Array ? "" : ', "int32"'})`;
}

/** @param {Record<string, unknown>} values */
const keywords = (values) =>
  Object.entries(values).flatMap(([name, value]) =>
    value === undefined || value === false ? [] : `${name}=${literal(value)}`,
  );

/** The arguments of `prepare`, and those that the detector's function takes. @param {Fit} fit */
export function argumentsOf({ options, setAside }) {
  const id = String(options.detector);
  const gross = setAside?.length ? Array.from(setAside) : undefined;
  const known = {
    ...Object.fromEntries(
      Object.entries(options).map(([name, value]) => [
        name.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`),
        value,
      ]),
    ),
    bounded: Boolean(setAside),
    pixels: options.features === "pixels" && !options.pca && !options.scale,
  };
  const taken =
    python(`detectors/${id}`)
      .match(/^def \w+\(train, test(.*)\):/m)?.[1]
      .match(/(?<=, )\w+/g) ?? [];
  return {
    preparing: keywords({
      components: options.pca,
      standardise: Boolean(options.scale),
      gross,
      drop_gross: gross && !KEEP_GROSS.includes(id),
    }),
    own: keywords(
      Object.fromEntries(taken.map((name) => [name, /** @type {any} */ (known)[name]])),
    ),
  };
}

/** @param {Fit} fit @param {string} train @param {string} test */
export function scoring(fit, train, test) {
  const { preparing, own } = argumentsOf(fit);
  const rows = preparing.length
    ? `*prepare(${[train, test, ...preparing].join(", ")})`
    : `${train}, ${test}`;
  return `${fit.options.detector}(${[rows, ...own].join(", ")})`;
}

/** @param {Detector} detector @param {Options} options @param {import("../state/names.js").ViewId} view @param {string} use @param {string} [caveat] */
export function detectorStep({ name, explanation }, { detector: id = "" }, view, use, caveat) {
  const differences = [words.differences[id], caveat].filter(Boolean).map(words.differs);
  return step(
    [`## ${name}`, text.settings.inTermsOf(explanation, view), ...differences].join("\n\n"),
    python(`detectors/${id}`),
    use,
  );
}

/** @param {Fit[]} fits */
export const preparingStep = (fits) =>
  fits.some((fit) => argumentsOf(fit).preparing.length)
    ? step(words.prepare, python("cells/prepare"))
    : [];

/** @param {string} title @param {Cell[][]} steps */
export function notebookFile(title, ...steps) {
  const opening = step(
    `# ${title}\n\n${words.introduction}`,
    "import matplotlib.pyplot as plt\nimport numpy as np",
  );
  const cells = [opening, ...steps].flat().map((cell, at) => ({
    ...cell,
    id: `cell-${at}`,
    // Jupyter folds a cell of packed data away.
    metadata: cell.source.length > 5000 ? { jupyter: { source_hidden: true } } : {},
    ...(cell.cell_type === "code" && { outputs: [], execution_count: null }),
  }));
  const metadata = {
    kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
    language_info: { name: "python" },
  };
  return new Blob(
    [JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, undefined, 1)],
    { type: "application/x-ipynb+json" },
  );
}
