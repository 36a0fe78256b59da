/** The settings that views share, built from the detectors' own descriptions. */

import { minIndex } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { SEED, activeParameters } from "../detectors.js";
import { LANES, run } from "../engine/engine.js";
import { uses } from "../state/change.js";
import { DEFAULTS, NAMES, changeOf, settingOf } from "../state/settings.js";
import { text } from "../text.js";
import { badge, checkbox, inputOf, select, toggled } from "./fields.js";
import { numberBox } from "./number-box.js";

/**
 * @import { Options } from "../../pkg/misfit.js"
 * @import { Detector, Parameter } from "../detectors.js"
 * @import { Session } from "../state/store.js"
 */

/** @param {Session} session @param {Detector[]} offered @param {string[]} chosen */
export function detectorPicker({ change }, offered, chosen, most = Infinity) {
  const box = (/** @type {Detector} */ entry) => {
    const isOn = chosen.includes(entry.id);
    const toggle = (/** @type {boolean} */ checked) =>
      change({ detectors: toggled(chosen, entry.id, checked) });
    return checkbox(badge(entry), isOn, toggle, isOn ? chosen.length === 1 : chosen.length >= most);
  };
  return html`<fieldset class="choices">
    <legend>${text.settings.detectors}</legend>
    ${offered.map(box)}
  </fieldset>`;
}

/**
 * Each parameter that has an effect, once. Where detectors disagree on its default, it shows none.
 * @param {Session} session @param {string[]} chosen
 * @param {{ given?: Options, used?: (id: string) => Options | undefined }} [sources]
 *   `given` is what a scene sets, and `used` what a finished fit took, as a default may follow the rows.
 */
export function parametersOf({ settings }, chosen, { given = {}, used } = {}) {
  /** @type {Map<string, Parameter>} */
  const merged = new Map();
  for (const id of chosen) {
    for (const parameter of activeParameters(id, settings, given)) {
      const { name } = parameter;
      const usual = parameter.default && Number(used?.(id)?.[name] ?? parameter.default);
      const agrees = !merged.has(name) || merged.get(name)?.default === usual;
      merged.set(name, { ...parameter, default: agrees ? usual : undefined });
    }
  }
  return [...merged.values()];
}

/** @param {Session} session @param {Parameter} parameter @param {Options} [given] What a scene sets. */
export function parameterField({ settings, change, revision }, parameter, given = {}) {
  const { name, label, help, stops, choices } = parameter;
  const value = settings[name] ?? given[name] ?? parameter.default;
  const hint = html`<small>${text.settings.inTermsOf(help, settings.view)}</small>`;
  if (typeof value === "string" || choices.length) {
    const options = choices.map((choice) => /** @type {[string, string]} */ ([choice, choice]));
    return html`<div class="field">
      ${select(label, options, String(value ?? choices[0]), (choice) => change({ [name]: choice }))}${hint}
    </div>`;
  }
  const stop =
    value === undefined ? stops.length >> 1 : minIndex(stops, (other) => Math.abs(other - value));
  const slide = (/** @type {Event} */ event) =>
    change({ [name]: stops[Number(inputOf(event).value)] }, { midGesture: event.type === "input" });
  return html`<div class="field">
    ${numberBox({ parameter, value, onChange: (typed) => change({ [name]: typed }), context: revision })}
    <input
      type="range"
      max=${stops.length - 1}
      aria-label=${text.settings.slider(label)}
      aria-valuetext=${value ?? text.settings.automatic}
      .value=${live(String(stop))}
      @input=${slide}
      @change=${slide}
    />
    ${hint}
  </div>`;
}

/** @param {Session} session */
function resetAll({ settings, change, isLocked }) {
  const isKnob = (/** @type {import("../state/settings.js").Name} */ name) =>
    settingOf(name).lockedBy?.some((lock) => lock === "settings" || lock === "threshold");
  const names = NAMES.filter(
    (name) => isKnob(name) && uses(settings.view, name) && !isLocked(name),
  );
  change(changeOf(names, (name) => DEFAULTS[name]));
}

/** @param {Session} session */
function seedField({ settings, change, isLocked, revision }) {
  const reseed = async () =>
    change({ seed: await run(LANES.quick, "freshSeed", undefined, { urgent: true }) });
  const onChange = (seed = DEFAULTS.seed) => change({ seed });
  return html`<fieldset class="field" ?disabled=${isLocked("seed")}>
    ${numberBox({ parameter: SEED, value: settings.seed, onChange, context: revision })}
    <div class="row"><button @click=${reseed}>${text.settings.newSeed}</button></div>
  </fieldset>`;
}

/** @param {Session} session @param {Parameter[]} parameters */
export function parameterFields(session, parameters) {
  return html`<div class="fields">
      ${parameters.map((parameter) => parameterField(session, parameter))} ${seedField(session)}
    </div>
    <div class="row">
      <button @click=${() => resetAll(session)}>${text.settings.reset}</button>
    </div>`;
}

/** @param {Session} session @param {"reduce" | "standardize" | "pcaOnAll"} name */
export const settingSwitch = ({ settings, change }, name) =>
  checkbox(text.settings[name], settings[name], (checked) => change({ [name]: checked }));

/** @param {Session} session */
export function settingsButton({ shows, isOpen, setOpen }) {
  if (!shows("settings")) return nothing;
  return html`<button
    class="disclose"
    aria-expanded=${isOpen("settings")}
    @click=${() => setOpen("settings", !isOpen("settings"))}
  >
    ${text.settings.title}
  </button>`;
}

/**
 * A view's results, with what `settingsButton` opens beside them.
 * @param {Session} session
 * @param {{ lead: unknown, settings: () => unknown, data?: unknown, files?: unknown, deeper?: unknown }} parts
 *   `data` and `files` have their own lock.
 */
export function workspace(
  { shows, isOpen, setOpen, locks },
  { lead, settings, data, files, deeper },
) {
  const hasPanel = shows("settings") && isOpen("settings");
  const panel = () =>
    html`<div class="card stack settings" role="group" aria-label=${text.settings.title}>
      <div class="row spread">
        <h2>${text.settings.title}</h2>
        <button aria-label=${text.settings.close} @click=${() => setOpen("settings", false)}>
          ${text.close}
        </button>
      </div>
      ${data}
      <fieldset class="stack" ?disabled=${locks("settings")}>${settings()}</fieldset>
      ${files}
    </div>`;
  return html`<div class=${hasPanel ? "workspace with-settings" : "workspace"}>
    <div class="results stack">${lead}</div>
    ${hasPanel ? panel() : nothing} ${deeper ? html`<div class="results">${deeper}</div>` : nothing}
  </div>`;
}
