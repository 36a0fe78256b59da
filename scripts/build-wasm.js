/** Compiles both modules into pkg/, with their bindings and the catalogue of detectors. */

import { readFileSync, statSync, writeFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["misfit", "misfit_table"];

/** @param {string} name */
const compiled = (name) => join(root, "target", TARGET, "release", `${name}.wasm`);
const catalogueFile = join(root, "pkg/catalogue.js");

export async function buildWasm() {
  run("cargo", [
    "build",
    "--release",
    "--target",
    TARGET,
    "--target-dir",
    "target",
    "-p",
    "misfit",
    "-p",
    "misfit-table",
  ]);
  const built = existsSync(catalogueFile) ? statSync(catalogueFile).mtimeMs : 0;
  const stale = MODULES.filter((name) => statSync(compiled(name)).mtimeMs > built);
  if (stale.length === 0) return;

  run("cargo", ["run", "--quiet", "-p", "xtask", "--", "pkg", ...stale.map(compiled)]);
  for (const name of stale) {
    const file = `pkg/${name}_bg.wasm`;
    // Browsers optimise a function only between calls, so short hot functions must stay apart.
    run("npx", [
      "wasm-opt",
      file,
      "-o",
      file,
      "-O2",
      "--one-caller-inline-max-function-size=30",
      // The lowest addresses are the far end of the stack, so offsets can be folded into loads.
      "--low-memory-unused",
      "--strip-producers",
      "--strip-target-features",
      // Similar functions then lie together, and compress better.
      "--reorder-functions-by-name",
    ]);
    // The bindings name Symbol.dispose, which a user's TypeScript target may not know.
    const types = join(root, `pkg/${name}.d.ts`);
    writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types)}`);
  }

  const engine = await import(pathToFileURL(join(root, "pkg/misfit.js")).href);
  engine.initSync({ module: readFileSync(join(root, "pkg/misfit_bg.wasm")) });
  const type = 'import("./misfit.js").Catalogue';
  writeFileSync(
    join(root, "pkg/catalogue.d.ts"),
    `declare const catalogue: ${type};\nexport default catalogue;\n`,
  );
  writeFileSync(catalogueFile, `export default ${JSON.stringify(engine.catalogue())};\n`);
}
