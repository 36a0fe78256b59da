/** Installs what is missing. It uses only what Node ships with, since it runs before `npm ci`. */

import { spawnSync } from "node:child_process";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium, findFirefox, findProgram, python, root, run } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";

/** @param {string} program @param {string[]} args */
const succeeds = (program, args) => spawnSync(program, args, { cwd: root }).status === 0;

export function installWasmTarget() {
  const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    encoding: "utf8",
  });
  if (!existsSync(libraries.stdout?.trim() ?? "")) run("rustup", ["target", "add", TARGET]);
}

export function installNodePackages() {
  const installed = statSync(join(root, "node_modules/.package-lock.json"), {
    throwIfNoEntry: false,
  });
  if (!installed || installed.mtimeMs < statSync(join(root, "package-lock.json")).mtimeMs) {
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

export function installRustTools() {
  if (!succeeds("cargo", ["fmt", "--version"]) || !succeeds("cargo", ["clippy", "--version"])) {
    run("rustup", ["component", "add", "rustfmt", "clippy"]);
  }
}

/** The browsers and Python that the tests drive. */
export function installSystemPackages() {
  const hasPython = succeeds("python3", ["-c", "import ensurepip, venv"]);
  const found = {
    chromium: findChromium(),
    "firefox-esr": findFirefox(),
    "python3-venv": hasPython,
    ...(process.platform === "linux" && {
      "webkit2gtk-driver": findProgram("WebKitWebDriver"),
      xvfb: findProgram("xvfb-run"),
      xauth: findProgram("xauth"),
    }),
  };
  const missing = Object.entries(found).flatMap(([name, present]) => (present ? [] : [name]));
  if (missing.length === 0) return;
  if (!findProgram("apt-get")) {
    console.error(
      `Please install ${missing.join(", ")}. MISFIT_CHROMIUM and MISFIT_FIREFOX can name the browsers.`,
    );
    process.exit(1);
  }
  for (const args of [
    ["update", "-qq"],
    ["install", "-y", "-qq", ...missing],
  ]) {
    if (process.getuid?.() === 0) run("apt-get", args, { DEBIAN_FRONTEND: "noninteractive" });
    else run("sudo", ["apt-get", ...args]);
  }
}

/** @param {string} requirements A file of pip requirements, installed into the project's own environment. */
export function installPythonPackages(requirements) {
  const stamp = join(root, "target/python", requirements.replaceAll("/", "-"));
  if (existsSync(stamp) && statSync(stamp).mtimeMs > statSync(join(root, requirements)).mtimeMs)
    return;
  if (!existsSync(python)) run("python3", ["-m", "venv", "target/python"]);
  run(python, ["-m", "pip", "install", "--quiet", "-r", requirements]);
  writeFileSync(stamp, "");
}
