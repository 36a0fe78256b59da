/** A detector's working on the Plane, a step at a time: what each step says, and what it draws. */

import { detector } from "../../detectors.js";
import { chart } from "../../plots/chart.js";
import { ellipse, lines, symbols } from "../../plots/marks.js";
import { text } from "../../text.js";
import { describePanel } from "./describe.js";

/**
 * @import { Overview, Working } from "../../../pkg/misfit.js"
 * @import { Mark } from "../../plots/marks.js"
 * @import { Palette } from "../../theme.js"
 * @import { PanelData } from "./paint.js"
 * @typedef {object} Step
 * @property {string} said
 * @property {Partial<Working>} [shows] In place of those parts of the point's working.
 * @property {(palette: Palette) => Mark[]} [marks]
 * @property {string[]} [formulas]
 * @property {{ margin: Margin, showsSlack: boolean }} [side] For `paintMargin`.
 * @typedef {Extract<Overview, { kind: "margin" }>} Margin
 */

const words = text.plane.steps;
/** A rho below this is what the solver's tolerance leaves of 0. */
const NO_MARGIN = 1e-5;

/** @param {Extract<Overview, { kind: "drops" }>} overview @param {number[][]} places @param {number} own @returns {Step[]} */
function dropSteps({ axes, feet }, places, own) {
  const drops = feet.map((foot, at) => [places[at], foot]);
  const base = (/** @type {Palette} */ { ink }) =>
    axes.length
      ? lines(axes, { stroke: ink, width: 2, dash: [7, 4] })
      : symbols("square", feet, 1.2, { fill: ink });
  const chosen = (/** @type {Palette} */ { accent }) =>
    lines(own < 0 ? [] : [drops[own]], { stroke: accent, width: 3 });
  const first = {
    said: words.axis(axes.length),
    marks: (/** @type {Palette} */ palette) => [base(palette)],
  };
  if (axes.length === 2) return [first];
  return [
    first,
    {
      said: own < 0 ? words.unseen : words.drop,
      marks: (palette) => [base(palette), chosen(palette)],
    },
    {
      said: words.drops,
      marks: (palette) => [base(palette), lines(drops, { stroke: palette.edge }), chosen(palette)],
    },
  ];
}

/** @param {Margin} margin @param {number[][]} places @param {Working} working @returns {Step[]} */
function marginSteps(margin, places, { roles }) {
  if (!margin.isSphere && margin.fixed[1] < NO_MARGIN) return [{ said: words.noMargin }];
  const largest = Math.max(...margin.slacks);
  // The solver leaves the points on the boundary a trace of slack.
  const slack = [...margin.slacks.keys()].filter(
    (at) => margin.slacks[at] > 0.01 * largest && margin.slacks[at] > 1e-3 * margin.fixed[0],
  );
  const halos = (/** @type {Palette} */ { odd }) =>
    slack.map((at) =>
      symbols("circle", [places[at]], 4 + 14 * Math.sqrt(margin.slacks[at] / largest), {
        fill: odd,
        alpha: 0.25,
      }),
    );
  const withSlack = { marks: halos, side: { margin, showsSlack: true } };
  return [
    { said: words.support(roles[0].rows.length, places.length) },
    { said: words.margin(margin), side: { margin, showsSlack: false } },
    { said: words.slack(margin, slack.length), ...withSlack },
    { said: words.objective(margin), formulas: words.formulas(margin), ...withSlack },
  ];
}

/** @param {Working} working @returns {Step[]} */
function densitySteps({ rings, figures, neighbours }) {
  const { kDistance, reach, densityRatio } = Object.fromEntries(figures);
  const drawn =
    (/** @type {string[]} */ ...kinds) =>
    (/** @type {Palette} */ palette) =>
      rings
        .filter(([kind]) => kinds.includes(kind))
        .map(([kind, { centre, radii }]) =>
          ellipse(
            centre,
            radii,
            kind.startsWith("their")
              ? { stroke: palette.ink, alpha: 0.45 }
              : { stroke: palette.accent, width: 2.5 },
          ),
        );
  return [
    { said: words.kDistance(neighbours.length, kDistance), marks: drawn("kDistance") },
    { said: words.theirKDistance, marks: drawn("theirKDistance") },
    { said: words.reach(reach), marks: drawn("reach") },
    {
      said: words.ratio(densityRatio),
      marks: drawn("reach", "theirReach"),
      shows: { neighbours: [] },
    },
  ];
}

/** @param {Working} working @param {string} summary @returns {Step[]} */
const cutSteps = ({ splits }, summary) => [
  { said: words.uncut, shows: { splits: [] } },
  ...splits.map(({ column }, at) => ({
    said: words.cut(at + 1, column),
    shows: { splits: splits.slice(0, at + 1) },
  })),
  { said: summary },
];

/** @param {PanelData} data @param {Working} working @param {[Overview, number[]]} overviewed @returns {Step[]} */
export function stepsOf(data, working, [overview, seen]) {
  const trained = data.points.filter(({ unseen }) => !unseen);
  if (trained.length < 3) return [{ said: words.tooFew }];
  const points = seen.map((row) => trained[row]);
  const places = points.map(({ x, y }) => [x, y]);
  if (overview.kind === "drops")
    return dropSteps(overview, places, points.indexOf(data.points[data.hovered ?? -1]));
  if (overview.kind === "margin") return marginSteps(overview, places, working);
  if (working.rings.length) return densitySteps(working);
  const summary = describePanel(data);
  if (working.splits.length) return cutSteps(working, summary);
  const { explanation } = detector(data.detector.id);
  const drawn = [
    working.neighbours.length && words.neighbours,
    working.fences.length && words.fences,
  ];
  return [
    {
      said: [text.settings.inTermsOf(explanation, "plane"), ...drawn, summary]
        .filter(Boolean)
        .join(" "),
    },
  ];
}

/** The points in order of their distance in the kernel's space, where the boundary is flat or round. */
export const paintMargin = chart((/** @type {NonNullable<Step["side"]>} */ side, palette) => {
  const { distances, margin, isSphere } = side.margin;
  const points = [...distances].sort((a, b) => a - b).map((distance, at) => [distance, at]);
  const outside = points.filter(([distance]) => distance > margin === isSphere);
  const ends = [0, margin, points[0][0], points[points.length - 1][0]];
  const [top, middle] = [points.length, points.length / 2];
  return {
    across: {
      domain: [Math.min(...ends), 1.03 * Math.max(...ends)],
      label: words.distance(isSphere),
    },
    up: { domain: [-1, top], ticks: [] },
    frame: "axes",
    margin: { left: 10 },
    marks: [
      lines(
        [
          [
            [0, middle],
            [margin, middle],
          ],
        ],
        { stroke: palette.accent, width: 3, name: words.marginName(isSphere) },
      ),
      side.showsSlack &&
        lines(
          outside.map((point) => [point, [margin, point[1]]]),
          { stroke: palette.odd, width: 1.5, name: words.slackName },
        ),
      lines(
        [
          [
            [margin, -1],
            [margin, top],
          ],
        ],
        { stroke: palette.ink, width: 1.5, dash: [4, 3], name: words.boundary },
      ),
      symbols("circle", points, 1.6, { fill: palette.ink }),
    ],
  };
});
