/** The registry as the views see it, and the options that the page's settings give each detector. */

import { presets } from "../js/presets.js";
import catalogue from "../pkg/catalogue.js";
import { text } from "./text.js";

/**
 * @import { Entry, Options, Parameter as AnyParameter } from "../pkg/misfit.js"
 * @import { Name, Settings } from "./state/settings.js"
 * @typedef {Exclude<keyof Options, "detector" | "classes" | "missing" | "features" | "holdout" | "pca" | "scale" | "seed">} ParameterName
 * @typedef {Omit<AnyParameter, "name"> & { name: ParameterName }} Parameter A detector's own option.
 * @typedef {Omit<Entry, "parameters"> & { parameters: Parameter[], index: number, fewest: number, preset?: Options }} Detector
 *   `index` picks its colour, mark and dash. A preset is a whole pipeline for images, and has no settings.
 */

export const HELD_OUT = 0.2;
export const PAPER_COMPONENTS = Number(presets.paperOcsvm.pca);
export const PAPER_PAIR = [presets.paperOcsvm, presets.paperForest].map((preset) =>
  String(preset.detector),
);

/** @param {AnyParameter} parameter */
const translated = (parameter) =>
  /** @type {Parameter} */ ({ ...parameter, ...text.parameters[parameter.name] });

/** @param {string} name */
const optionNamed = (name) =>
  translated(/** @type {AnyParameter} */ (catalogue.parameters.find((one) => one.name === name)));

/** @template {{ id: string }} T @param {T[]} list @param {unknown} id */
const find = (list, id) => /** @type {T} */ (list.find((entry) => entry.id === id));

const registry = catalogue.detectors.map((entry, at) => ({
  ...entry,
  fewest: catalogue.fewest[at],
}));
const listedPresets = catalogue.presets.flatMap(({ id, listing, options }) =>
  listing
    ? {
        ...find(registry, options.detector),
        ...listing,
        id,
        parameters: [],
        preset: options,
      }
    : [],
);

/** @type {Detector[]} */
export const IMAGE_DETECTORS = [...listedPresets, ...registry].map((entry, index) => ({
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

/** Every detector's options, each once. */
export const PARAMETERS = [
  ...new Set(DETECTORS.flatMap((entry) => entry.parameters.map(({ name }) => name))),
].map(optionNamed);
export const SEED = optionNamed("seed");
export const COMPONENTS = { ...optionNamed("components"), default: PAPER_COMPONENTS };

/** These move a threshold, and cannot change a score. @param {Parameter} parameter */
export const onlyMovesThreshold = ({ name }) => ["contamination", "eps", "cutoff"].includes(name);

/** Whether a detector's model of images may change with a setting. @param {string} id @param {Name} setting */
export function dependsOn(id, setting) {
  const { preset, parameters } = detector(id);
  if (["features", "reduce", "standardize", "components"].includes(setting)) return !preset;
  const named = (/** @type {Parameter} */ { name }) => name === setting;
  return parameters.some(named) || !PARAMETERS.some(named);
}

/** The chosen detectors that work on plain numbers. @param {Settings} settings @param {string[]} usual */
export function plainDetectors(settings, usual) {
  const chosen = settings.detectors?.filter((id) => !detector(id).preset);
  return chosen?.length ? chosen : usual;
}

/** The parameters of a detector that have an effect. @param {string} id @param {Settings} settings @param {Options} [fallback] */
export function activeParameters(id, settings, fallback = {}) {
  const isLinear = (settings.kernel ?? fallback.kernel) === "linear";
  return detector(id).parameters.filter(({ name }) => !(name === "gamma" && isLinear));
}

/**
 * A detector's own parameters, from the first source that sets each.
 * @param {string} id @param {Settings} settings @param {Options} [fallback] @returns {Options}
 */
export function ownOptions(id, settings, fallback = {}) {
  const values = activeParameters(id, settings, fallback).map(({ name }) => [
    name,
    settings[name] ?? fallback[name],
  ]);
  return {
    ...Object.fromEntries(values.filter(([, value]) => value !== undefined)),
    detector: id,
    seed: settings.seed,
  };
}

/** Such a detector gets the images as they are. @param {string} id */
export const reducesByItself = (id) =>
  detector(id).parameters.some(({ name }) => ["components", "code"].includes(name));

/** Options for images, with the paper's protocol as the default. @param {string} id @param {Settings} settings @returns {Options} */
export function imageOptions(id, settings) {
  const { preset } = detector(id);
  if (preset) return { ...preset, holdout: undefined, seed: settings.seed };
  const components = settings.components ?? PAPER_COMPONENTS;
  const options = { ...ownOptions(id, settings, { components }), features: settings.features };
  if (reducesByItself(id)) return options;
  return {
    ...options,
    pca: settings.reduce ? components : undefined,
    scale: settings.standardize ? "standard" : undefined,
  };
}

/** As `imageOptions`, with the threshold set on images that the fit never saw. @param {string} id @param {Settings} settings */
export const heldOutOptions = (id, settings) => ({
  ...imageOptions(id, settings),
  holdout: HELD_OUT,
});

/** Options for the Plane, with the scene's as the default. @param {string} id @param {Settings} settings @param {{ options: Options }} scene @returns {Options} */
export const sceneOptions = (id, settings, { options }) => ({
  ...ownOptions(id, settings, options),
  scale: settings.standardize ? options.scale : undefined,
});
