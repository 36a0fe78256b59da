/** LOF on rows that strain the neighbour search, beside its own time on Gaussian rows. */

import { randomLcg, randomNormal } from "d3-random";
import { fit, init } from "misfit";
import { printHeader, printRow, ratio, time } from "./support.js";

await init();
const [ROWS, COLUMNS] = [10_000, 24];
const gaussian = randomNormal.source(randomLcg(1))();

function clusters(count) {
  const centres = Array.from({ length: count * COLUMNS }, () => 1e6 * gaussian());
  return (row, column) => centres[(row % count) * COLUMNS + column] + gaussian();
}
const missing = (every) => (row, column) =>
  column === 3 && row % every === 0 ? -9999999 : gaussian();

const CELLS = {
  Gaussian: gaussian,
  "A ninth of one column at −9999999": missing(9),
  "An eleventh of it": missing(11),
  "5 tight, far-apart clusters": clusters(5),
  "200 of them": clusters(200),
  "One column a million times as wide": (_, column) => gaussian() * (column ? 1 : 1e6),
  "Log-normal, over many powers of ten": () => Math.exp(5 * gaussian()),
};

printHeader("LOF on 10,000 × 24", "Rows", "Misfit, ms", "Over the Gaussian time");
let usual;
for (const [name, cell] of Object.entries(CELLS)) {
  const data = Float64Array.from({ length: ROWS * COLUMNS }, (_, at) =>
    cell(Math.floor(at / COLUMNS), at % COLUMNS),
  );
  const { ms } = await time(() => fit({ data, columns: COLUMNS }, { detector: "lof" }).free());
  usual ??= ms;
  printRow(name, ms, ratio(ms, usual));
}
