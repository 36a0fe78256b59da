/** The plane of a two-number code, and the image that the network makes of any place on it. */

import { html } from "lit";
import { detector } from "../../../detectors.js";
import { chart } from "../../../plots/chart.js";
import { symbols } from "../../../plots/marks.js";
import { locate } from "../../../plots/plot.js";
import { text } from "../../../text.js";
import { colourOf } from "../../../theme.js";
import { DIRECTIONS } from "../../keys.js";
import { named } from "./parts.js";
import { NETWORK } from "./training-request.js";

const KEY_STEP = 0.05;
const within = (/** @type {number} */ share) => Number(Math.max(0, Math.min(1, share)).toFixed(3));

const plane = chart(
  (
    /** @type {{ places: number[][], labels: ArrayLike<number>, normal?: number, normalName: string, own?: number[], place?: number[] }} */ data,
    palette,
  ) => {
    const { places, labels, normal, normalName, own, place } = data;
    const group = (/** @type {boolean} */ isNormal) =>
      places.filter((_, row) => ((normal ?? labels[row]) === labels[row]) === isNormal);
    const [across, up] = text.how.training.axes.map((label) => ({
      domain: [-0.03, 1.03],
      label,
      ticks: [],
    }));
    return {
      across,
      up,
      frame: "axes",
      margin: { left: 18, bottom: 20, right: 4 },
      marks: [
        normal !== undefined &&
          symbols("circle", group(false), 1.4, {
            fill: palette.edge,
            alpha: 0.6,
            name: text.plots.others,
          }),
        symbols("circle", group(true), 2.4, {
          fill: colourOf(palette, detector(NETWORK)),
          name: normalName,
        }),
        own &&
          symbols("circle", [own.map(within)], 7, {
            stroke: palette.ink,
            width: 2.5,
            name: text.how.yours,
          }),
        place && symbols("square", [place], 6, { stroke: palette.accent, width: 2.5 }),
      ],
    };
  },
);

/** @param {import("../screen.js").Screen} screen @param {import("./training-request.js").Watched} watched */
export function renderCodePlane(
  { session, images, normal, normalName },
  { reached, own, decoded },
) {
  const { settings, change } = session;
  const words = text.how.training;
  const place = settings.codeAt ?? own?.place ?? [0.5, 0.5];
  const point = (/** @type {PointerEvent} */ event) => {
    const plot = /** @type {Element} */ (event.currentTarget);
    if (event.type === "pointerdown" && event.button === 0) plot.setPointerCapture(event.pointerId);
    const at = plot.hasPointerCapture(event.pointerId) && locate(event)?.at;
    if (at) change({ codeAt: at.map(within) }, { midGesture: event.type !== "pointerup" });
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    const [right, down] = DIRECTIONS[event.key] ?? [];
    if (right === undefined) return;
    event.preventDefault();
    change({ codeAt: [place[0] + right * KEY_STEP, place[1] - down * KEY_STEP].map(within) });
  };
  return html`<div class="code-plane">
    <misfit-plot
      role="application"
      tabindex="0"
      aria-label=${words.planeLabel(place.map(within))}
      .painter=${plane}
      .data=${{ places: reached.places, labels: images?.labels, normal, normalName, own: own?.place, place: settings.codeAt }}
      @pointerdown=${point}
      @pointermove=${point}
      @pointerup=${point}
      @pointercancel=${() => change({})}
      @keydown=${press}
    ></misfit-plot>
    <div class="pictures">
      ${named({ ink: decoded ?? own?.rebuilt, full: 1 }, words.decoded)}<small>${words.drag}</small>
    </div>
  </div>`;
}
