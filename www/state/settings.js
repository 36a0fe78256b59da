/** Every setting of the page, each declared once. */

import { DETECTORS, IMAGE_DETECTORS, PARAMETERS, SEED, dependsOn } from "../detectors.js";
import catalogue from "../../pkg/catalogue.js";
import * as codecs from "./codecs.js";
import { examplesCodec } from "./examples.js";
import { COLUMN_KINDS, FIGURES, HIDEABLE, LOCKABLE, OPENABLE, THEMES, VIEWS } from "./names.js";
import { OWN } from "./own.js";
import { MAX_LESSON_BYTES } from "./step.js";

/**
 * @import { Options } from "../../pkg/misfit.js"
 * @import { ParameterName } from "../detectors.js"
 * @import { Hideable, Lock, Openable, ViewId } from "./names.js"
 */

/**
 * @typedef {object} PageSettings
 * @property {ViewId} view
 * @property {number | "all" | "own"} normal
 * @property {"mnist" | "fashion"} data
 * @property {"quick" | "full"} size
 * @property {import("../engine/sets.js").ImageSet} [files] The visitor's own images.
 * @property {boolean} handwriting Whether the Digits view also learns from pen-written digits.
 * @property {number} seed
 * @property {string[]} [detectors] Absent: the view's own choice.
 * @property {"pixels" | "strokes"} features
 * @property {boolean} reduce
 * @property {boolean} standardize
 * @property {boolean} pcaOnAll
 * @property {{ id: string, at: number }[]} thresholds Those that were dragged, from 0 to 1.
 * @property {string} [focus] The detector that the heat map and the galleries are about.
 * @property {{ id: string, at: number }} [bar] The histogram bar whose images are shown.
 * @property {string} [how] The detector whose working is shown beside the pad, or another figure.
 * @property {number} [howStep] Absent: the last.
 * @property {number[]} [codeAt] A place on the plane of an autoencoder's code, from 0 to 1. Absent: the pad's.
 * @property {number} rarity The share of cases that are anomalies.
 * @property {number} missCost In false alarms.
 * @property {number} tree The forest's tree that is shown, from 1.
 * @property {number[]} walk Standard deviations along PCA's first three components.
 * @property {number} [image] The test image that stands in for the drawing.
 * @property {{ ink: Uint8Array, grey: Uint8Array }} [picture] The visitor's own, which stands in for the drawing.
 * @property {import("./examples.js").Example[]} examples
 * @property {codecs.Drawing} [drawing] Absent: an example.
 * @property {boolean} [run] Absent: only a quick set is studied unasked.
 * @property {string[]} [compare] The two detectors that the study tests against each other.
 * @property {boolean} search
 * @property {string} [searchDetector]
 * @property {ParameterName[]} searchAxes
 * @property {string} scene
 * @property {boolean} allPanels Whether a scene opens with all of its detectors.
 * @property {boolean} erase
 * @property {string} [explain] The detector whose working fills the Plane.
 * @property {number} [explainStep] Absent: the last.
 * @property {number} [point] The point that it is about, from 0. Absent: the oddest.
 * @property {codecs.Points} [points] Absent: the scene's own.
 * @property {codecs.Points} [restore] The points that the visitor was given.
 * @property {boolean} example
 * @property {import("../views/table/source.js").Source} [file] The visitor's own table, which waits behind the example.
 * @property {"." | ","} [decimal] Absent: the reader's guess, as for the next six.
 * @property {number} [sheet]
 * @property {number} [header] A line, or 0 for none.
 * @property {number[]} [columns]
 * @property {{ id: string, at: number }[]} kinds Columns that are taken as numbers, categories or dates.
 * @property {number | "none"} [label]
 * @property {"rarer" | "commoner"} [anomaly] Which label marks an anomaly.
 * @property {number[]} leaveOut Lines that are not data.
 * @property {number[]} keep Lines that are.
 * @property {string} [rankBy] A detector or "consensus". Absent: the default method.
 * @property {number} [flagged] How many rows to flag. Absent: the method decides.
 * @property {number} [line] The row that is open.
 * @property {Openable[]} open
 * @property {typeof THEMES[number]} theme
 * @property {boolean} present
 * @property {Hideable[]} hide
 * @property {Lock[]} lock
 * @property {string} [lesson]
 * @property {number} [step]
 * @property {string} [lessonFile] The text of the lesson "own".
 * @property {string} [before] A link to what leaving the lesson returns to.
 * @property {string} [student] The ID that seeds a lab.
 * @property {boolean} marking Whether the page for marking a lab is open.
 * @property {Taught} [taught]
 *
 * @typedef {object} Taught The open lesson, with what its present step asks of the screen.
 * @property {import("./step.js").Lesson} lesson
 * @property {Hideable[]} hide
 * @property {Lock[]} lock
 * @property {ViewId} view
 * @property {string[]} [show]
 * @property {string[]} knobs
 * @property {string} [table]
 *
 * @typedef {PageSettings & Pick<Options, ParameterName>} Settings
 * @typedef {keyof Settings} Name
 * @typedef {Partial<Settings>} Change
 * @typedef {Record<ViewId, Settings>} State Views that share a setting hold the same value.
 */

