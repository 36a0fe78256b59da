/** `npm run bench [-- NAME [arguments]]`: installs the peers, builds, and runs `benches/NAME.js`. */

import { installNodePackages, installPythonPackages, installSystemPackages } from "./install.js";
import { run } from "./shell.js";

const ALL = [
  "peers",
  "start",
  "page",
  "browsers",
  "neighbours",
  "tables",
  "files",
  "autoencoder",
  "breadth",
];
const [chosen, ...args] = process.argv.slice(2);

installNodePackages();
installSystemPackages();
installPythonPackages("benches/requirements.txt");
run("npm", ["ci", "--prefix", "benches/peers", "--ignore-scripts", "--no-audit", "--no-fund"]);
await import("./build.js");
run("cargo", ["build", "--release", "--target-dir", "target", "--example", "native"]);

for (const name of chosen ? [chosen] : ALL) run("node", [`benches/${name}.js`, ...args]);
