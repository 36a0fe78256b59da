/** The words that links and attributes use for views and for parts of the page. */

export const VIEWS = /** @type {const} */ (["digits", "study", "plane", "table"]);
export const THEMES = /** @type {const} */ (["auto", "light", "dark"]);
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
/** Parts that are closed until the visitor opens them. */
export const OPENABLE = /** @type {const} */ ([
  "settings",
  "detectors",
  "why",
  "classes",
  "galleries",
  "curves",
  "audit",
  "tasks",
  "figures",
  "sensitivity",
  "grid",
  "reading",
  "rows",
  "comparison",
]);
/** What can stand beside the pad, besides a detector's working. */
export const FIGURES = /** @type {const} */ (["map", "training", "rarity", "mixing"]);
export const PARTS_OF_HOW = [
  "errors",
  "walk",
  "rebuilt",
  "loss",
  "code",
  "cases",
  "cost",
  "curves",
];
/** What a lesson's step can show by itself. */
export const SHOWABLE = {
  digits: [
    "pad",
    "sample",
    "opinions",
    "scores",
    "nearest",
    "flagged",
    "roc",
    "scree",
    "examples",
    "how",
    ...PARTS_OF_HOW,
  ],
  study: ["chart", "tests", "claims"],
  plane: ["plane", "margin"],
  table: ["rows", "plot"],
};
export const SWITCHES = /** @type {const} */ (["standardize", "reduce", "handwriting"]);
export const COLUMN_KINDS = /** @type {const} */ (["number", "category", "date"]);

/**
 * @typedef {typeof VIEWS[number]} ViewId
 * @typedef {typeof HIDEABLE[number]} Hideable
 * @typedef {typeof LOCKABLE[number]} Lock
 * @typedef {typeof OPENABLE[number]} Openable
 */
