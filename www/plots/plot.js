/** A canvas that fills its width, follows the pixel ratio and redraws only when its data changes. */

import { html, nothing } from "lit";
import { download } from "../export/download.js";
import { Part, define, shallowChanged } from "../part.js";
import { text } from "../text.js";
import { TYPEFACE } from "../theme.js";

/**
 * @typedef {{ context: CanvasRenderingContext2D, width: number, height: number, palette: import("../theme.js").Palette }} Surface
 * @typedef {import("d3-scale").ScaleLinear<number, number>} Scale
 * @typedef {{ x: Scale, y: Scale }} Scales
 */

/**
 * @template T
 * @typedef {(surface: Surface, data: T) => Scales | void} Painter
 */

export class Plot extends Part {
  static properties = {
    painter: { attribute: false },
    data: { attribute: false, hasChanged: shallowChanged },
  };

  #size = { width: 0, height: 0 };
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = { width: contentRect.width, height: contentRect.height };
    this.draw();
  });
  /** @type {Scales | void} */
  scales = undefined;
  canvas = document.createElement("canvas");

  constructor() {
    super();
    /** @type {Painter<any>} */
    this.painter = () => {};
    /** @type {unknown} */
    this.data = undefined;
    // The element carries the role and the text equivalent.
    this.canvas.setAttribute("aria-hidden", "true");
  }

  connectedCallback() {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  render() {
    return this.canvas;
  }

  updated() {
    this.draw();
  }

  draw() {
    const { width, height } = this.#size;
    const { canvas } = this;
    const context = canvas.getContext("2d");
    if (!width || !context || !this.isConnected) return;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    const { palette, zoom } = this.app;
    context.save();
    context.fillStyle = palette.surface;
    context.fillRect(0, 0, across, down);
    context.scale((zoom * across) / width, (zoom * down) / height);
    context.font = `12.5px ${TYPEFACE}`;
    context.lineJoin = "round";
    this.scales = this.painter(
      { context, width: width / zoom, height: height / zoom, palette },
      this.data,
    );
    context.restore();
  }
}

define("misfit-plot", Plot);

/**
 * Where a pointer is on the plot that the handler is attached to, in the plot's own units.
 * @param {MouseEvent} event
 * @param {{ clientX: number, clientY: number }} [pointer]
 */
export function locate(event, pointer = event) {
  const plot = /** @type {Plot} */ (event.currentTarget);
  const box = plot.getBoundingClientRect();
  // Slide decks scale their content, so positions go through the layout size.
  const left = ((pointer.clientX - box.left) / box.width) * (plot.offsetWidth / plot.app.zoom);
  const top = ((pointer.clientY - box.top) / box.height) * (plot.offsetHeight / plot.app.zoom);
  return plot.scales
    ? { ...plot.scales, left, top, at: [plot.scales.x.invert(left), plot.scales.y.invert(top)] }
    : undefined;
}

/** A caption, with a button that saves the plot in the same figure. @param {string} caption @param {string} name @param {unknown} [actions] */
export function captioned(caption, name, actions) {
  const save = (/** @type {Event} */ event) => {
    const button = /** @type {HTMLElement} */ (event.target);
    const canvas = button.closest("figure")?.querySelector("canvas");
    canvas?.toBlob(
      (blob) =>
        blob && download(blob, `misfit-${name.toLowerCase().replace(/\W+/g, "-")}.png`, button),
    );
  };
  return html`<figcaption>
    <span>${caption}</span>${actions}
    <button class="quiet" aria-label=${text.plots.savePng(name)} @click=${save}>
      ${text.plots.png}
    </button>
  </figcaption>`;
}

/**
 * @template T
 * @param {Painter<T>} painter
 * @param {T} data
 * @param {{ name: string, label: string, caption: string, shape?: string }} words `label` is the text equivalent.
 */
export const figure = (painter, data, { name, label, caption, shape }) =>
  html`<figure>
    <misfit-plot
      class=${shape ?? nothing}
      role="img"
      aria-label=${label}
      .painter=${painter}
      .data=${data}
    ></misfit-plot>
    ${captioned(caption, name)}
  </figure>`;
