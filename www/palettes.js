/** Colours, marks and dashes. Nothing here needs a browser. */

/**
 * Green and red belong to verdicts, so no detector has either. After the first four, each detector's
 * colour fills the widest gap that the others leave in the Oklab colour space, and has the same hue in both themes.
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
    "#b87400",
    "#b5479b",
    "#4b3c00",
    "#78004b",
    "#003c78",
    "#9678f0",
    "#696900",
    "#5a96a5",
    "#694b69",
    "#5a0087",
    "#a57896",
    "#2d87f0",
    "#964b00",
    "#2d3cb4",
    "#0f5a69",
    "#871e87",
    "#d269c3",
    "#7869b4",
    "#87875a",
    "#3c5ad2",
    "#4b3c87",
    "#a51e69",
    "#694b2d",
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
    "#f0b33c",
    "#ee8fd8",
    "#787800",
    "#c33c87",
    "#3c69e1",
    "#8778a5",
    "#a5a578",
    "#69e1ff",
    "#c369d2",
    "#965ac3",
    "#c396b4",
    "#1e78a5",
    "#e16900",
    "#7887ff",
    "#4b96a5",
    "#ffb4ff",
    "#b478a5",
    "#c3b4e1",
    "#f0e100",
    "#8796d2",
    "#7878d2",
    "#e15aa5",
    "#a5784b",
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