/**
 * @template T
 * @typedef {object} Setting
 * @property {codecs.Codec<NonNullable<T>>} [codec] Without one, it never enters a link.
 * @property {T} [initial]
 * @property {readonly (readonly ViewId[])[]} sharedBy Each group of views has a value of its own.
 * @property {Lock[]} [lockedBy]
 * @property {Name[]} [resetBy] A change of one of these, in a view that uses both, resets it.
 * @property {(value: T, cause: Name) => T} [survives] The part of it that such a change leaves.
 * @property {Name} [boundTo] It means nothing without this setting, so Undo brings back both.
 * @property {"work" | "choice" | "standing"} [kind] A lesson's steps reset none of these. Work has Undo,
 *   and leaving a lesson puts back what is standing.
 * @property {boolean} [navigates] Back returns from a change of it.
 */

const EVERY_VIEW = [VIEWS];
const EACH_VIEW = VIEWS.map((view) => [view]);
const IMAGE_VIEWS = /** @type {const} */ ([["digits", "study"]]);
/** A gamma that suits the plane would ruin the digits. */
const EACH_KIND_OF_DATA = /** @type {const} */ ([...IMAGE_VIEWS, ["plane"], ["table"]]);
const only = (/** @type {ViewId} */ view) => [[view]];

export const PARAMETER_NAMES = PARAMETERS.map(({ name }) => name);
/** @type {Name[]} */
const IMAGE_SET = ["data", "size", "files"];
/** @type {Name[]} What every model of images is made from. */
const IMAGE_INPUTS = [
  ...IMAGE_SET,
  "handwriting",
  "examples",
  "normal",
  "seed",
  "features",
  "reduce",
  "standardize",
];
/** @type {Name[]} */
const TABLE_FILE = ["example", "file"];
/** @type {Name[]} */
const TABLE_SHEET = [...TABLE_FILE, "sheet"];
/** @type {Name[]} */
const TABLE_COLUMNS = [...TABLE_SHEET, "header"];

const DETECTOR_IDS = IMAGE_DETECTORS.map(({ id }) => id);
const detectorId = codecs.oneOf(DETECTOR_IDS);
const column = codecs.whole(9999);
const columnKind = codecs.oneOf(/** @type {readonly string[]} */ (COLUMN_KINDS));
const line = codecs.whole(1e9);

/** A setting that means something only for one table. @template T @param {codecs.Codec<T>} codec @param {Name[]} resetBy */
const aboutTable = (codec, resetBy) => ({
  codec,
  sharedBy: only("table"),
  resetBy,
  kind: /** @type {const} */ ("standing"),
});

const parameterSettings = /** @type {{ [Key in ParameterName]: Setting<Options[Key]> }} */ (
  Object.fromEntries(
    PARAMETERS.map(({ name, choices, limit }) => {
      /** @type {Setting<any>} */
      const setting = {
        codec: choices.length ? codecs.oneOf(choices) : codecs.number(limit),
        sharedBy: EACH_KIND_OF_DATA,
        lockedBy: ["settings"],
        resetBy: ["scene"],
      };
      return [name, setting];
    }),
  )
);

