/** What a detector's alarms are worth when anomalies are rare, and the threshold that costs least. */

import { minIndex } from "d3-array";
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { inputOf } from "../../../controls/fields.js";
import "../../../controls/stepper.js";
import { chart } from "../../../plots/chart.js";
import { lines, symbols } from "../../../plots/marks.js";
import { text } from "../../../text.js";
import { percent } from "../../../text/format.js";
import { colourOf } from "../../../theme.js";
import { latestOf } from "../../../work.js";
import { outdatedIf, renderPending } from "../../view.js";
import { focusPicker } from "../why.js";

const STOPS = {
  rarity: [0.9, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001],
  missCost: [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
};
const ACROSS = 50;

const cases = chart((/** @type {{ counts: number[] }} */ { counts }, palette) => {
  const placesOf = (/** @type {number} */ kind) => {
    const first = counts.slice(0, kind).reduce((sum, count) => sum + count, 0);
    return Array.from({ length: counts[kind] }, (_, at) => [
      (first + at) % ACROSS,
      -Math.floor((first + at) / ACROSS),
    ]);
  };
  const [caught, missed, alarms, passed] = text.how.rarity.kinds.map(
    (name, kind) => `${counts[kind]} ${name}`,
  );
  return {
    across: { domain: [-1, ACROSS] },
    up: { domain: [-1000 / ACROSS, 1] },
    frame: "none",
    margin: { top: 2, right: 0, bottom: 0, left: 0 },
    marks: [
      symbols("circle", placesOf(0), 2.8, { fill: palette.odd, name: caught }),
      symbols("cross", placesOf(1), 2.4, { stroke: palette.ink, width: 1.6, name: missed }),
      symbols("circle", placesOf(2), 2.3, { stroke: palette.odd, name: alarms }),
      symbols("square", placesOf(3), 1, { fill: palette.edge, name: passed }),
    ],
  };
});

const curve = chart(
  (
    /** @type {{ detector: { index: number }, points: number[][], now?: number[], cheapest?: number[], across: string, up: string }} */ data,
    palette,
  ) => ({
    across: { domain: [0, 1], label: data.across, format: percent },
    up: { domain: [0, 1], label: data.up, format: percent },
    marks: [
      lines([data.points], { stroke: colourOf(palette, data.detector), width: 2 }),
      symbols("diamond", data.cheapest ? [data.cheapest] : [], 7, {
        stroke: palette.ink,
        width: 1.5,
        name: text.how.rarity.cheapest,
      }),
      symbols("circle", data.now ? [data.now] : [], 4.5, {
        fill: palette.ink,
        name: text.how.rarity.now,
      }),
    ],
  }),
);

/** @param {string} label @param {number} last @param {number} place @param {(place: number, midGesture: boolean) => void} onSlide */
function slider(label, last, place, onSlide, isDisabled = false) {
  const slide = (/** @type {Event} */ event) =>
    onSlide(Number(inputOf(event).value), event.type === "input");
  return html`<label class="field"
    ><span>${label}</span
    ><input
      type="range"
      max=${last}
      ?disabled=${isDisabled}
      .value=${live(String(place))}
      @input=${slide}
      @change=${slide}
  /></label>`;
}

/** @param {import("../screen.js").Screen} screen */
export function renderRarity(screen) {
  const { session, details, verdicts, normal } = screen;
  const { settings, change, locks, pictures } = session;
  const words = text.how.rarity;
  const [card, found] = [verdicts?.focused, latestOf(details?.rarity)];
  if (normal === undefined) return html`<p>${words.needsClass}</p>`;
  if (!card || !found)
    return html`<div class="placeholder">
      ${renderPending(details?.rarity ?? { status: "running" }, text.cards.training)}
    </div>`;
  const { now, cheapest } = found;
  const { detector, report } = card;
  const setThreshold = (/** @type {number} */ at, midGesture = false) =>
    change(
      {
        thresholds: [
          ...settings.thresholds.filter(({ id }) => id !== detector.id),
          { id: detector.id, at },
        ],
      },
      { midGesture },
    );
  const stopOf = (/** @type {keyof typeof STOPS} */ name) =>
    minIndex(STOPS[name], (stop) => Math.abs(Math.log(stop / settings[name])));
  const slideTo =
    (/** @type {keyof typeof STOPS} */ name) =>
    (/** @type {number} */ place, /** @type {boolean} */ midGesture) =>
      change({ [name]: STOPS[name][place] }, { midGesture });
  const plot = (
    /** @type {number[][]} */ points,
    /** @type {(one: typeof now) => number[] | undefined} */ placeOf,
    /** @type {string} */ across,
    /** @type {string} */ up,
  ) =>
    html`<misfit-plot
      role="img"
      aria-label=${words.curveLabel(across, up)}
      .painter=${curve}
      .data=${{ detector, points, now: placeOf(now), cheapest: placeOf(cheapest), across, up }}
    ></misfit-plot>`;
  return html`${focusPicker(screen)}
    <div class="field">
      <span aria-hidden="true">${words.rarity(settings.rarity)}</span>
      <misfit-stepper
        .label=${words.rarity(settings.rarity)}
        .step=${stopOf("rarity")}
        .last=${STOPS.rarity.length - 1}
        .onStep=${slideTo("rarity")}
      ></misfit-stepper>
    </div>
    <div class="fields" ?hidden=${!pictures("cost")}>
      ${slider(words.missCost(settings.missCost), STOPS.missCost.length - 1, stopOf("missCost"), slideTo("missCost"))}
      ${slider(text.cards.threshold(detector.name), 200, Math.round(200 * card.threshold), (place, midGesture) => setThreshold(place / 200, midGesture), locks("threshold"))}
    </div>
    <div class="stack ${outdatedIf(details?.rarity?.outdated)}">
      <p class="said" aria-live="polite">
        ${pictures("cases") || pictures("curves") ? words.say(now) : ""}
        ${pictures("cost") ? words.cost(now, cheapest) : ""}
        <button
          class="link"
          ?hidden=${!pictures("cost")}
          ?disabled=${locks("threshold")}
          @click=${() => setThreshold(cheapest.threshold)}
        >
          ${words.useCheapest}
        </button>
      </p>
      <misfit-plot
        role="img"
        ?hidden=${!pictures("cases") && !pictures("cost")}
        aria-label=${words.say(now)}
        .painter=${cases}
        .data=${{ counts: now.cases }}
      ></misfit-plot>
      <div class="panels" ?hidden=${!pictures("curves")}>
        ${plot(report.roc, (one) => [one.falseAlarmRate, one.recall], text.plots.falseAlarms, words.recall)}
        ${plot(found.curve, ({ recall, precision }) => (precision === undefined ? undefined : [recall, precision]), words.recall, words.precision)}
      </div>
    </div>
    <small>${words.caption(report.groups[0].sorted.length)}</small>`;
}
