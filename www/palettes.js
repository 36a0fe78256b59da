/** Colours, marks and dashes. Nothing here needs a browser. */

/**
 * Detector colours follow Okabe and Ito, then Paul Tol. The last twelve fill the widest gaps that
 * those leave in the Oklab colour space.
 */
export const LIGHT = {
  page: "#f6f5f1",
  surface: "#ffffff",
  ink: "#1c2024",
  muted: "#585f68",
  line: "#dddbd4",
  edge: "#878c94",
  accent: "#1c5d99",
  good: "#17663f",
  odd: "#b3261e",
  oddWash: "#fbe9e7",
  detectors: [
    "#6f42c1",
    "#0072b2",
    "#009e73",
    "#c77c00",
    "#882255",
    "#c2569a",
    "#d55e00",
    "#2b93c9",
    "#332288",
    "#7a5230",
    "#807d1f",
    "#117733",
    "#2f8f83",
    "#24481b",
    "#00486c",
    "#6c2400",
    "#992499",
    "#a26363",
    "#1248bd",
    "#129900",
    "#512d5a",
    "#9075fc",
    "#ea4863",
    "#6c0087",
    "#8763a2",
  ],
};

/** @type {Palette} */
export const DARK = {
  page: "#14171b",
  surface: "#1e2228",
  ink: "#e9ebee",
  muted: "#a5adb8",
  line: "#343a43",
  edge: "#737c88",
  accent: "#8cc2f5",
  good: "#74d6a2",
  odd: "#ff9a90",
  oddWash: "#43262a",
  detectors: [
    "#b99cf5",
    "#56b4e9",
    "#3cc9a0",
    "#f0b33c",
    "#e0709f",
    "#e6a0cb",
    "#ff8c4a",
    "#99ddff",
    "#9a9af0",
    "#cfa27a",
    "#d6d25a",
    "#7fc96b",
    "#6fd3c7",
    "#369900",
    "#0087d8",
    "#e14812",
    "#c648ab",
    "#b46c6c",
    "#757efc",
    "#87fc7e",
    "#fcc6fc",
    "#995ae1",
    "#d83f6c",
    "#f37ef3",
    "#a275b4",
  ],
};

/** @typedef {typeof LIGHT} Palette */

/** @param {Palette} palette @param {{ index: number }} detector */
export const colourOf = (palette, { index }) => palette.detectors[index % palette.detectors.length];

/** Colour is never the only cue: each detector also has a mark, and a dash for its lines. */
const MARKS = [..."★●▲■◆▼✚○△□◇▽✕◐►✦◎◄▣◢☆◈◒◤⊕"];
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3], [4, 4], [12, 4]];
export const markOf = (/** @type {{ index: number }} */ { index }) => MARKS[index % MARKS.length];
export const dashOf = (/** @type {{ index: number }} */ { index }) => DASHES[index % DASHES.length];
