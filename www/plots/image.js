/** Images, alone and in galleries. */

import { html } from "lit";
import { PIXELS, SIDE } from "../../js/image.js";
import { Part, define } from "../part.js";
import { text } from "../text.js";
import { fixed } from "../text/format.js";
import { channels } from "../theme.js";

export const SHOWN = 16;

/**
 * @typedef {object} Picture
 * @property {ArrayLike<number>} [ink] From 0 to `full`.
 * @property {number} [full]
 * @property {ArrayLike<number>} [tint] From −1, blue, to 1, red, over faint ink.
 */

/** @param {number[]} from @param {number[]} to @param {number} share */
const mix = (from, to, share) =>
  from.map((start, at) => Math.round(start + share * (to[at] - start)));

/** As ImageData holds it, read as one little-endian number. @param {number[]} colour */
const asPixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @type {Map<string, number[]>} 256 steps from a paper's colour to an ink's. */
const ramps = new Map();

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {import("../theme.js").Palette} palette */
export function paintImage(canvas, { ink, full = 255, tint }, palette) {
  const [paper, pen, hot, cold] = [palette.surface, palette.ink, palette.odd, palette.accent].map(
    channels,
  );
  const ramp =
    ramps.get(palette.surface + palette.ink) ??
    Array.from({ length: 256 }, (_, step) => asPixel(mix(paper, pen, step / 255)));
  ramps.set(palette.surface + palette.ink, ramp);
  const image = new ImageData(SIDE, SIDE);
  const pixels = new Uint32Array(image.data.buffer).fill(ramp[0]);
  for (let at = 0; at < pixels.length; at++) {
    if (!ink?.[at] && !tint) continue;
    const inked = Math.max(0, Math.min(1, (ink?.[at] ?? 0) / full));
    if (!tint) pixels[at] = ramp[Math.round(255 * inked)];
    else {
      const [faint, heat] = [mix(paper, pen, inked / 4), tint[at]];
      pixels[at] = asPixel(mix(faint, heat > 0 ? hot : cold, Math.min(1, Math.abs(heat))));
    }
  }
  Object.assign(canvas, { width: SIDE, height: SIDE }).getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

class Thumbnail extends Part {
  static properties = {
    ink: { attribute: false },
    tint: { attribute: false },
    full: { attribute: false },
  };
  canvas = document.createElement("canvas");

  render() {
    this.canvas.setAttribute("aria-hidden", "true");
    return this.canvas;
  }

  updated() {
    this.draw();
  }

  draw() {
    if (this.isConnected) paintImage(this.canvas, /** @type {Picture} */ (this), this.app.palette);
  }
}

define("misfit-image", Thumbnail);

/** @param {Picture} picture @param {string} label */
export const image = ({ ink, full, tint }, label) =>
  html`<misfit-image
    role="img"
    aria-label=${label}
    .ink=${ink}
    .full=${full}
    .tint=${tint}
  ></misfit-image>`;

/**
 * @typedef {{ pixels: Uint8Array, labels: ArrayLike<number>, positions: ArrayLike<number> }} TestImages
 * @type {WeakMap<object, Uint8Array[]>} The same view each time, so that nothing is redrawn.
 */
const views = new WeakMap();

/** @param {{ pixels: Uint8Array }} images @param {number} row */
export function pixelsOf(images, row) {
  const known = views.get(images) ?? [];
  views.set(images, known);
  return (known[row] ??= images.pixels.subarray(row * PIXELS, (row + 1) * PIXELS));
}

/** @typedef {{ row: number, detail?: string }} Tile Without a detail, it is the picture alone. */

/**
 * @param {TestImages} images
 * @param {Tile[]} items
 * @param {(label: number) => string} nameOf
 * @param {(row: number) => void} [onPick]
 */
export function gallery(images, items, nameOf, onPick) {
  if (items.length === 0) return html`<p class="hint">${text.galleries.none}</p>`;
  const tile = (/** @type {Tile} */ { row, detail }) => {
    const name = nameOf(images.labels[row]);
    const position = images.positions[row];
    const content = html`${image({ ink: pixelsOf(images, row) }, text.galleries.image(name))}
    ${detail && html`<span><b>${name}</b> #${position}</span> <span>${detail}</span>`}`;
    return html`<li>
      ${onPick ? html`<button class="tile" @click=${() => onPick(row)}>${content}</button>` : html`<div class="tile">${content}</div>`}
    </li>`;
  };
  return html`<ul class="gallery">
    ${items.map(tile)}
  </ul>`;
}

/** @param {number[]} rows @param {number[]} scores */
export const withScores = (rows, scores) =>
  rows.slice(0, SHOWN).map((row) => ({ row, detail: fixed(scores[row], 2) }));
