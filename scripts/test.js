/** `npm test`: every check. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installNodePackages, installRustTools } from "./install.js";
import { root, run, startBeside } from "./shell.js";

installNodePackages();
installRustTools();
// Downloads leave the processor idle, so they run beside the build.
const installed = startBeside("scripts/install-drivers.js");
await import("./build.js");
// Linters and browsers often leave a core idle.
const rustTested = startBeside("scripts/test-rust.js");

run("cargo", ["fmt", "--all", "--check"]);
run("npx", ["prettier", "--check", "."]);
run("npx", ["eslint", "."]);
run("npx", ["tsc"]);
run("cargo", [
  "clippy",
  "-p",
  "misfit",
  "-p",
  "misfit-table",
  "--target",
  "wasm32-unknown-unknown",
  // The macros are then those that the build has compiled.
  "--release",
  "--",
  "-D",
  "warnings",
]);

await installed();

for (const folder of ["tests/node", "tests/browser"]) {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.js"));
  run("node", [
    "--test",
    "--test-reporter=spec",
    "--test-concurrency=2",
    ...files.map((name) => `${folder}/${name}`),
  ]);
}
await rustTested();