/** @type {{ [Key in Name]: Setting<Settings[Key]> }} */
export const SETTINGS = {
  view: {
    codec: codecs.oneOf(VIEWS),
    initial: "digits",
    sharedBy: EVERY_VIEW,
    lockedBy: ["view"],
    navigates: true,
  },
  normal: {
    codec: codecs.wordOr("all", codecs.wordOr(OWN, codecs.whole(999))),
    initial: 3,
    sharedBy: IMAGE_VIEWS,
    lockedBy: ["normal"],
  },
  data: {
    codec: codecs.oneOf(["mnist", "fashion"]),
    initial: "mnist",
    sharedBy: IMAGE_VIEWS,
    lockedBy: ["data"],
  },
  size: {
    codec: codecs.oneOf(["quick", "full"]),
    initial: "quick",
    sharedBy: IMAGE_VIEWS,
    lockedBy: ["data"],
  },
  files: { sharedBy: IMAGE_VIEWS, lockedBy: ["data"], resetBy: ["data", "size"], kind: "choice" },
  handwriting: {
    codec: codecs.flag,
    initial: true,
    sharedBy: only("digits"),
    lockedBy: ["data"],
    kind: "standing",
  },
  // The seed also places a scene's points.
  seed: {
    codec: codecs.number(SEED.limit),
    initial: SEED.default,
    sharedBy: EVERY_VIEW,
    lockedBy: ["settings", "points"],
  },
  detectors: {
    codec: codecs.listOf(detectorId, { mayBeEmpty: false }),
    sharedBy: EACH_VIEW,
    lockedBy: ["settings"],
    resetBy: ["scene"],
  },
  features: {
    codec: codecs.oneOf(["pixels", "strokes"]),
    initial: "pixels",
    sharedBy: IMAGE_VIEWS,
    lockedBy: ["settings"],
  },
  reduce: { codec: codecs.flag, initial: true, sharedBy: IMAGE_VIEWS, lockedBy: ["settings"] },
  standardize: {
    codec: codecs.flag,
    initial: true,
    sharedBy: EACH_KIND_OF_DATA,
    lockedBy: ["settings"],
  },
  pcaOnAll: { codec: codecs.flag, initial: false, sharedBy: only("study"), lockedBy: ["settings"] },
  ...parameterSettings,

  thresholds: {
    codec: codecs.listOf(
      codecs.placed(detectorId, codecs.number({ min: 0, max: 1, whole: false })),
    ),
    initial: [],
    sharedBy: only("digits"),
    lockedBy: ["threshold"],
    resetBy: [...IMAGE_INPUTS, ...PARAMETER_NAMES],
    survives: (thresholds, cause) => thresholds.filter(({ id }) => !dependsOn(id, cause)),
  },
  focus: { codec: detectorId, sharedBy: only("digits") },
  bar: {
    codec: codecs.placed(detectorId, codecs.whole(255)),
    sharedBy: only("digits"),
    resetBy: [...IMAGE_INPUTS, ...PARAMETER_NAMES, "detectors"],
  },
  how: { codec: codecs.oneOf([...DETECTOR_IDS, ...FIGURES]), sharedBy: only("digits") },
  howStep: { codec: codecs.whole(10_000), sharedBy: only("digits"), resetBy: ["how"] },
  codeAt: {
    codec: codecs.tuple(codecs.number({ min: 0, max: 1, whole: false }), 2),
    sharedBy: only("digits"),
    resetBy: ["how", "drawing", "image"],
  },
  rarity: {
    codec: codecs.number({ min: 0.001, max: 0.9, whole: false }),
    initial: 0.01,
    sharedBy: only("digits"),
  },
  missCost: {
    codec: codecs.number({ min: 0.01, max: 10_000, whole: false }),
    initial: 10,
    sharedBy: only("digits"),
  },
  tree: { codec: codecs.whole(10_000, 1), initial: 1, sharedBy: only("digits") },
  walk: {
    codec: codecs.tuple(codecs.number({ min: -3, max: 3, whole: false }), 3),
    initial: [0, 0, 0],
    sharedBy: only("digits"),
  },
  image: {
    codec: codecs.whole(1e6),
    sharedBy: only("digits"),
    lockedBy: ["drawing"],
    resetBy: [...IMAGE_SET, "drawing"],
    kind: "work",
  },
  picture: {
    sharedBy: only("digits"),
    lockedBy: ["drawing"],
    resetBy: ["drawing", "image"],
    kind: "work",
  },

  run: { codec: codecs.flag, sharedBy: only("study"), kind: "standing" },
  compare: { codec: codecs.listOf(detectorId), sharedBy: only("study"), resetBy: ["detectors"] },
  search: {
    codec: codecs.flag,
    initial: false,
    sharedBy: only("study"),
    resetBy: [...IMAGE_INPUTS, "pcaOnAll", "detectors", "searchDetector", "searchAxes"],
  },
  searchDetector: { codec: detectorId, sharedBy: only("study") },
  searchAxes: {
    codec: codecs.listOf(codecs.oneOf(PARAMETER_NAMES)),
    initial: [],
    sharedBy: only("study"),
    resetBy: ["searchDetector"],
  },

  scene: {
    codec: codecs.oneOf(catalogue.scenes),
    initial: "gaussian",
    sharedBy: only("plane"),
    lockedBy: ["scenes"],
    navigates: true,
  },
  allPanels: { codec: codecs.flag, initial: false, sharedBy: only("plane"), kind: "standing" },
  explain: { codec: codecs.oneOf(DETECTORS.map(({ id }) => id)), sharedBy: only("plane") },
  explainStep: { codec: codecs.whole(100), sharedBy: only("plane"), resetBy: ["explain"] },
  point: {
    codec: codecs.whole(codecs.MAX_PLANE_POINTS),
    sharedBy: only("plane"),
    resetBy: ["scene"],
  },
  erase: { codec: codecs.flag, initial: false, sharedBy: only("plane") },

  example: {
    codec: codecs.flag,
    initial: false,
    sharedBy: only("table"),
    resetBy: ["file"],
    kind: "standing",
  },
  file: { sharedBy: only("table"), kind: "choice" },
  decimal: aboutTable(
    { read: (text) => (text === "." || text === "," ? text : undefined), write: String },
    TABLE_FILE,
  ),
  sheet: aboutTable(codecs.whole(9999), TABLE_FILE),
  header: aboutTable(line, TABLE_SHEET),
  leaveOut: { ...aboutTable(codecs.listOf(line), TABLE_SHEET), initial: [] },
  keep: { ...aboutTable(codecs.listOf(line), TABLE_SHEET), initial: [] },
  columns: aboutTable(codecs.listOf(column), TABLE_COLUMNS),
  kinds: {
    ...aboutTable(codecs.listOf(codecs.placed(columnKind, column)), TABLE_COLUMNS),
    initial: [],
  },
  label: aboutTable(codecs.wordOr("none", column), TABLE_COLUMNS),
  anomaly: aboutTable(codecs.oneOf(["rarer", "commoner"]), [...TABLE_COLUMNS, "label"]),
  flagged: { ...aboutTable(line, [...TABLE_SHEET, "rankBy"]), lockedBy: ["threshold"] },
  line: aboutTable(line, TABLE_SHEET),
  rankBy: { codec: codecs.oneOf(["consensus", ...DETECTOR_IDS]), sharedBy: only("table") },

  open: {
    codec: codecs.listOf(codecs.oneOf(OPENABLE)),
    initial: [],
    sharedBy: EACH_VIEW,
    kind: "standing",
  },
  theme: { codec: codecs.oneOf(THEMES), initial: "auto", sharedBy: EVERY_VIEW, kind: "standing" },
  present: { codec: codecs.flag, initial: false, sharedBy: EVERY_VIEW, kind: "choice" },
  hide: {
    codec: codecs.listOf(codecs.oneOf(HIDEABLE)),
    initial: [],
    sharedBy: EVERY_VIEW,
    kind: "choice",
  },
  lock: {
    codec: codecs.listOf(codecs.oneOf(LOCKABLE)),
    initial: [],
    sharedBy: EVERY_VIEW,
    kind: "choice",
  },

  lesson: { codec: codecs.words(500), sharedBy: EVERY_VIEW, kind: "choice", navigates: true },
  step: { codec: codecs.whole(1000, 1), sharedBy: EVERY_VIEW, kind: "choice" },
  student: { codec: codecs.words(100), sharedBy: EVERY_VIEW, kind: "choice" },
  marking: {
    codec: codecs.flag,
    initial: false,
    sharedBy: EVERY_VIEW,
    kind: "choice",
    navigates: true,
  },
  taught: { sharedBy: EVERY_VIEW, kind: "choice" },

  // The long ones end a link.
  before: { codec: codecs.words(100_000), sharedBy: EVERY_VIEW, kind: "choice" },
  lessonFile: { codec: codecs.words(MAX_LESSON_BYTES), sharedBy: EVERY_VIEW, kind: "choice" },
  drawing: { codec: codecs.drawing, sharedBy: only("digits"), lockedBy: ["drawing"], kind: "work" },
  examples: {
    codec: examplesCodec,
    initial: [],
    sharedBy: only("digits"),
    lockedBy: ["data"],
    kind: "work",
  },
  points: {
    codec: codecs.points,
    sharedBy: only("plane"),
    lockedBy: ["points"],
    resetBy: ["scene"],
    boundTo: "scene",
    kind: "work",
  },
  restore: {
    codec: codecs.points,
    sharedBy: only("plane"),
    resetBy: ["scene"],
    boundTo: "scene",
    kind: "work",
  },
};

export const NAMES = /** @type {Name[]} */ (Object.keys(SETTINGS));

/** A setting's declaration, for code that treats all alike. @param {Name} name @returns {Setting<any>} */
export const settingOf = (name) => SETTINGS[name];

/** @param {Name[]} names @param {(name: Name) => unknown} valueOf @returns {Change} */
export const changeOf = (names, valueOf) =>
  Object.fromEntries(names.map((name) => [name, valueOf(name)]));

export const DEFAULTS = /** @type {Settings} */ (changeOf(NAMES, (name) => SETTINGS[name].initial));

/** @type {State} */
export const INITIAL_STATE = {
  digits: DEFAULTS,
  study: DEFAULTS,
  plane: DEFAULTS,
  table: DEFAULTS,
};
