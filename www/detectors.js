/** The registry as the views see it, and the options that the page's settings give each detector. */

import { presets } from "../js/presets.js";
import catalogue from "../pkg/catalogue.js";
import { text } from "./text.js";

/**
 * @import { Entry, Options, Parameter } from "../pkg/misfit.js"
 * @import { State } from "./state.js"
 * @typedef {Entry & { index: number, preset?: Options }} Detector `index` picks its colour, mark and
 *   dash. A preset is a whole pipeline for images, and has no settings.
 */

const HELD_OUT = 0.2;
export const PAPER_COMPONENTS = Number(presets.paperOcsvm.pca);
export const PAPER_PAIR = [presets.paperOcsvm, presets.paperForest].map((preset) =>
  String(preset.detector),
);

/** @param {Parameter} parameter */
const translated = (parameter) => ({ ...parameter, ...text.parameters[parameter.name] });

/** @template {{ id: string }} T @param {T[]} list @param {unknown} id */
const find = (list, id) => /** @type {T} */ (list.find((entry) => entry.id === id));

const listedPresets = catalogue.presets.flatMap(({ id, listing, options }) =>
  listing
    ? {
        ...find(catalogue.detectors, options.detector),
        ...listing,
        id,
        parameters: [],
        preset: options,
      }
    : [],
);

/** @type {Detector[]} */
export const IMAGE_DETECTORS = [...listedPresets, ...catalogue.detectors].map((entry, index) => ({
  ...entry,
  ...text.detectors[entry.id],
  parameters: entry.parameters.map(translated),
  index,
}));

/** Those that work on plain numbers. */
export const DETECTORS = IMAGE_DETECTORS.filter((entry) => !entry.preset);

/** Speaks for the pad, and judges each class apart. */
export const LEAD = IMAGE_DETECTORS[0].id;

/** @param {string} id */
export const detector = (id) => find(IMAGE_DETECTORS, id);

export const COMPONENTS = {
  .../** @type {Parameter} */ (
    DETECTORS.flatMap((entry) => entry.parameters).find(({ name }) => name === "components")
  ),
  default: PAPER_COMPONENTS,
};

/** The chosen detectors that work on plain numbers. @param {State} state @param {string[]} usual */
export function plainDetectors(state, usual) {
  const chosen = state.detectors?.filter((id) => !detector(id).preset);
  return chosen?.length ? chosen : usual;
}

/**
 * A detector's own parameters, from the first source that sets each.
 * @param {string} id @param {State} state @param {Record<string, any>} [fallback]
 * @returns {Options}
 */
export function ownOptions(id, state, fallback = {}) {
  const values = detector(id).parameters.map(({ name }) => [name, state[name] ?? fallback[name]]);
  return {
    ...Object.fromEntries(values.filter(([, value]) => value !== undefined)),
    detector: id,
    seed: state.seed,
  };
}

/** Options for images, with the paper's protocol as the default. @param {string} id @param {State} state @returns {Options} */
export function imageOptions(id, state) {
  const { preset } = detector(id);
  if (preset) return { ...preset, holdout: undefined, seed: state.seed };
  const components = state.components ?? PAPER_COMPONENTS;
  const options = {
    ...ownOptions(id, state, { components }),
    features: /** @type {any} */ (state.features),
  };
  // A detector that takes components does its own reducing.
  if (options.components) return options;
  return {
    ...options,
    pca: state.reduce ? components : undefined,
    scale: state.standardize ? "standard" : undefined,
  };
}

/** As `imageOptions`, with the threshold set on images that the fit never saw. @param {string} id @param {State} state */
export const heldOutOptions = (id, state) => ({
  ...imageOptions(id, state),
  holdout: HELD_OUT,
});
