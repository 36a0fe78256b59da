/** The Plane view: several detectors side by side on points that the visitor can edit. */

import { minIndex } from "d3-array";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { cardHeading, segmented, select } from "../../controls/fields.js";
import {
  detectorPicker,
  parameterField,
  parameterFields,
  parametersOf,
  settingSwitch,
  settingsButton,
  workspace,
} from "../../controls/settings.js";
import { stepKnobs } from "../../controls/knobs.js";
import { stepper } from "../../controls/stepper.js";
import {
  DETECTORS,
  detector,
  sceneOptions,
  plainDetectors,
  reducesByItself,
} from "../../detectors.js";
import { LANES, run } from "../../engine/engine.js";
import { notebookOffer, takeaway } from "../../export/takeaway.js";
import { PROPERTY, define } from "../../part.js";
import { captioned } from "../../plots/plot.js";
import { MAX_PLANE_POINTS } from "../../state/codecs.js";
import { isSame } from "../../state/change.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { idOf, latestOf } from "../../work.js";
import { View, outdatedIf, renderPending } from "../view.js";
import { describePanel } from "./describe.js";
import * as editor from "./editor.js";
import { paintPanel } from "./paint.js";
import { paintMargin, stepsOf } from "./steps.js";

/**
 * @import { Scene } from "../../../pkg/misfit.js"
 * @import { Edit, Pointing, Sheet } from "./editor.js"
 * @typedef {ReturnType<PlaneView["requestPanel"]>} Panel
 */

const MOST_PANELS = 6;

export class PlaneView extends View {
  static properties = { pointing: PROPERTY };
  /** @type {number | undefined} */
  #changedAt;
  /** @type {{ steps: unknown, scene: Scene, points: Scene["points"] } | undefined} */
  #edited;
  /** @type {{ id: string, steps: import("./steps.js").Step[] } | undefined} */
  #explained;

  constructor() {
    super();
    /** @type {Pointing} */
    this.pointing = {};
  }

  /** @param {Map<PropertyKey, any>} changed */
  willUpdate(changed) {
    if (!changed.has("session")) return;
    this.#changedAt ??= performance.now();
    const before = changed.get("session")?.settings;
    const { scene, seed } = this.session.settings;
    if (before?.scene !== scene || before?.seed !== seed) this.pointing = {};
  }

  /** @param {Scene} scene @param {Sheet} sheet @param {string} id @param {number} place */
  requestPanel(scene, { points, bounds }, id, place) {
    const { work, session } = this;
    const { settings } = session;
    const { cursor } = this.pointing;
    const options = sceneOptions(id, settings, scene);
    const spec = { slot: `${this.app.owner}/plane-${place}`, points, bounds, options };
    const lane = place % 2 ? LANES.second : LANES.first;
    const inputs = [idOf(settings.points), options];
    const fitting = points.some((point) => !point.unseen)
      ? work.follow(`panel/${idOf(scene)}/${id}`, inputs, (context) =>
          run(lane, "panel", { spec }, context),
        )
      : undefined;
    // While a point is dragged the last fit stays in view. Once one is added or erased, only its field can.
    const field = latestOf(fitting);
    const fit = field?.flags.length === points.length ? field : undefined;
    const hovered = settings.explain ? this.#explainedPoint(points, fit) : this.pointing.hovered;
    const point = points[hovered ?? -1];
    const working =
      point &&
      fitting?.value &&
      work.get(`working/${id}`, [idOf(fitting.value), hovered], ({ signal }) =>
        run(lane, "working", { spec, point }, { signal }),
      );
    const overview =
      settings.explain && fitting?.value
        ? work.get("overview", idOf(fitting.value), ({ signal }) =>
            run(lane, "overview", { spec }, { signal }),
          )
        : undefined;
    const { axes } = text.plane.scenes[settings.scene];
    return {
      fitting,
      overview: overview?.value,
      data: {
        detector: detector(id),
        points,
        bounds,
        axes,
        field,
        fit,
        working: working?.value,
        hovered,
        cursor,
      },
    };
  }

