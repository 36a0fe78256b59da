/** `npm test`: every check, quickest first. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installNodePackages, installRustTools } from "./install.js";
import { root, run } from "./shell.js";

installNodePackages();
installRustTools();
// Downloads leave the processor idle, so they run beside the build.
const installer = spawn(process.execPath, ["scripts/install-drivers.js"], {
  cwd: root,
  stdio: "inherit",
});
const installed = once(installer, "exit");
await import("./build.js");

run("cargo", ["fmt", "--all", "--check"]);
run("npx", ["prettier", "--check", "."]);
run("npx", ["eslint", "."]);
run("npx", ["tsc"]);
run("cargo", ["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]);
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
run("cargo", ["test", "-p", "misfit", "-p", "misfit-table"]);

const [status] = await installed;
if (status !== 0) process.exit(status ?? 1);

for (const folder of ["tests/node", "tests/browser"]) {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.js"));
  run("node", [
    "--test",
    "--test-reporter=spec",
    "--test-concurrency=2",
    ...files.map((name) => `${folder}/${name}`),
  ]);
}
