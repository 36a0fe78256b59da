#!/usr/bin/env node
/** Serves the built page, compressed, on this computer only. */

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE =
  "Usage: misfit [--port N]\nServes Misfit on 127.0.0.1. The port is 8080 by default, and 0 takes any free one.";

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(1);
}

function readArguments() {
  try {
    return parseArgs({
      options: { port: { type: "string", default: "8080" }, help: { type: "boolean", short: "h" } },
    }).values;
  } catch (error) {
    return stop(/** @type {Error} */ (error).message);
  }
}

const { port, help } = readArguments();
if (help) {
  console.log(USAGE);
  process.exit(0);
}
if (!/^\d+$/.test(port) || Number(port) > 65535)
  stop(`--port must be a number from 0 to 65535, but is "${port}".`);

const serve = sirv(fileURLToPath(new URL("../dist/site", import.meta.url)), {
  etag: true,
  gzip: true,
  // Course pages on other origins fetch the module and the data.
  setHeaders: (response) =>
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Cache-Control", "no-cache"),
});

const server = createServer(serve);
server.on("error", (error) => stop(`Could not listen on port ${port}: ${error.message}`));
server.listen(Number(port), "127.0.0.1", () => {
  console.log(
    `Misfit is at http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`,
  );
});
