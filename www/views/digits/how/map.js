/** The test images on a plane, by the two things that the paper's detectors can see of them. */

import { extent, leastIndex, minIndex } from "d3-array";
import { html } from "lit";
import { stepper } from "../../../controls/stepper.js";
import { chart } from "../../../plots/chart.js";
import { paintImage, pixelsOf } from "../../../plots/image.js";
import { symbols } from "../../../plots/marks.js";
import { locate } from "../../../plots/plot.js";
import { text } from "../../../text.js";
import { latestOf } from "../../../work.js";
import { DIRECTIONS } from "../../keys.js";
import { renderPending } from "../../view.js";
import { onPad } from "../subject.js";
import { focusPicker } from "../why.js";

/**
 * @import { Screen } from "../screen.js"
 * @typedef {{ images: import("../../images.js").Images, places: Float64Array, own?: Float64Array, scores: number[], threshold: number, normal?: number, guest?: number | "all" }} Shown
 */

const THUMBNAIL = 19;

/** @type {WeakMap<Uint8Array, { colour: string, canvas: HTMLCanvasElement }>} */
const thumbnails = new WeakMap();

/** @param {Uint8Array} ink @param {string} colour @param {import("../../../theme.js").Palette} palette */
function thumbnail(ink, colour, palette) {
  let known = thumbnails.get(ink);
  if (known?.colour !== colour) {
    known = {
      colour,
      canvas: paintImage(document.createElement("canvas"), { ink }, { ...palette, ink: colour }),
    };
    thumbnails.set(ink, known);
  }
  return known.canvas;
}

/** The normal images and the guests. @param {Pick<Shown, "images" | "normal" | "guest">} shown */
const rowsOn = ({ images: { labels }, normal, guest }) =>
  [...labels.keys()].filter(
    (row) =>
      guest === "all" || normal === undefined || labels[row] === normal || labels[row] === guest,
  );

const map = chart((/** @type {Shown} */ shown, palette) => {
  const { images, places, own, scores, threshold } = shown;
  const domains = [0, 1].map((axis) => {
    const [low = 0, high = 1] = extent(places, (value, at) =>
      at % 2 === axis ? value : undefined,
    );
    return [Math.max(0, low - 0.1 * (high - low)), high + 0.06 * (high - low)];
  });
  /** @type {import("../../../plots/marks.js").Mark} */
  const pictures = {
    style: {},
    draw({ context }, { x, y }) {
      const taken = new Set();
      for (const row of rowsOn(shown)) {
        const [left, top] = [x(places[2 * row]), y(places[2 * row + 1])].map(
          (pixel) => THUMBNAIL * Math.round(pixel / THUMBNAIL),
        );
        if (taken.has(`${left} ${top}`)) continue;
        taken.add(`${left} ${top}`);
        context.globalAlpha = Math.min(1, 0.55 + 3 * Math.abs(scores[row] - threshold));
        const picture = thumbnail(
          pixelsOf(images, row),
          scores[row] > threshold ? palette.odd : palette.good,
          palette,
        );
        context.drawImage(picture, left - THUMBNAIL / 2, top - THUMBNAIL / 2, THUMBNAIL, THUMBNAIL);
      }
      context.globalAlpha = 1;
    },
  };
  const words = text.how.map;
  return {
    across: { domain: domains[0], label: words.across },
    up: { domain: domains[1], label: words.up },
    frame: "axes",
    marks: [
      pictures,
      own &&
        symbols(
          "circle",
          [domains.map(([low, high], axis) => Math.max(low, Math.min(high, own[axis])))],
          9,
          {
            stroke: palette.ink,
            width: 3,
            name: text.how.yours,
          },
        ),
    ],
  };
});

/** @param {Screen} screen */
export function renderMap(screen) {
  const { session, details, verdicts, images, normal, classes, words: names, normalName } = screen;
  const places = details?.map?.places.value;
  const card = verdicts?.focused;
  if (!details?.map || !places || !card || !images)
    return html`<div class="placeholder">
      ${renderPending(places ? { status: "running" } : details?.map?.places, text.cards.training)}
    </div>`;
  const words = text.how.map;
  const own = latestOf(details.map.own);
  /** @type {Shown["guest"][]} */
  const guests =
    normal === undefined
      ? ["all"]
      : [undefined, ...classes.filter((label) => label !== normal), "all"];
  const last = guests.length - 1;
  const step = Math.min(session.settings.howStep ?? last, last);
  const shown = {
    images,
    places,
    own,
    scores: card.report.scores,
    threshold: card.threshold,
    normal,
    guest: guests[step],
  };
  const rows = rowsOn(shown);
  const pick = (/** @type {number | undefined} */ row) =>
    row !== undefined && session.change(onPad(screen, row));
  const click = (/** @type {MouseEvent} */ event) => {
    const at = locate(event);
    if (at)
      pick(
        rows[
          minIndex(rows, (row) =>
            Math.hypot(at.x(places[2 * row]) - at.left, at.y(places[2 * row + 1]) - at.top),
          )
        ],
      );
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const [right, down] = DIRECTIONS[event.key] ?? [0, 0];
    const offsets = (/** @type {number} */ row) =>
      [0, 1].map((axis) => (places[2 * row + axis] - (own?.[axis] ?? 0)) / (own?.[axis] || 1));
    const ahead = rows.filter((row) => offsets(row)[0] * right - offsets(row)[1] * down > 0.02);
    pick(ahead[leastIndex(ahead, (row) => Math.hypot(...offsets(row))) ?? -1]);
  };
  const normals = rowsOn({ images, normal });
  const beyond = (/** @type {number} */ axis) =>
    normals.filter((row) => places[2 * row + axis] > (own?.[axis] ?? 0)).length / normals.length;
  const guest = guests[step];
  const said = `${words.showing(normalName, typeof guest === "number" ? names.many(guest) : guest && normal !== undefined)} ${own ? words.own(beyond(0), beyond(1), normalName) : ""}`;
  return html`${stepper(session, "howStep", last)}
    <p class="said" aria-live=${screen.isPenDown ? "off" : "polite"}>${said}</p>
    <misfit-plot
      class="answer"
      role="application"
      tabindex="0"
      aria-label=${words.label}
      .painter=${map}
      .data=${shown}
      @click=${click}
      @keydown=${press}
    ></misfit-plot>
    ${focusPicker(screen)}
    <small>${words.caption(details.map.components, card.detector.name)}</small>`;
}
