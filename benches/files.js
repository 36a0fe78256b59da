/** Workbooks, and saved models, through JavaScript and native Rust, beside what a Python user would call. */

import { randomLcg, randomNormal } from "d3-random";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Table, initSync } from "../pkg/misfit_table.js";
import { root } from "../scripts/shell.js";
import { asCsv, correlatedRows } from "../tests/support/data.js";
import { closely, header, startPeers } from "./interfaces.js";
import { folder, share } from "./support.js";

initSync({ module: readFileSync(join(root, "pkg/misfit_table_bg.wasm")) });
const gaussian = randomNormal.source(randomLcg(1))();
const peers = startPeers();

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

header("Reading tables, against pandas");
for (const [count, columns] of [
  [100, 5],
  [20_000, 60],
]) {
  const rows = correlatedRows(count, columns, gaussian);
  const names = Array.from({ length: columns }, (_, column) => `c${column}`);
  const csv = `${names}\n${asCsv(rows)}`;
  const table = new Table(Buffer.from(csv), { leaveOut: [], keep: [] });
  const withCommas = csv.replaceAll(",", ";").replaceAll(".", ",");
  for (const [name, path, reading] of [
    ["Workbook", write("rows.xlsx", table.toWorkbook([], [])), { engine: "calamine" }],
    ["Decimal commas", write("commas.csv", withCommas), { sep: ";", decimal: ",", header: 0 }],
  ])
    await peers.compare(
      `${name}, ${count} × ${columns}`,
      { job: "read_table", path, ...reading },
      closely(1e-12),
    );
  table.free();
}

header("Saving and loading, against pickle");
for (const count of [100, 20_000]) {
  const rows = share("saved", correlatedRows(count, 50, gaussian));
  for (const detector of ["iforest", "ocsvm", "lof"])
    // Python's model was fitted by another program, so only its time is compared.
    await peers.compare(
      `${detector}, ${count} × 50`,
      { job: "save_and_load", rows, options: { detector } },
      () => {},
    );
}
peers.close();
