/** Helpers for the scripts that run other programs. They use only what Node ships with. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the project's folder, and stops the script if it fails. Its output goes to
 * standard error, which leaves standard output to `npm pack`.
 * @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env = {}) {
  const shell = process.platform === "win32";
  const result = spawnSync(program, args, {
    cwd: root,
    stdio: [0, 2, 2],
    shell,
    env: { ...process.env, ...env },
  });
  if (result.error) console.error(`Could not run ${program}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
}

/**
 * Starts a script beside this one. Gives a function that waits for it, prints its output, and stops
 * this script if it failed.
 * @param {string} script
 */
export function startBeside(script) {
  mkdirSync(join(root, "target"), { recursive: true });
  const log = join(root, "target", `${basename(script, ".js")}.log`);
  const output = openSync(log, "w");
  const child = spawn(process.execPath, [script], { cwd: root, stdio: [0, output, output] });
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    console.error(readFileSync(log, "utf8"));
    if (status !== 0) process.exit(status ?? 1);
  };
}

/** @param {string[]} names */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name + suffix)))
    .find(existsSync);
}

export const findChromium = () =>
  process.env.MISFIT_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

export const findFirefox = () =>
  process.env.MISFIT_FIREFOX ?? findProgram("firefox-esr", "firefox");

export const python = join(
  root,
  "target/python",
  process.platform === "win32" ? "Scripts/python.exe" : "bin/python",
);