  /** The point that was picked, or else the oddest. Only points that were trained on have drops. @param {Scene["points"]} points @param {import("./paint.js").Fit} [fit] */
  #explainedPoint(points, fit) {
    const { point = Infinity, explain = "" } = this.session.settings;
    if (!fit) return undefined;
    if (point < points.length) return point;
    return minIndex(fit.ranks, (rank, at) =>
      reducesByItself(explain) && points[at].unseen ? undefined : rank,
    );
  }

  /** @param {Sheet} sheet @param {Edit} edit */
  #apply(sheet, { pointing, points }) {
    const { settings, change, locks } = this.session;
    const isPicked =
      (pointing.gesture ?? pointing.cursor ?? points) && pointing.hovered !== undefined;
    if (settings.explain && isPicked && !points) change({ point: pointing.hovered });
    const isAllowed = points && !locks("points") && points.length <= MAX_PLANE_POINTS;
    if (isAllowed)
      change(
        {
          points: editor.toSteps(points, sheet.bounds),
          point: settings.explain ? pointing.hovered : undefined,
        },
        { midGesture: Boolean(pointing.gesture) },
      );
    else if (this.pointing.gesture && !pointing.gesture) change({});
    this.pointing =
      points && !isAllowed ? { ...pointing, hovered: this.pointing.hovered } : pointing;
  }

  /** @param {Scene} scene @param {Panel} panel */
  #renderKnobs({ options: given }, { fitting, data }) {
    const { session } = this;
    const used = () => latestOf(fitting)?.options;
    const parameters = parametersOf(session, [data.detector.id], { given, used });
    if (!session.shows("settings") || session.figures || parameters.length === 0) return nothing;
    return html`<fieldset
      class="knobs"
      aria-label=${text.plane.knobs(data.detector.name)}
      ?disabled=${session.locks("settings")}
    >
      ${parameters.map((parameter) => parameterField(session, parameter, given))}
    </fieldset>`;
  }

  /** The steps of the working. The last ones stay while a point or a knob is dragged. @param {Panel} panel */
  #stepsIn({ data, overview }) {
    const { id } = data.detector;
    if (data.working && overview)
      this.#explained = { id, steps: stepsOf(data, data.working, overview) };
    return this.#explained?.id === id && data.points.length ? this.#explained.steps : [];
  }

  /** @param {import("./steps.js").Step[]} steps @param {import("./steps.js").Step | undefined} step @param {unknown} knobs @param {boolean} isOutdated */
  #renderWorking(steps, step, knobs, isOutdated) {
    return html`<div class="stack working">
      ${stepper(this.session, "explainStep", Math.max(0, steps.length - 1))}
      <div class="stack ${outdatedIf(isOutdated)}">
        <p class="said" aria-live="polite">${step?.said}</p>
        ${step?.formulas?.map((line) => html`<p class="formula">${line}</p>`)}
        ${step?.side && this.session.pictures("margin") ? html`<misfit-plot class="short" role="img" aria-label=${step.said} .painter=${paintMargin} .data=${step.side}></misfit-plot>` : nothing}
      </div>
      ${knobs}
    </div>`;
  }

  /** @param {Scene} scene @param {Sheet} sheet @param {Panel} panel */
  #renderPanel(scene, sheet, panel) {
    const { fitting, data } = panel;
    const { settings, change, shows } = this.session;
    const steps = settings.explain ? this.#stepsIn(panel) : undefined;
    const step = steps?.[Math.min(settings.explainStep ?? Infinity, steps.length - 1)];
    /** @param {(sheet: Sheet, pointing: Pointing, event: PointerEvent) => Edit} handler */
    const on = (handler) => (/** @type {PointerEvent} */ event) => {
      if (event.type === "pointerdown")
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#apply(sheet, handler(sheet, this.pointing, event));
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const edit = editor.key(sheet, this.pointing, event);
      if (!edit) return;
      event.preventDefault();
      event.stopPropagation();
      this.#apply(sheet, edit);
    };
    // A finger on a point drags it; anywhere else it may scroll the page.
    const onTouch = {
      passive: false,
      handleEvent: (/** @type {Event} */ event) =>
        this.pointing.gesture === "drag" && !this.session.locks("points") && event.preventDefault(),
    };
    const { name } = data.detector;
    const description = describePanel(data);
    const isPending =
      fitting && !fitting.value && (fitting.status !== "running" || fitting.progress !== undefined);
    const knobs = this.#renderKnobs(scene, panel);
    const toggle = html`<button
      class=${steps ? "quiet" : "link"}
      data-how=${data.detector.id}
      aria-label=${steps ? text.how.close : text.cards.howLabel(name)}
      @click=${() => change({ explain: steps ? undefined : data.detector.id, explainStep: steps ? undefined : 0 })}
    >
      ${steps ? text.close : text.cards.how}
    </button>`;
    return html`<section class=${steps ? "card detector panel explained" : "card detector panel"}>
      ${shows("detectors") && !this.session.figures ? toggle : nothing}
      ${cardHeading(data.detector, isPending ? renderPending(fitting, text.cards.training) : nothing)}
      <div class="bench">
        <figure class="sheet ${outdatedIf(fitting?.outdated)}">
          <misfit-plot
            class="plane"
            role="application"
            tabindex="0"
            aria-label=${`${name}. ${description}`}
            aria-describedby="plane-keys"
            .painter=${paintPanel}
            .data=${{ ...data, step: data.working && step }}
            @pointerdown=${on(editor.press)}
            @touchstart=${onTouch}
            @pointermove=${on(editor.move)}
            @pointerup=${on(editor.lift)}
            @pointercancel=${on(editor.lift)}
            @pointerleave=${on(editor.leave)}
            @keydown=${onKey}
          ></misfit-plot>
          ${captioned(steps ? `${describePanel({ ...data, working: undefined })} ${text.plane.pick}` : description, name)}
        </figure>
        ${steps ? this.#renderWorking(steps, step, knobs, !data.working) : knobs}
      </div>
    </section>`;
  }

  #renderTools() {
    const { settings, change, undo, locks } = this.session;
    const words = text.plane;
    if (locks("points")) return nothing;
    /** @type {[boolean, string][]} */
    const tools = [
      [false, words.add],
      [true, words.erase],
    ];
    return html`<div class="row">
      ${segmented(words.tool, tools, settings.erase, (erase) => change({ erase }))}
      <button ?disabled=${!undo} @click=${undo}>${text.pad.undo}</button>
      <button
        ?disabled=${isSame("points", settings.points, settings.restore)}
        @click=${() => change({ points: settings.restore })}
      >
        ${words.restore}
      </button>
    </div>`;
  }

  #renderScenePicker() {
    const { settings, change, allows } = this.session;
    /** @type {[string, string][]} */
    const scenes = Object.entries(text.plane.scenes).map(([id, { name }]) => [id, name]);
    const isLocked = scenes.some(([scene]) => !allows({ scene }));
    return select(text.plane.scene, scenes, settings.scene, (scene) => change({ scene }), isLocked);
  }

  /** The same list until the points change, so that one panel's result does not redraw the others. @param {Scene} scene */
  #pointsIn(scene) {
    const steps = this.session.settings.points;
    if (!steps) return scene.points;
    if (this.#edited?.steps !== steps || this.#edited.scene !== scene)
      this.#edited = { steps, scene, points: editor.fromSteps(steps, scene.bounds) };
    return this.#edited.points;
  }

  /** @param {Scene} scene */
  #chosenIn({ detectors, leading }) {
    const { settings } = this.session;
    const usual = settings.allPanels ? detectors : detectors.slice(0, leading);
    return plainDetectors(settings, usual).slice(0, MOST_PANELS);
  }

  /** @param {Scene} scene */
  #renderSettings(scene) {
    const { session } = this;
    return [
      detectorPicker(session, DETECTORS, this.#chosenIn(scene), MOST_PANELS),
      scene.options.scale ? settingSwitch(session, "standardize") : nothing,
      parameterFields(session, []),
    ];
  }

  /** @param {Scene} scene */
  #renderScene(scene) {
    const { settings } = this.session;
    const { bounds } = scene;
    const sheet = {
      points: this.#pointsIn(scene),
      bounds,
      erases: settings.erase,
    };
    const shown = settings.explain ? [settings.explain] : this.#chosenIn(scene);
    const panels = shown.map((id, place) => this.requestPanel(scene, sheet, id, place));
    if (panels.every(({ fitting }) => fitting?.status !== "running")) this.#noteFinished();
    const isSpoken = this.pointing.cursor && this.pointing.hovered !== undefined;
    const spoken = isSpoken
      ? panels.map(({ data }) => `${data.detector.name}: ${describePanel(data)}`)
      : [];
    return html`<div class="planes">
        ${repeat(
          panels,
          ({ data }) => data.detector.id,
          (panel) => this.#renderPanel(scene, sheet, panel),
        )}
      </div>
      ${this.session.figures ? stepKnobs(this.session, shown, scene.options) : nothing}
      <ul class="key">
        ${text.plane.key.map(([sign, meaning]) => html`<li><b aria-hidden="true">${sign}</b> ${meaning}</li>`)}
      </ul>
      <p class="hint prose">${text.plane.leftOut}</p>
      <p class="hint prose">
        ${text.plane.pointing} <span id="plane-keys">${text.plane.keys}</span>
      </p>
      ${this.session.figures ? nothing : takeaway(this.session, [notebookOffer("plane", ({ planeNotebook }) => planeNotebook(panels.map(({ data }) => data)))])}
      <p class="unseen" role="status">${spoken.join(" ")}</p>`;
  }

  async #noteFinished() {
    const changedAt = this.#changedAt;
    this.#changedAt = undefined;
    await this.updateComplete;
    if (changedAt !== undefined) measure("misfit:plane", changedAt);
    markReady();
  }

  render() {
    const { settings, shows } = this.session;
    const { scene: id, seed } = settings;
    const scene = this.work.get("scene", [id, seed], ({ signal }) =>
      run(LANES.quick, "scene", { id, seed }, { signal, urgent: true }),
    ).value;
    const content = scene && this.#renderScene(scene);
    if (this.session.figures)
      return html`${this.renderErrors()}
        <div class="step"><div class="step-figures">${content}</div></div>`;
    const lead = html`
      <div class="toolbar">
        ${shows("scenes") ? this.#renderScenePicker() : nothing} ${this.renderActivity()}
        <div class="row">${this.#renderTools()}${settingsButton(this.session)}</div>
      </div>
      ${this.renderErrors()}
      ${settings.lesson || settings.explain ? nothing : html`<p class="prose">${text.plane.scenes[id].caption}</p>`}
      ${content}
    `;
    return workspace(this.session, { lead, settings: () => scene && this.#renderSettings(scene) });
  }
}

define("misfit-plane", PlaneView);
