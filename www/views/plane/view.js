/** The Plane view: several detectors side by side on points that the visitor can edit. */

import { html, nothing } from "lit";
import { cardHeading, segmented, select } from "../../controls/fields.js";
import {
  detectorPicker,
  parameterFields,
  parametersOf,
  settingSwitch,
} from "../../controls/settings.js";
import { DETECTORS, detector, ownOptions, plainDetectors } from "../../detectors.js";
import { latest } from "../../engine/latest.js";
import { LANES, run } from "../../engine/pool.js";
import { define } from "../../part.js";
import { captioned } from "../../plots/plot.js";
import { PARAMETER_NAMES } from "../../state.js";
import { text } from "../../text.js";
import { View, markReady, measure } from "../view.js";
import { Editor, fromSteps } from "./editor.js";
import { paintPanel } from "./paint.js";

/**
 * @import { Scene, ScenePoint, Working } from "../../../pkg/misfit.js"
 * @typedef {{ lane: number, spec: import("../../engine/jobs/plane.js").PanelSpec, fit: import("./paint.js").Fit }} Panel
 */

const MOST_PANELS = 6;

export class PlaneView extends View {
  /** @type {ScenePoint[]} */
  points = [];
  /** @type {Scene | undefined} */
  #scene;
  #editor = new Editor(this);
  /** @type {Record<string, Panel>} */
  #panels = {};
  /** @type {Record<string, Working>} For the hovered point. */
  #workings = {};
  /** @type {number | undefined} */
  #changedAt;
  #refit = latest(() => this.#fit(), this.fail);
  #showWorking = latest(() => this.#fetchWorking(), this.fail);

  get bounds() {
    return this.#scene?.bounds ?? [];
  }

  get #chosen() {
    return plainDetectors(this.state, this.#scene?.detectors ?? []).slice(0, MOST_PANELS);
  }

  /** @param {Map<PropertyKey, unknown>} changed */
  willUpdate(changed) {
    const { scene: id, seed } = this.state;
    this.follow("scene", [id, seed], async (signal) => {
      [this.#scene, this.#panels, this.#editor.hovered, this.#editor.cursor] = [
        undefined,
        {},
        undefined,
        undefined,
      ];
      this.#scene = await run(LANES.main, "scene", { id, seed }, { signal, urgent: true });
      this.#follow();
    });
    if (changed.has("state")) this.#follow();
  }

  #follow() {
    if (!this.#scene) return;
    this.points = this.state.points
      ? fromSteps(this.state.points, this.bounds)
      : this.#scene.points;
    this.#changedAt ??= performance.now();
    this.error = undefined;
    this.#refit();
  }

  async #fit() {
    const [scene, { points, state }, changedAt] = [this.#scene, this, this.#changedAt];
    this.#changedAt = undefined;
    if (!scene) return;
    const ids = points.some((point) => !point.unseen) ? this.#chosen : [];
    const panels = ids.map(async (id, index) => {
      const options = {
        ...ownOptions(id, state, scene.options),
        scale: state.standardize ? scene.options.scale : undefined,
      };
      const spec = {
        slot: `${this.app.owner}/plane-${index}`,
        points,
        bounds: scene.bounds,
        options,
      };
      const lane = index % 2 ? LANES.second : LANES.main;
      return /** @type {const} */ ([id, { lane, spec, fit: await run(lane, "panel", { spec }) }]);
    });
    const fitted = Object.fromEntries(await Promise.all(panels));
    if (scene !== this.#scene) return;
    this.#panels = fitted;
    this.#showWorking();
    this.requestUpdate();
    await this.updateComplete;
    if (changedAt !== undefined) measure("misfit:plane", changedAt);
    markReady();
  }

  onHover() {
    this.#workings = {};
    this.#showWorking();
    this.requestUpdate();
  }

  async #fetchWorking() {
    const { hovered } = this.#editor;
    const requests = Object.entries(this.#panels).map(async ([id, { lane, spec }]) => {
      const point = spec.points[hovered ?? -1];
      return [id, point && (await run(lane, "working", { spec, point }))];
    });
    const workings = Object.fromEntries(await Promise.all(requests));
    if (hovered === undefined || hovered !== this.#editor.hovered) return;
    this.#workings = workings;
    this.requestUpdate();
  }

