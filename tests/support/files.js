/** Scratch folders, a plain static host, and Python. */

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { python, root } from "../../scripts/shell.js";

export const execute = async (program, args, options) =>
  (await promisify(execFile)(program, args, { maxBuffer: 1e8, ...options })).stdout;

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "misfit-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a notebook in an empty folder, and gives what it printed, its plots and the value of a Python expression. */
export async function runNotebook(t, bytes, expression) {
  const file = join(scratch(t), "misfit.ipynb");
  writeFileSync(file, bytes);
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return JSON.parse(
    await execute(python, [join(root, "tests/support/run_notebook.py"), file, expression], {
      env,
      timeout: 600_000,
      killSignal: "SIGKILL",
    }),
  );
}

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".css": "text/css",
};

/**
 * A course host: it serves `pages`, and the built site under `base`. Like Moodle, it knows no type
 * for `.wasm`.
 */
export async function startHost(
  t,
  shared,
  { pages = {}, base = "/", headers = {}, types = {} } = {},
) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith(base) && join(root, "dist/site", path.slice(base.length));
    const body = pages[path] ?? (file && (await readFile(file).catch(() => undefined)));
    response.writeHead(body ? 200 : 404, {
      "Content-Type": { ...TYPES, ...types }[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  shared.origins.add(origin);
  return origin;
}
