/** Grid search over two settings of one detector, on a validation split of the training images. */

import { cross, greatest } from "d3-array";
import { html, nothing } from "lit";
import { progress, select } from "../../controls/fields.js";
import { COMPONENTS, activeParameters, detector, imageOptions } from "../../detectors.js";
import { LANES, run } from "../../engine/engine.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed } from "../../text/format.js";
import { heatMap } from "./grid-plot.js";
import { seesAnomalies } from "./run.js";

/**
 * @import { Trial } from "../../../pkg/misfit.js"
 * @import { Parameter } from "../../detectors.js"
 * @import { Change, Settings } from "../../state/settings.js"
 * @import { Session } from "../../state/store.js"
 * @import { Context, Result } from "../../work.js"
 * @typedef {"auc" | "falsePositiveRate"} Measure
 * @typedef {Parameter & { values: number[] }} Axis
 * @typedef {Trial & { column: number, row: number, change: Change }} Cell
 * @typedef {NonNullable<ReturnType<typeof planSearch>>} SearchPlan
 */

/** Five values: every other stop of a slider. @param {Parameter} parameter @returns {Axis} */
const asAxis = (parameter) => ({
  ...parameter,
  values: parameter.stops.filter((_, index) => index % 2 === 1).slice(0, 5),
});

/** The settings of a detector that have an effect and can be searched. @param {string} id @param {Settings} settings */
function axesOf(id, settings) {
  const own = activeParameters(id, settings).filter(
    ({ stops, name }) => stops.length && name !== COMPONENTS.name,
  );
  const { pca, components } = imageOptions(id, settings);
  return (pca || components ? [...own, COMPONENTS] : own).map(asAxis);
}

/** The present choices, falling back where an earlier one no longer applies. @param {Settings} settings @param {string[]} chosen */
export function planSearch(settings, chosen) {
  const ids = chosen.filter((id) => axesOf(id, settings).length >= 2);
  const id = ids.find((one) => one === settings.searchDetector) ?? ids.at(0);
  if (!id) return undefined;
  const offered = axesOf(id, settings);
  const across = offered.find(({ name }) => name === settings.searchAxes[0]) ?? offered[0];
  const others = offered.filter((axis) => axis !== across);
  const up = others.find(({ name }) => name === settings.searchAxes[1]) ?? others[0];
  return { ids, id, offers: [offered, others], sides: [across, up] };
}

/** @param {import("./run.js").Bench} bench @param {SearchPlan} plan @returns {Result<Cell[], Cell[]>} */
export function requestSearch(
  { work, session: { settings }, images, normal },
  { id, sides: [across, up] },
) {
  const places = cross(up.values.keys(), across.values.keys()).map(([row, column]) => {
    const change = { [across.name]: across.values[column], [up.name]: up.values[row] };
    return { row, column, change, options: imageOptions(id, { ...settings, ...change }) };
  });
  const shared = { set: images.cargo.slot, normal, pcaOnAll: seesAnomalies(settings, [id]) };
  return work.get(
    "grid",
    [images.id, shared, places],
    (/** @type {Context<Cell[]>} */ { signal, onProgress }) => {
      /** @type {Cell[]} */
      let finished = [];
      const tryCell = async (/** @type {typeof places[0]} */ { options, ...place }) => {
        const cell = {
          ...place,
          ...(await run(
            LANES.any,
            "trial",
            { ...shared, options },
            { signal, needs: [images.cargo] },
          )),
        };
        finished = [...finished, cell];
        onProgress(finished.length / places.length, finished);
        return cell;
      };
      return Promise.all(places.map(tryCell));
    },
  );
}

/** @param {Session} session @param {SearchPlan} plan @param {Result<Cell[], Cell[]>} search */
function renderMaps({ change, allows }, { sides }, search) {
  const words = text.grid;
  const cells = search.value ?? (search.status === "running" ? search.partial : undefined);
  if (!cells) return nothing;
  const best = search.value && greatest(search.value, (cell) => cell.merit);
  const named = (/** @type {Cell} */ cell) =>
    sides.map(({ name, label }) => `${label} ${cell.change[name]}`).join(", ");
  const plot = (/** @type {Measure} */ measure) => {
    const { name, caption } = words.measures[measure];
    const label = `${name}. ${cells.map((cell) => `${named(cell)}: ${fixed(cell[measure], 3)}`).join("; ")}`;
    return figure(
      heatMap,
      { sides, cells, best, measure },
      { name, caption, label, shape: "tall" },
    );
  };
  return html`<div class="pair">${plot("auc")}${plot("falsePositiveRate")}</div>
    ${
      best &&
      html`<div class="row">
        <span>${words.best(named(best), best.auc, best.falsePositiveRate)}</span>
        <button ?disabled=${!allows(best.change)} @click=${() => change(best.change)}>
          ${words.apply}
        </button>
      </div>`
    }`;
}

/** @param {Session} session @param {SearchPlan} plan @param {Result<Cell[], Cell[]> | undefined} search @param {unknown} classPicker */
export function renderSearch(session, plan, search, classPicker) {
  const { settings, change } = session;
  const words = text.grid;
  const isRunning = settings.search && (!search || search.status === "running");
  const axisPicker = (/** @type {Axis[]} */ offered, /** @type {number} */ side) => {
    /** @type {[Parameter["name"], string][]} */
    const options = offered.map(({ name, label }) => [name, label]);
    const choose = (/** @type {Parameter["name"]} */ name) =>
      change({
        searchAxes: [
          ...new Set(plan.sides.map((axis, index) => (index === side ? name : axis.name))),
        ],
      });
    return select(words.axes[side], options, plan.sides[side].name, choose);
  };
  /** @type {[string, string][]} */
  const detectors = plan.ids.map((id) => [id, detector(id).name]);
  return html`<section class="card stack">
    <p class="hint">${words.caption}</p>
    <div class="row">
      ${select(text.why.detector, detectors, plan.id, (searchDetector) => change({ searchDetector }))}
      ${plan.offers.map(axisPicker)} ${classPicker}
      <button @click=${() => change({ search: !isRunning })}>
        ${isRunning ? words.stop : words.start}
      </button>
      ${isRunning ? progress(words.searching, search?.progress) : nothing}
    </div>
    ${search && renderMaps(session, plan, search)}
  </section>`;
}
