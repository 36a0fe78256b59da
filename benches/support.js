/** Timing and reporting for the benchmarks. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { python, root } from "../scripts/shell.js";

export const folder = join(root, "target/bench");
mkdirSync(folder, { recursive: true });

/** The best of up to seven runs, and fewer once two seconds are spent. `peers.py` does the same. */
export async function time(work) {
  let [ms, spent, value] = [Infinity, 0, undefined];
  for (let run = 0; run < 7 && spent < 2000; run++) {
    value?.free?.();
    const start = performance.now();
    value = await work();
    const took = performance.now() - start;
    [ms, spent] = [Math.min(ms, took), spent + took];
  }
  return { ms, value };
}

/** Writes rows where the native peers can read them. */
export function share(name, { data, columns }) {
  const path = join(folder, name);
  writeFileSync(path, data);
  return { path, columns, type: data instanceof Uint8Array ? "uint8" : "float64" };
}

/** A field of a process's status, such as its peak memory. It needs Linux. */
export const memoryMb = (pid, field) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${field}:\\s+(\\d+)`))[1] / 1024;

/** Each renderer's process, workers included, in MB. `browser` is a DevTools session. */
export async function memoryOfRenderers(browser, field) {
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  return new Map(renderers.map(({ id }) => [id, memoryMb(id, field)]));
}

/** A tab at work is the largest of them. */
export const memoryOfTab = async (browser, field) =>
  Math.max(...(await memoryOfRenderers(browser, field)).values());

/** Waits for a User Timing measure, and gives its duration. */
export const measured = (page, name) =>
  page
    .waitForFunction((wanted) => performance.getEntriesByName(wanted)[0]?.duration, name, {
      polling: 250,
    })
    .then((handle) => handle.jsonValue());

/** Starts a program that answers each line of JSON with one of its own. */
export function startPeer(program, args, env = process.env) {
  const child = spawn(program, args, { cwd: root, env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout);
  child.on("exit", (code) => code && process.exit(code));
  return {
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      return JSON.parse((await once(lines, "line"))[0]);
    },
    peakMb: () => memoryMb(child.pid, "VmHWM"),
    close: () => child.stdin.end(),
  };
}

/** One thread, and whichever OpenBLAS kernel suits the processor. */
export function startPython() {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  return startPeer(python, ["benches/peers.py"], env);
}

export const rounded = (value) => String(Number(value.toPrecision(3)));

export const ratio = (theirs, ours) => `${rounded(theirs / ours)}×`;

export const printRow = (...cells) =>
  console.log(
    `| ${cells.map((cell) => (typeof cell === "number" ? rounded(cell) : cell)).join(" | ")} |`,
  );

export function printHeader(title, ...names) {
  console.log(`\n## ${title}\n`);
  printRow(...names);
  printRow(...names.map(() => "---"));
}
