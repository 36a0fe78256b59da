/** Every setting of the page, in one table that links, attributes and lessons all go through. */

import catalogue from "../pkg/catalogue.js";
import * as codecs from "./link/codecs.js";
import { text } from "./text.js";

export const LINK_VERSION = 1;
export const VIEWS = /** @type {const} */ (["digits", "study", "plane", "table"]);
export const THEMES = ["auto", "light", "dark"];
export const HIDEABLE = /** @type {const} */ ([
  "header",
  "share",
  "lessons",
  "normal",
  "data",
  "settings",
  "detectors",
  "why",
  "classes",
  "galleries",
  "curves",
  "audit",
  "claims",
  "figures",
  "sensitivity",
  "grid",
  "export",
  "scenes",
]);
export const LOCKABLE = /** @type {const} */ ([
  "view",
  "normal",
  "data",
  "settings",
  "threshold",
  "drawing",
  "scenes",
  "points",
]);

/**
 * Detector parameters are also settings, under their own names.
 * @typedef {object} Settings
 * @property {typeof VIEWS[number]} view
 * @property {number | "all"} normal
 * @property {string} data
 * @property {string} size
 * @property {number} seed
 * @property {string[]} [detectors] Absent: the view's own choice.
 * @property {string} features
 * @property {boolean} reduce
 * @property {boolean} standardize
 * @property {boolean} pcaOnAll
 * @property {codecs.Drawing} [drawing] Absent: an example.
 * @property {string} scene
 * @property {codecs.Points} [points] Absent: the scene's own.
 * @property {string} theme
 * @property {string[]} hide
 * @property {string[]} lock
 * @property {string} [lesson]
 * @property {number} [step]
 * @typedef {Settings & Record<string, any>} State
 */

/** @type {State} */
export const DEFAULTS = {
  view: "digits",
  normal: 3,
  data: "mnist",
  size: "quick",
  seed: 42,
  features: "pixels",
  reduce: true,
  standardize: true,
  pcaOnAll: false,
  scene: "gaussian",
  theme: "auto",
  hide: [],
  lock: [],
};

/** @param {string} name */
export const limitOf = (name) =>
  /** @type {import("../pkg/misfit.js").Parameter} */ (
    catalogue.parameters.find((parameter) => parameter.name === name)
  ).limit;

const parameters = catalogue.detectors.flatMap((entry) => entry.parameters);
export const PARAMETER_NAMES = [...new Set(parameters.map(({ name }) => name))];
const label = codecs.number({ min: 0, max: 255, whole: true });

/** @type {Record<string, codecs.Codec<any> & { item?: codecs.Codec<string> }>} */
export const CODECS = {
  view: codecs.oneOf(VIEWS),
  normal: {
    read: (value) => codecs.oneOf(["all"]).read(value) ?? label.read(value),
    write: String,
  },
  data: codecs.oneOf(["mnist", "fashion"]),
  size: codecs.oneOf(["quick", "full"]),
  seed: codecs.number(limitOf("seed")),
  detectors: codecs.listOf(
    [...catalogue.presets.filter(({ listing }) => listing), ...catalogue.detectors].map(
      ({ id }) => id,
    ),
  ),
  features: codecs.oneOf(["pixels", "strokes"]),
  reduce: codecs.flag,
  standardize: codecs.flag,
  pcaOnAll: codecs.flag,
  ...Object.fromEntries(
    parameters.map(({ name, choices }) => [
      name,
      choices.length ? codecs.oneOf(choices) : codecs.number(limitOf(name)),
    ]),
  ),
  scene: codecs.oneOf(catalogue.scenes),
  theme: codecs.oneOf(THEMES),
  hide: codecs.listOf(HIDEABLE),
  lock: codecs.listOf(LOCKABLE),
  lesson: codecs.words,
  step: codecs.number({ min: 1, max: 1000, whole: true }),
  drawing: codecs.drawing,
  points: codecs.points,
};

/** HTML lower-cases attribute names. */
export const NAMES = new Map(Object.keys(CODECS).map((name) => [name.toLowerCase(), name]));
export const ATTRIBUTES = ["v", ...NAMES.keys()];

/**
 * Reads what it can, and names what it cannot.
 * @param {Iterable<[string, string]>} entries
 */
export function readSettings(entries) {
  /** @type {Partial<State>} */
  const settings = {};
  /** @type {string[]} */
  const problems = [];
  for (const [given, value] of entries) {
    const name = NAMES.get(given.toLowerCase());
    if (given === "v") {
      if (value !== String(LINK_VERSION)) problems.push(text.link.version(value));
    } else if (!name) {
      problems.push(text.link.unknown(given, value));
    } else {
      const { read, item } = CODECS[name];
      const parsed = read(value);
      const rejected = item
        ? value.split(/[ ,]+/).filter((word) => word && !item.read(word))
        : [value].filter(() => parsed === undefined);
      if (rejected.length) problems.push(text.link.invalid(name, rejected.join(",")));
      if (parsed !== undefined && (name !== "detectors" || parsed.length)) settings[name] = parsed;
    }
  }
  return { settings, problems };
}

/**
 * The version and the view, then whatever differs from `base`.
 * @param {State} state @param {State} [base] @returns {[string, string][]}
 */
export function writeSettings(state, base = DEFAULTS) {
  const written = (/** @type {State} */ from, /** @type {string} */ name) =>
    from[name] === undefined ? undefined : CODECS[name].write(from[name]);
  /** @type {[string, string][]} */
  const entries = [["v", String(LINK_VERSION)]];
  for (const name of Object.keys(CODECS)) {
    const value = written(state, name);
    if (value !== undefined && (name === "view" || value !== written(base, name)))
      entries.push([name, value]);
  }
  return entries;
}

/** @param {State} state @param {State} [base] */
export const toLink = (state, base) =>
  new URLSearchParams(writeSettings(state, base)).toString().replaceAll("%2C", ",");
