/** Text of the Plane view. */

import { brief, fixed } from "./format.js";

/** @typedef {import("../views/plane/steps.js").Margin} Margin */

const XY = [{ label: "x" }, { label: "y" }];
const AMOUNT = { label: "Amount ($)" };
/** The axis runs on beyond the day, to show fences that lie there. */
const HOUR = { label: "Hour of the day", ticks: [0, 6, 12, 18, 24] };

export const plane = {
  scene: "Scene",
  tool: "Tool",
  add: "Add and drag",
  erase: "Erase",
  restore: "Restore points",
  empty: "Click to add points.",
  knobs: (/** @type {string} */ detector) => `Settings of ${detector}`,
  key: [
    ["●", "trained on"],
    ["○", "not trained on"],
    ["✕", "flagged"],
    ["◇", "planted as an anomaly"],
    ["—", "the boundary"],
    ["▨", "the more colour, the more normal"],
  ],
  leftOut:
    "A cross can lie inside the boundary. Detectors that use neighbours score each training point without itself, but the boundary is for new points, which have that point as a neighbour.",
  pointing:
    "Click to add a point, drag to move one, and point at one to see each detector's working.",
  keys: "By keyboard: arrows move the cursor, N and P visit the points, Shift with an arrow drags one, Enter adds, Delete erases and Esc lets go.",
  /** @param {number} flagged @param {number} total @param {number} caught @param {number} planted */
  flagged: (flagged, total, caught, planted) =>
    `Flags ${flagged} of ${total}${planted ? `, with ${caught} of the ${planted} planted` : ""}.`,
  /** @param {number} rank @param {number} total @param {boolean} flagged */
  rank: (rank, total, flagged) =>
    `Rank ${rank} of ${total}, ${flagged ? "flagged" : "not flagged"}.`,
  /** @type {Record<string, string | undefined>} */
  roles: {
    support: "A support vector, like all the ringed points.",
    core: "A core point (ringed).",
    border: "A border point (boxed).",
    noise: "Noise.",
  },
  /** @type {Record<string, ((value: number) => string) | undefined>} */
  figures: {
    densityRatio: (ratio) => `Its neighbours are ${fixed(ratio, 2)} times as crowded.`,
    cuts: (cuts) => `Cuts in the first tree: ${cuts}.`,
    depthLimit: () =>
      "That is as deep as a tree may go, so points that still share its box count as further cuts.",
    pathShare: (share) =>
      `Over all trees, its path is ${fixed(share, 2)} times as long as an ordinary one.`,
    radius: (radius) => `The sphere's radius is ${fixed(radius, 2)}.`,
  },
  pick: "Click any point to see its working.",
  steps: {
    tooFew: "Add a few more points, so that there is something to compare.",
    neighbours: "Lines join the ringed point to the neighbours that it is compared with.",
    fences: "A point is flagged if it lies beyond any of the dashed fences.",
    axis: (/** @type {number} */ axes) =>
      [
        "It squeezes each point into fewer numbers and rebuilds it. The small squares are all that it rebuilds the points as.",
        "PCA finds the line through the mean along which the points spread most: the dashed axis. It keeps only where along that line a point lies.",
        "PCA keeps both dashed axes, so it can rebuild every point exactly and learns nothing. Set Components to 1.",
      ][axes],
    drop: "Rebuilding the ringed point drops it onto the nearest place that the detector can express. The square of that drop's length is its score.",
    unseen: "The ringed point was not trained on. Click a solid one to see it drop.",
    drops:
      "Every point drops the same way, and the longest drops are flagged. A far point that lies close to where the others land has a short drop, and can pass.",
    /** @param {number} support @param {number} total */
    support: (support, total) =>
      `The boundary rests on ${support} of the ${total} points, the ringed support vectors. Move any other point a little, and it stays as it is.`,
    /** @param {Margin} solved */
    margin: ({ isSphere, margin }) =>
      isSphere
        ? `The kernel moves the points into a space where the boundary is a sphere. SVDD wants it small, and its radius R is ${brief(margin)}.`
        : `The kernel moves the points into a space where the boundary is flat. The SVM pushes it as far from the origin as it can. That distance, the margin, is ${brief(margin)}.`,
    /** @param {Margin} solved @param {number} count */
    slack: ({ totalSlack }, count) =>
      count
        ? `To gain that, it leaves ${count} ${count === 1 ? "point" : "points"} on the wrong side, in red. How far each falls short is its slack, ξ. Together that is ${brief(totalSlack)}.`
        : "A point could be left on the wrong side, and how far it fell short would be its slack, ξ. With this nu, none is worth its price.",
    /** @param {Margin} solved */
    objective: ({ isSphere, price }) =>
      `So it minimises ${isSphere ? "the squared radius" : "a term that falls as the margin, ρ / ‖w‖, grows"}, plus a price for slack of 1 / (nu × the number of points) = ${brief(price)}. Raise nu, and slack gets cheaper.`,
    /** @param {Margin} solved */
    formulas: ({ isSphere, fixed: [first, rho], price, totalSlack, objective }) =>
      [
        `${isSphere ? "R²" : "½‖w‖² − ρ"} + Σξ / (νn)`,
        `= ${brief(first)}${isSphere ? "" : ` − ${brief(rho)}`} + ${brief(totalSlack)} × ${brief(price)} = ${brief(objective)}`,
      ].map((line) => line.replace(/-(?=\d)/g, "−")),
    noMargin:
      "The SVM parts the points from the origin, (0, 0). These surround it, so no straight line can: there is no margin, and this line's direction is an accident. Set Kernel to rbf.",
    distance: (/** @type {boolean} */ isSphere) =>
      `Each point's distance ${isSphere ? "from the centre" : "along w"}, in the kernel's space`,
    marginName: (/** @type {boolean} */ isSphere) => (isSphere ? "radius" : "margin"),
    slackName: "slack",
    boundary: "boundary",
    /** @param {number} count @param {number} radius */
    kDistance: (count, radius) =>
      `The ringed point must look ${brief(radius)} far to find ${count} neighbours. That is its k-distance, the blue ring.`,
    theirKDistance:
      "Each of those neighbours has a k-distance of its own: small in a crowd, and large in the open.",
    reach: (/** @type {number} */ reach) =>
      `The reach to a neighbour is its distance or its k-distance, whichever is larger. The mean reach, in blue, is ${brief(reach)}. Density is 1 over that.`,
    ratio: (/** @type {number} */ ratio) =>
      `Each neighbour has a mean reach too, in grey. The blue ring is on average ${fixed(ratio, 2)} times as wide as those, and that is the score. Near 1, a point is as crowded as its neighbours.`,
    uncut:
      "One tree of the forest will cut the plane at random, and keep the side with the ringed point. Count the cuts until it is alone.",
    /** @param {number} order @param {number} column */
    cut: (order, column) =>
      `Cut ${order} picks an axis at random, here ${column ? "the one up the side" : "the one along the bottom"}, and cuts across it at a random place among the points that are left. Only the ringed point's side goes on.`,
  },
  /** @type {Record<string, { name: string, caption: string, axes: { label: string, ticks?: number[] }[] }>} */
  scenes: {
    gaussian: {
      name: "A cloud and newcomers",
      caption:
        "The detectors train on 100 Gaussian points. Then come 20 more of the same, which should pass, and 20 scattered uniformly, which mostly should not. With the linear kernel, SVDD's boundary is a circle.",
      axes: XY,
    },
    four: {
      name: "Four detectors, 25 points",
      caption:
        "The settings are from Figure 1.1 of Machine Learning for Subsurface Characterization. The book does not give its points, so these are ours, and the forest flags a set 10%. All four catch the strays, but nu = 0.5 makes the SVM flag nearly half of everything.",
      axes: XY,
    },
    card: {
      name: "Card charges",
      caption:
        "Distance from the centre ranks the large honest purchases first and buries the fraud. With 5 to 10 neighbours, the local outlier factor ranks the fraud first. With 20, more than the small cluster holds, it does not.",
      axes: [AMOUNT, { label: "Miles from home" }],
    },
    amounts: {
      name: "Z-score against IQR",
      caption:
        "Two huge amounts inflate the standard deviation, so the z-score misses the three that are merely large. Quartiles hardly move, and the IQR fences catch all five.",
      axes: [AMOUNT, HOUR],
    },
    pair: {
      name: "Odd only together",
      caption:
        "Here amounts grow through the day. $95 is ordinary and so is 9 o'clock, but not together. Rules that look at one column at a time miss it, and Mahalanobis distance ranks it first.",
      axes: [AMOUNT, HOUR],
    },
    moons: {
      name: "Two moons",
      caption:
        "Two strays hide in the hollows of the moons. Detectors that follow the shape find them; the forest, with its straight cuts, ranks them below the strays in the corners.",
      axes: XY,
    },
    ring: {
      name: "A ring",
      caption:
        "The point in the middle is far from every other, yet it sits at their average. Detectors that measure from the centre think it the most normal of all.",
      axes: XY,
    },
    blank: {
      name: "A blank sheet",
      caption: "Add your own points, and try to make the detectors disagree.",
      axes: XY,
    },
  },
};
