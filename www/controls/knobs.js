/** A lesson's step: only its figures, and the knobs that it is about. */

import { html, nothing } from "lit";
import { COMPONENTS, PARAMETERS } from "../detectors.js";
import { text } from "../text.js";
import { checkbox } from "./fields.js";
import { parameterField, parametersOf, settingSwitch } from "./settings.js";

/** @param {import("../state/store.js").Session} session @param {string[]} chosen @param {import("../../pkg/misfit.js").Options} [given] */
export function stepKnobs(session, chosen, given) {
  const { settings, change } = session;
  const offered = [
    ...(settings.view === "digits" ? [COMPONENTS] : []),
    ...parametersOf(session, chosen, { given }),
    ...PARAMETERS,
  ];
  const knob = (/** @type {string} */ name) => {
    const parameter = offered.find((one) => one.name === name);
    if (parameter) return parameterField(session, parameter, given);
    if (name === "standardize" || name === "reduce") return settingSwitch(session, name);
    return checkbox(text.data.handwriting, settings.handwriting, (handwriting) =>
      change({ handwriting }),
    );
  };
  const { knobs = [] } = settings.taught ?? {};
  return knobs.length
    ? html`<fieldset class="step-knobs" ?disabled=${session.locks("settings")}>
        ${knobs.map(knob)}
      </fieldset>`
    : nothing;
}