  /** What a panel says in words: about the hovered point if there is one. @param {string} id */
  #describe(id) {
    const [words, fit, { hovered }, working] = [
      text.plane,
      this.#panels[id]?.fit,
      this.#editor,
      this.#workings[id],
    ];
    if (!fit) return this.points.length ? "" : words.empty;
    if (hovered === undefined || hovered >= fit.ranks.length) {
      const planted = this.points.flatMap((point, index) =>
        point.planted ? [fit.flags[index]] : [],
      );
      const summary = words.flagged(
        fit.flags.filter(Boolean).length,
        fit.flags.length,
        planted.filter(Boolean).length,
        planted.length,
      );
      return [summary, ...fit.notes.map(text.engine.note)].join(" ");
    }
    const row = this.points[hovered]?.unseen
      ? -1
      : this.points.slice(0, hovered).filter((point) => !point.unseen).length;
    const roles =
      working?.roles
        .filter(({ rows }) => rows.includes(row))
        .map(({ name }) => words.roles[name] ?? name) ?? [];
    const figures =
      working?.figures.map(([name, value]) => words.figures[name]?.(value) ?? `${name} ${value}`) ??
      [];
    return [
      words.rank(fit.ranks[hovered], fit.ranks.length, fit.flags[hovered]),
      ...roles,
      ...figures,
    ].join(" ");
  }

  /** @param {string} id */
  #renderPanel(id) {
    const [editor, entry, { points, bounds }] = [this.#editor, detector(id), this];
    const { hovered, cursor } = editor;
    const labels = text.plane.scenes[this.state.scene].axes;
    const description = this.#describe(id);
    return html`<section class="card detector">
      ${cardHeading(entry)}
      <figure>
        <misfit-plot
          class="plane"
          role="application"
          tabindex="0"
          aria-label=${`${entry.name}. ${description}`}
          aria-describedby="plane-keys"
          .painter=${paintPanel}
          .data=${{ detector: entry, points, bounds, labels, fit: this.#panels[id]?.fit, working: this.#workings[id], hovered, cursor }}
          @pointerdown=${editor.down}
          @touchstart=${editor.touchStart}
          @pointermove=${editor.move}
          @pointerup=${editor.up}
          @pointercancel=${editor.up}
          @pointerleave=${editor.leave}
          @keydown=${editor.key}
        ></misfit-plot>
        ${captioned(description, entry.name)}
      </figure>
    </section>`;
  }

  /** A scene brings its own detectors and settings. @param {string} scene */
  #open(scene) {
    this.change({
      ...Object.fromEntries(PARAMETER_NAMES.map((name) => [name, undefined])),
      scene,
      points: undefined,
      detectors: undefined,
    });
  }

  #renderTools() {
    const [words, editor] = [text.plane, this.#editor];
    const choose = (/** @type {boolean} */ erasing) => {
      editor.erasing = erasing;
      this.requestUpdate();
    };
    return html`<div class="row">
      ${segmented(
        words.tool,
        [
          [false, words.add],
          [true, words.erase],
        ],
        editor.erasing,
        choose,
      )}
      <button ?disabled=${!this.state.points} @click=${() => this.change({ points: undefined })}>
        ${words.restore}
      </button>
    </div>`;
  }

  /** @param {Scene} scene */
  #renderSettings(scene) {
    return html`<fieldset
      class="card stack"
      aria-label=${text.settings.title}
      ?disabled=${this.locks("settings")}
    >
      ${parameterFields(this, parametersOf(this.#chosen), scene.options)}
      ${scene.options.scale ? settingSwitch(this, "standardize") : nothing}
      ${detectorPicker(this, DETECTORS, this.#chosen, MOST_PANELS)}
    </fieldset>`;
  }

  render() {
    const [words, { scene }] = [text.plane, this.state];
    /** @type {[string, string][]} */
    const scenes = Object.entries(words.scenes).map(([id, { name }]) => [id, name]);
    const spoken =
      this.#editor.cursor && this.#editor.hovered !== undefined
        ? this.#chosen.map((id) => `${detector(id).name}: ${this.#describe(id)}`)
        : [];
    return html`
      <div class="toolbar">
        ${this.shows("scenes") ? select(words.scene, scenes, scene, (id) => this.#open(id), this.locks("scenes")) : nothing}
        ${this.locks("points") ? nothing : this.#renderTools()}
      </div>
      ${this.renderError()}
      ${this.state.lesson ? nothing : html`<p class="prose">${words.scenes[scene].caption}</p>`}
      <div class="panels">${this.#scene && this.#chosen.map((id) => this.#renderPanel(id))}</div>
      <p class="hint">${words.key} <span id="plane-keys">${words.keys}</span></p>
      <p class="unseen" role="status">${spoken.join(" ")}</p>
      ${this.#scene && this.shows("settings") ? this.#renderSettings(this.#scene) : nothing}
    `;
  }
}

define("misfit-plane", PlaneView);
