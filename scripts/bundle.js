/**
 * Bundles the page as classic scripts, since module scripts fail from a file and run too late to
 * define the element. What `import()` names is a part, which the site fetches when it is needed.
 */

import { readFileSync } from "node:fs";
import { build } from "vite";
import { withoutKey } from "../www/lessons/key.js";
import { link } from "../www/linker.js";
import { root } from "./shell.js";

/** @typedef {import("vite").Rolldown.OutputChunk} Chunk */

const AS_FUNCTION = "?function";
const FOR_STUDENTS = "?student";

/** @param {string} entry @param {"iife" | "cjs"} format @param {import("vite").InlineConfig} [config] */
async function compile(entry, format, config) {
  const results = await build({
    ...config,
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    build: {
      write: false,
      target: ["chrome105", "firefox113", "safari16.4"],
      lib: { entry, formats: [format], name: "exported" },
      license: { fileName: "licences.txt" },
      // unzipit names this for Node alone.
      rolldownOptions: {
        external: ["node:worker_threads"],
        output: { chunkFileNames: "part-[name]-[hash].js" },
      },
    },
  });
  const [{ output }] = /** @type {import("vite").Rolldown.RolldownOutput[]} */ (results);
  const [licences] = output.flatMap((file) => (file.type === "asset" ? String(file.source) : []));
  return { chunks: output.filter((file) => file.type === "chunk"), licences };
}

/**
 * `import start from "./x.js?function"` gives a function that needs nothing outside itself, and
 * returns the module's exports. One copy of the code then serves the workers and the main thread.
 * @param {string[]} licences Gets those of what it bundles. @returns {import("vite").Plugin}
 */
const selfContained = (licences) => ({
  name: "self-contained",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(AS_FUNCTION)) return;
    const compiled = await compile(id.slice(0, -AS_FUNCTION.length), "iife");
    licences.push(compiled.licences);
    return `export default function () { ${compiled.chunks[0].code}\nreturn exported; }`;
  },
});

/** `import lab from "./x.json?student"` gives a lab without its key. @type {import("vite").Plugin} */
const studentsCopy = {
  name: "students-copy",
  enforce: "pre",
  load: (id) =>
    id.endsWith(FOR_STUDENTS)
      ? "export default " +
        JSON.stringify(
          withoutKey(JSON.parse(readFileSync(id.slice(0, -FOR_STUDENTS.length), "utf8"))),
        )
      : undefined,
};

/** A page with no charset reads its scripts as Windows-1252, so they are plain ASCII. @param {string} code */
const asAscii = (code) =>
  code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** The parentheses tell a browser to compile each while the script is still arriving. @param {Chunk[]} chunks */
const makersOf = (chunks) =>
  `{${chunks.map(({ fileName, code }) => `"./${fileName}":(function(exports,require){${asAscii(code)}\n})`)}}`;

/** @param {Record<string, string>} define */
export async function bundle(define) {
  /** @type {string[]} */
  const others = [];
  const { chunks, licences } = await compile("www/main.js", "cjs", {
    define,
    plugins: [selfContained(others), studentsCopy],
  });
  /** @param {Chunk} chunk @returns {Chunk[]} */
  function withImports(chunk) {
    const found = new Set([chunk]);
    for (const { imports } of found)
      chunks.filter(({ fileName }) => imports.includes(fileName)).forEach((one) => found.add(one));
    return [...found];
  }
  const first = withImports(/** @type {Chunk} */ (chunks.find(({ isEntry }) => isEntry)));
  const script = (/** @type {Chunk[]} */ all) =>
    `"use strict";(${link})(${makersOf(all)})("./${first[0].fileName}");`;
  const parts = chunks
    .filter((chunk) => chunk.isDynamicEntry && !first.includes(chunk))
    .map((chunk) => [
      chunk.fileName,
      `"use strict";document.currentScript.deliver(${makersOf(withImports(chunk).filter((one) => !first.includes(one)))});`,
    ]);
  const notices = [licences, ...others].flatMap((all) => all.split(/^(?=## )/m).slice(1));
  return {
    /** @type {Record<string, string>} */
    files: {
      "misfit.js": script(first),
      ...Object.fromEntries(parts),
      "licences.txt": [...new Set(notices)].join(""),
    },
    /** The script with every part in it. */
    whole: script(chunks),
  };
}
