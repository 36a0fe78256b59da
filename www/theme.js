/** Chooses a palette, and gives its colours and the typeface to canvases and to CSS. */

import { DARK, LIGHT } from "./palettes.js";

export { colourOf, dashOf, markOf } from "./palettes.js";

/** @typedef {import("./palettes.js").Palette} Palette */

export const TYPEFACE = '-apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} theme */
export const paletteFor = (theme) =>
  theme === "dark" || (theme === "auto" && prefersDark.matches) ? DARK : LIGHT;

/** @param {Palette} palette */
export function cssVariables(palette) {
  const { detectors, ...named } = palette;
  const variables = [
    ...Object.entries(named),
    ["typeface", TYPEFACE],
    ...detectors.map((colour, index) => [`detector-${index}`, colour]),
  ];
  const scheme = palette === DARK ? "dark" : "light";
  return `color-scheme:${scheme};${variables.map(([name, colour]) => `--${name}:${colour}`).join(";")}`;
}

/** @param {string} colour @returns {number[]} Red, green and blue. */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
