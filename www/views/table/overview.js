/** All rows in one picture, with the flagged ones marked: over time if there are dates, or on a map. */

import { scaleUtc } from "d3-scale";
import { nothing } from "lit";
import { LANES, run } from "../../engine/engine.js";
import { chart } from "../../plots/chart.js";
import { symbols } from "../../plots/marks.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { askTable, onlyNumbers, requestRows } from "./analysis.js";
import { axisFor, ownMark } from "./cell-plots.js";
import { listedPlaces } from "./findings.js";

/**
 * @import { Work } from "../../work.js"
 * @import { Analysis, Verdicts } from "./analysis.js"
 * @typedef {{ xs: ArrayLike<number> & Iterable<number>, ys: Float64Array, acrossName: string, upName: string, isTime: boolean, flags: Uint8Array, open: number }} Cloud
 */

/** Rows are drawn one to a cell of a grid this fine, since most of a large table lands on spots that are taken. */
const spotsAcross = (/** @type {number} */ rows) => (rows > 5000 ? 100 : 1000);

/** @param {number[]} domain */
function timeTicks(domain) {
  const ticks = scaleUtc(domain, [0, 1]).ticks(4).map(Number);
  const days = (ticks[1] - ticks[0]) / 86_400_000;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts =
    days >= 365
      ? { year: "numeric" }
      : days >= 28
        ? { month: "short", year: "numeric" }
        : days >= 1
          ? { day: "numeric", month: "short" }
          : { hour: "numeric", minute: "numeric", hourCycle: "h23" };
  return {
    ticks,
    format: new Intl.DateTimeFormat(text.language, { ...parts, timeZone: "UTC" }).format,
  };
}

const cloud = chart(
  (/** @type {Cloud} */ { xs, ys, acrossName, upName, isTime, flags, open }, palette) => {
    const [across, up] = [axisFor(xs, acrossName), axisFor(ys, upName)];
    const side = spotsAcross(flags.length);
    const step = (/** @type {number} */ value, /** @type {number[]} */ [low, high]) =>
      Math.floor(((value - low) / (high - low)) * (side - 1));
    const pointOf = (/** @type {number} */ row) => [across.within(xs[row]), up.within(ys[row])];
    const taken = new Uint8Array(2 * side * side);
    /** @type {number[][][]} */
    const points = [[], []];
    for (let row = 0; row < flags.length; row++) {
      const spot =
        (flags[row] * side + step(across.within(xs[row]), across.domain)) * side +
        step(up.within(ys[row]), up.domain);
      if (taken[spot] === 0) points[flags[row]].push(pointOf(row));
      taken[spot] = 1;
    }
    return {
      across: isTime ? { ...across, ...timeTicks(across.domain) } : across,
      up,
      frame: "axes",
      margin: { left: 58 },
      marks: [
        symbols("square", points[0], 1.5, { name: text.table.passes, fill: palette.edge }),
        symbols("circle", points[1], 4, {
          name: text.table.flagged,
          stroke: palette.odd,
          width: 2,
        }),
        open >= 0 && ownMark(pointOf(open), palette),
      ],
    };
  },
);

/** The column that is most to blame for the open row, or else for the oddest. @param {Work} work @param {Analysis} analysis @param {number} row */
function columnToPlot(work, analysis, row) {
  const reasons = requestRows(work, "overview/row", analysis, [row]).value?.[0].reasons;
  return reasons && (reasons.find(({ usual }) => usual)?.index ?? analysis.numeric[0]);
}

/** @param {Work} work @param {Analysis} analysis @param {Verdicts} verdicts @param {number} open The open row, or −1. */
export function renderOverview(work, analysis, verdicts, open) {
  const { table, numeric, time } = analysis;
  const words = text.table;
  const draw = (
    /** @type {Omit<Cloud, "flags" | "open">} */ data,
    /** @type {string} */ name,
    /** @type {string} */ caption,
  ) =>
    figure(
      cloud,
      { ...data, flags: verdicts.flags, open },
      {
        name,
        caption,
        label: `${name}. ${words.flaggedCount(verdicts.places.length, table.lines.length)}`,
        shape: "tall",
      },
    );

  const dated =
    time === undefined
      ? undefined
      : work.get("overview/times", [table.key, time], ({ signal }) =>
          askTable(table, "tableTimes", { column: time }, signal),
        );
  if (dated?.status === "running") return nothing;
  const times = dated?.value?.some(Number.isFinite) ? dated.value : undefined;
  if (!times && numeric.length > 1) {
    const numbers = onlyNumbers(analysis);
    const map = work.get("overview/map", numbers.key, ({ signal }) =>
      run(LANES.first, "mapRows", { numbers: numbers.slot }, { signal, needs: [numbers] }),
    ).value;
    const [acrossName, upName] = words.components;
    return (
      map &&
      draw(
        { xs: map[0], ys: map[1], acrossName, upName, isTime: false },
        words.map,
        words.mapCaption,
      )
    );
  }
  const column = columnToPlot(
    work,
    analysis,
    open >= 0 ? open : verdicts.order[listedPlaces(verdicts)[0]],
  );
  if (column === undefined) return nothing;
  const ys = work.get("overview/column", [table.key, column], ({ signal }) =>
    askTable(table, "tableNumbers", { numeric: [column], categories: [] }, signal),
  ).value;
  const upName = table.columns[column].name;
  const acrossName = times ? table.columns[Number(time)].name : words.line;
  const name = times ? words.overTime(upName) : words.inOrder(upName);
  return (
    ys &&
    draw(
      { xs: times ?? table.lines, ys, acrossName, upName, isTime: Boolean(times) },
      name,
      numeric.length > 1 ? words.columnCaption(name) : `${name}.`,
    )
  );
}
