/** Grid search over two settings of one detector, on a validation split of the training images. */

import { cross, extent, greatest } from "d3-array";
import { html, nothing } from "lit";
import { progress, select } from "../../controls/fields.js";
import { parametersOf } from "../../controls/settings.js";
import { COMPONENTS, detector, imageOptions } from "../../detectors.js";
import { run, spread } from "../../engine/pool.js";
import { axes } from "../../plots/axes.js";
import { figure } from "../../plots/plot.js";
import { text } from "../../text.js";
import { fixed, percent } from "../../text/format.js";

/**
 * @import { Parameter, Trial } from "../../../pkg/misfit.js"
 * @import { StudyView } from "./view.js"
 * @typedef {"auc" | "falsePositiveRate"} Measure
 * @typedef {Trial & { column: number, row: number, settings: Record<string, number> }} Cell
 * @typedef {{ parameters: Parameter[], cells: Cell[], total: number }} Search
 */

/** Five values: every other stop of a slider. @param {Parameter} parameter */
const valuesOf = ({ stops }) => stops.filter((_, index) => index % 2 === 1).slice(0, 5);

/**  @param {Cell[]} cells */
const bestOf = (cells) => greatest(cells, (cell) => cell.merit);

/** @type {import("../../plots/plot.js").Painter<Search & { measure: Measure }>} */
function heatMap(surface, { parameters, cells, measure }) {
  const { context, palette } = surface;
  const [across, up] = parameters.map((parameter) => {
    const values = valuesOf(parameter);
    const format = (/** @type {number} */ index) => String(values[index]);
    return {
      domain: [-0.5, values.length - 0.5],
      label: parameter.label,
      ticks: [...values.keys()],
      format,
    };
  });
  const { x, y } = axes(surface, across, up, { grid: false, left: 56 });
  const [low = 0, high = 1] = extent(cells, (cell) => cell[measure]);
  const best = bestOf(cells);
  for (const cell of cells) {
    const box = /** @type {const} */ ([
      x(cell.column - 0.5) + 1,
      y(cell.row + 0.5) + 1,
      x(1) - x(0) - 2,
      y(0) - y(1) - 2,
    ]);
    context.fillStyle = measure === "auc" ? palette.accent : palette.odd;
    context.globalAlpha = 0.05 + (0.42 * (cell[measure] - low)) / (high - low || 1);
    context.fillRect(...box);
    Object.assign(context, {
      globalAlpha: 1,
      fillStyle: palette.ink,
      strokeStyle: palette.ink,
      lineWidth: 2,
    });
    context.fillText(
      measure === "auc" ? fixed(cell.auc, 3) : percent(cell[measure]),
      x(cell.column),
      y(cell.row),
    );
    if (cell === best) context.strokeRect(...box);
  }
}

export class Grid {
  /** @type {Search | undefined} */
  search;
  running = false;
  /** @type {string | undefined} */
  #id;
  /** @type {string[]} */
  #axes = [];
  #runs = 0;

  /** @param {StudyView} view */
  constructor(view) {
    this.view = view;
  }

  /** The present choices, falling back where an earlier one no longer applies. */
  #choices() {
    const ids = this.view.chosen.filter((id) => !detector(id).preset);
    const id = ids.find((one) => one === this.#id) ?? ids[0];
    if (!id) return undefined;
    const own = parametersOf([id]).filter(
      ({ stops, name }) => stops.length && name !== COMPONENTS.name,
    );
    const offered = [...own, COMPONENTS];
    const across = offered.find(({ name }) => name === this.#axes[0]) ?? offered[0];
    const others = offered.filter((parameter) => parameter !== across);
    return {
      ids,
      id,
      offered,
      others,
      parameters: [across, others.find(({ name }) => name === this.#axes[1]) ?? others[0]],
    };
  }

  /** @param {string} id @param {Parameter[]} parameters */
  #start(id, parameters) {
    const { view } = this;
    const { images, state, taskClass: normal } = view;
    if (!images) return;
    const [columns, rows] = parameters.map(valuesOf);
    const places = cross(rows.keys(), columns.keys());
    view.follow("grid", ++this.#runs, async (signal) => {
      const search = (this.search = /** @type {Search} */ ({
        parameters,
        cells: [],
        total: places.length,
      }));
      this.running = true;
      view.requestUpdate();
      await spread(places, async ([row, column], lane) => {
        const settings = { [parameters[0].name]: columns[column], [parameters[1].name]: rows[row] };
        const options = imageOptions(id, { ...state, ...settings });
        const trial = await run(lane, "trial", { set: images.set, normal, options }, { signal });
        // In grid order, so that a tie for the best cell does not depend on which worker was faster.
        search.cells = [...search.cells, { ...trial, row, column, settings }].sort(
          (a, b) => a.row - b.row || a.column - b.column,
        );
        view.requestUpdate();
      }).finally(() => {
        this.running = false;
        view.requestUpdate();
      });
    });
  }

  /** @param {Search} search */
  #renderResult(search) {
    const [words, best] = [text.grid, bestOf(search.cells)];
    if (!best) return nothing;
    const setting = (/** @type {Cell} */ cell) =>
      search.parameters.map(({ name, label }) => `${label} ${cell.settings[name]}`).join(", ");
    const plot = (/** @type {Measure} */ measure) => {
      const { name, caption } = words.measures[measure];
      const label = `${name}. ${search.cells.map((cell) => `${setting(cell)}: ${fixed(cell[measure], 3)}`).join("; ")}`;
      return figure(heatMap, { ...search, measure }, { name, caption, label, shape: "tall" });
    };
    const apply = () => this.view.change(best.settings);
    return html`<div class="pair">${plot("auc")}${plot("falsePositiveRate")}</div>
      <div class="row">
        <span>${words.best(setting(best), best.auc, best.falsePositiveRate)}</span>
        <button ?disabled=${this.running || this.view.locks("settings")} @click=${apply}>
          ${words.apply}
        </button>
      </div>`;
  }

  render() {
    const [{ view, search }, words, choices] = [this, text.grid, this.#choices()];
    if (!choices) return nothing;
    const { ids, id, offered, others, parameters } = choices;
    const axis = (/** @type {number} */ index, /** @type {Parameter[]} */ options) =>
      select(
        words.axes[index],
        options.map(({ name, label }) => [name, label]),
        parameters[index].name,
        (name) => {
          this.#axes[index] = name;
          view.requestUpdate();
        },
      );
    const choose = (/** @type {string} */ chosen) => {
      this.#id = chosen;
      view.requestUpdate();
    };
    return html`<section class="card stack">
      <h2>${words.title}</h2>
      <p class="hint">${words.caption}</p>
      <div class="row">
        ${select(
          text.why.detector,
          ids.map((one) => [one, detector(one).name]),
          id,
          choose,
        )}
        ${axis(0, offered)} ${axis(1, others)} ${view.renderClassPicker()}
        <button
          ?disabled=${!view.images}
          @click=${() => (this.running ? view.cancel("grid") : this.#start(id, parameters))}
        >
          ${this.running ? words.stop : words.start}
        </button>
        ${this.running && search ? progress(words.searching, search.cells.length / search.total) : nothing}
      </div>
      ${search && this.#renderResult(search)}
    </section>`;
  }
}
