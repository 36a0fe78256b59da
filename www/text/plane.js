/** Text of the Plane view. */

import { fixed } from "./format.js";

const XY = ["x", "y"];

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
  /** @type {Record<string, { name: string, caption: string, axes: string[] }>} */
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
      axes: ["Amount ($)", "Miles from home"],
    },
    amounts: {
      name: "Z-score against IQR",
      caption:
        "Two huge amounts inflate the standard deviation, so the z-score misses the three that are merely large. Quartiles hardly move, and the IQR fences catch all five.",
      axes: ["Amount ($)", "Hour of the day"],
    },
    pair: {
      name: "Odd only together",
      caption:
        "Here amounts grow through the day. $95 is ordinary and so is 9 o'clock, but not together. Rules that look at one column at a time miss it, and Mahalanobis distance ranks it first.",
      axes: ["Amount ($)", "Hour of the day"],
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
