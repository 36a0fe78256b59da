/** Text of the "How?" figures. Each sentence carries its step's numbers, so it stands in for the picture. */

import { brief, count, fixed, inHundred, percent } from "./format.js";

/**
 * @template {import("../../pkg/misfit.js").Account["kind"]} Kind
 * @typedef {Extract<import("../../pkg/misfit.js").Account, { kind: Kind }>} Parts
 */

/** @param {number} value */
const signed = (value) => `${value < 0 ? "−" : "+"} ${brief(Math.abs(value))}`;

/** A standardised mean is 0 but for rounding. @param {number} value */
const tidy = (value) => (Math.abs(value) < 1e-9 ? 0 : value);

export const how = {
  close: "Close the working",
  stepper: {
    play: "Play",
    pause: "Pause",
    back: "Previous step",
    forward: "Next step",
    slider: "Step",
  },
  yours: "On the pad",
  score: "score",
  threshold: "threshold",
  realImage: (/** @type {number} */ rank) => `Real image ${rank}`,
  barsOf: (/** @type {string} */ name) => `Bars of ${name}`,
  /** @param {number} score @param {number} threshold @param {boolean} flagged */
  verdict: (score, threshold, flagged) =>
    `The score is ${brief(score)}, ${flagged ? "over" : "within"} the threshold of ${brief(threshold)}: ${flagged ? "odd" : "normal"}.`,
  whole: "This detector's reasons are for tables. The Table view gives them for each row.",

  map: {
    title: "A map of the images",
    across: "Distance from the mean, along the patterns",
    up: "Left over by the patterns",
    label: "Map of the test images. The arrow keys put a nearby one on the pad.",
    /** @param {string} normal @param {string | boolean} [guests] A class, or whether all are shown. */
    showing: (normal, guests) =>
      `These are ${normal}${guests === true ? " and all the others" : guests ? ` and ${guests}` : ""}.`,
    /** @param {number} farther @param {number} worse @param {string} normal */
    own: (farther, worse, normal) =>
      `What is on the pad is nearer the mean than ${inHundred(farther)} ${normal}, and has less left over than ${inHundred(worse)}.${farther > 0.05 && worse > 0.05 ? " So neither measure finds it odd, whatever it looks like." : ""}`,
    /** @param {number} components @param {string} detector */
    caption: (components, detector) =>
      `PCA scores by height alone, and the SVM and the forest see only the ${components} patterns, so to them left is mostly normal. Red images are flagged by “${detector}”, and pale ones are near its threshold. The map leaves out which patterns an image uses, so neighbours here need not look alike, and it draws one image to a spot. Click one to put it on the pad.`,
  },

  rarity: {
    title: "When anomalies are rare",
    needsClass: "With every class as normal, no test image is an anomaly. Choose one class.",
    rarity: (/** @type {number} */ share) => `Anomalies are ${percent(share)} of all cases`,
    missCost: (/** @type {number} */ cost) => `A miss costs ${count(cost)} × a false alarm`,
    kinds: ["caught", "missed", "false alarms", "rightly passed"],
    recall: "Recall",
    precision: "Precision",
    now: "now",
    cheapest: "cheapest",
    useCheapest: "Use the cheapest",
    curveLabel: (/** @type {string} */ across, /** @type {string} */ up) =>
      `${up} against ${across.toLowerCase()}, at every threshold`,
    /** @param {import("../../pkg/misfit.js").Rarity["now"]} outcome */
    say: ({ cases: [caught, missed, alarms], precision, recall }) =>
      `Of 1,000 cases it catches ${caught}, misses ${missed} and raises ${alarms} false alarms, to the nearest whole case. In the long run, recall, the share of anomalies caught, is ${percent(recall)}. ${precision === undefined ? "It raises no alarm." : `Precision, the share of alarms that are true, is ${percent(precision)}.`}`,
    /** @param {{ cost: number }} now @param {{ cost: number }} cheapest */
    cost: (now, cheapest) =>
      `On average the mistakes cost ${brief(now.cost)}, and at the cheapest threshold ${brief(cheapest.cost)}.`,
    caption: (/** @type {number} */ normals) =>
      `Rarity leaves the left curve, the ROC, as it is, and pulls the right one down. The rates come from ${count(normals)} normal test images, and the cheapest threshold is chosen on the same ones, so its cost is too hopeful.`,
  },

  mixing: {
    title: "When the training set is dirty",
    across: "Anomalies among the training images",
    caught: "Anomalies caught",
    plot: "The share of anomalies that each detector catches, as more are mixed into its training set. The table has the numbers.",
    /** @param {string} clean @param {string} [now] */
    change: (clean, now) => (now ? `${clean} → ${now}` : clean),
    /** @param {number} share @param {string} normal */
    say: (share, normal) =>
      share
        ? `Now ${percent(share)} of the training images are not ${normal}, and nothing tells the detectors which. They learn those as normal too. A few may change little, or even help by luck; many raise the thresholds until anomalies pass.`
        : `The detectors have learned from ${normal} alone. Real training sets are seldom so clean. Step on to mix other images in.`,
    caption:
      "AUC is the chance that an anomaly outscores a normal image. Where it holds up but few are caught, the ranking has survived and only the threshold is spoiled.",
  },

  training: {
    title: "Watch a neural network learn",
    restart: "Restart",
    epoch: "Epoch",
    loss: "Loss",
    trained: "training",
    heldOut: "held out",
    rows: ["Given", "Network", "PCA"],
    example: (/** @type {number} */ rank) => `Test image ${rank}`,
    lossPlot: "The loss after each epoch, on training images and on held-out ones.",
    scoresPlot: "The scores of normal test images and of the others.",
    /** @param {import("../../pkg/misfit.js").Epoch} reached @param {string} normal */
    say: ({ epoch, epochs, code, losses }, normal) =>
      epoch
        ? `After ${epoch} of ${epochs} ${epochs === 1 ? "epoch" : "epochs"}, each a pass through the ${normal}, the loss has gone from ${brief(losses[0][0])} to ${brief(losses[epoch][0])}. On held-out ones it is ${brief(losses[epoch][1])}.`
        : `This autoencoder must squeeze an image into a code of ${code} ${code === 1 ? "number" : "numbers"} and rebuild it. It starts from the mean image and random weights, so it makes much the same blur of everything. Play trains it on ${normal}.`,
    /** @param {{ flagged: boolean, percentile: number }} verdict @param {string} normal */
    verdict: ({ flagged, percentile }, normal) =>
      `It rebuilds what is on the pad ${percentile < 0.5 ? `better than ${inHundred(1 - percentile)}` : `worse than ${inHundred(percentile)}`} ${normal}: ${flagged ? "odd" : "normal"}.`,
    /** @param {import("../../pkg/misfit.js").Epoch} reached */
    beside: ({ report: { auc }, pcaAucs }) =>
      auc === undefined
        ? ""
        : `Its AUC, the chance that an anomaly outscores a normal image, is ${fixed(auc, 3)}. On the same images PCA has ${[...new Map(pcaAucs)].map(([components, theirs]) => `${fixed(theirs, 3)} with a code of ${components}`).join(", and ")}.`,
    squeeze: "Try a code of two numbers",
    axes: ["First number", "Second number"],
    decoded: "Decoded",
    drag: "Drag across the plane.",
    /** @param {number[]} place */
    planeLabel: ([across, up]) =>
      `The plane of the code, at ${percent(across)} across and ${percent(up)} up. The arrow keys move, and the picture beside it is that place decoded.`,
    caption:
      "The first column is the pad's. The loss measures how badly the network rebuilds, and each training step nudges the weights to lower it. When only the training loss still falls, it is memorising. It and PCA have codes of the same size, and both work on pixels.",
  },

  rebuilding: {
    mean: "The mean",
    soFar: "So far",
    none: "No pattern yet",
    added: (/** @type {number} */ weight, /** @type {number} */ step) =>
      `${signed(weight)} × pattern ${step}`,
    rebuilt: "= rebuilt",
    residual: "Left over",
    patterns: "Patterns added",
    error: "Error",
    plot: "The error falls as patterns are added.",
    pattern: (/** @type {number} */ rank) => `Pattern ${rank}`,
    walk: "Walk from the mean, up to 3 standard deviations, to see what a pattern changes.",
    walked: "Your walk",
    notPictures:
      "These patterns are of strokes, and cannot be drawn. To see them, describe images by pixels.",
    /** @param {number} step @param {number[]} errors @param {string} normal */
    say(step, errors, normal) {
      if (step === 0)
        return `PCA starts from the mean of the ${normal}. The error, which is the sum of the squared differences, is ${brief(errors[0])}.`;
      if (step < errors.length - 1)
        return `It adds as much of pattern ${step} as helps most. The error falls from ${brief(errors[step - 1])} to ${brief(errors[step])}.`;
      return `With ${step === 1 ? "its one pattern" : `all ${step} patterns`}, the error has fallen from ${brief(errors[0])} to ${brief(errors[step])}. Only what is left over counts, so any image that the patterns can build passes.`;
    },
  },

  votes: {
    axis: "Weight × likeness, added up",
    listed: "those above",
    rest: "the rest",
    needed: "needed to pass",
    plot: "The votes, stacked against the total that is needed to pass.",
    /** @param {number} step @param {Parts<"votes">} parts @param {string} normal */
    say(step, { votes, voters, total, needed, level }, normal) {
      if (step === 0)
        return `The SVM keeps ${count(voters)} ${normal}, its support vectors. Each votes for what is on the pad: its weight × its likeness, which is 1 for a copy and falls with distance, the faster the higher gamma is.`;
      const one = votes[step - 1];
      if (one)
        return `Support vector ${step} votes ${brief(one.weight)} × ${brief(one.likeness)} = ${brief(one.vote)}. That makes ${brief(one.running)} of the ${brief(needed)} that is needed.`;
      return `All ${count(voters)} votes make ${brief(total)}, and ${brief(needed)} is needed. Many weak likenesses can add up to a pass. On the SVM's own boundary the votes make ${brief(level)}, so the score is ln(${brief(level)} / ${brief(total)}); the threshold is set apart, on held-out images.`;
    },
  },

  cuts: {
    trees: "Trees",
    length: "Path length",
    mean: "mean",
    ordinary: "an ordinary path",
    another: "Try the next tree",
    plot: "The path length in each tree, and their mean.",
    pile: (/** @type {number} */ left, /** @type {number} */ tree) =>
      `In tree ${tree}, ${count(left)} real ${left === 1 ? "image is" : "images are"} still with it.`,
    /** @param {number} step @param {number} tree @param {number} left @param {Parts<"cuts">} parts @param {string} normal */
    cut(step, tree, left, { cuts, added }, normal) {
      const now = step
        ? `Cut ${step} picks one of an image's numbers at random, and a random place in it. That leaves ${count(left)} on the pad's side.`
        : `Tree ${tree} starts with a pile of ${count(left)} ${normal}.`;
      if (step < cuts) return now;
      if (left === 1) return `${now} With one left, the tree stops: the path's length is ${cuts}.`;
      return `${now} The tree may go no deeper, so it adds the ${brief(added)} cuts that so many would take on average: the path's length is ${brief(cuts + added)}.`;
    },
    /** @param {number} trees @param {Parts<"cuts">} parts */
    gather: (trees, { means, ordinary }) =>
      `One tree is mostly luck. Over ${count(trees)} the mean path is ${brief(means[trees - 1])}, and an ordinary one is ${brief(ordinary)}. ` +
      (trees < means.length
        ? ""
        : `Shorter is odder: the score is 2 to the power of −${brief(means[trees - 1])} / ${brief(ordinary)}.`),
  },

  nearestFirst: "Neighbours, nearest first",
  measures: {
    distance: "distance",
    radius: "k-distance",
    reach: "reach",
    sparsity: "its own mean reach",
    weight: "weight",
  },
  nearest: (/** @type {number} */ total, /** @type {string} */ normal) =>
    `It finds the ${count(total)} nearest ${normal}. Under each is its distance from what is on the pad.`,
  meanDistance: (/** @type {number} */ score) => `The mean of those distances is ${brief(score)}.`,
  densities: {
    own: "the pad's mean reach",
    radius: (/** @type {number} */ total) =>
      `Each neighbour has a k-distance: how far it must look to find ${count(total)} neighbours of its own.`,
    reach: (/** @type {number} */ own) =>
      `The reach to a neighbour is its distance or its k-distance, whichever is larger. The mean reach is ${brief(own)}; the shorter, the denser the surroundings.`,
    /** @param {number} own @param {number} score */
    ratio: (own, score) =>
      `Each neighbour has its own mean reach. The pad's mean reach of ${brief(own)} is on average ${brief(score)} times theirs. Near 1, it is as crowded as they are.`,
  },
  blend: {
    picture: "The blend",
    weights: "It finds the weights, adding up to 1, whose blend of them comes closest.",
    /** @param {number} gap @param {number} penalty @param {number} score */
    result: (gap, penalty, score) =>
      `The blend is still ${brief(gap)} away, and far neighbours or uneven weights cost ${brief(penalty)}: √(${brief(gap)}² + ${brief(penalty)}) = ${brief(score)}.`,
  },
  reaches: {
    /** @param {number} total @param {number} own @param {string} normal */
    own: (total, own, normal) =>
      `To be a core it needs these ${count(total)} ${normal} within the radius, which takes a radius of ${brief(own)}.`,
    reach: (/** @type {number} */ score) =>
      `Or a neighbour can reach it, once the radius covers their distance and makes that neighbour a core. The least radius that does either is ${brief(score)}.`,
  },

  cells: {
    across: "The numbers that lie farthest out",
    name: "spreads out",
    /** @param {Parts<"cells">["cells"][0]} cell @param {boolean} isWorst */
    say: ({ column, value, middle: [low, high], spread }, isWorst) =>
      `The detector sees an image as a list of numbers. The newest bar is for number ${column + 1}, which is ${brief(value)}. In real images ${low === high ? `its mean is ${brief(tidy(low))} and its standard deviation` : `its quartiles are ${brief(low)} and ${brief(high)}, and its spread`} ${brief(spread)}.${isWorst ? " None lies farther out." : ""}`,
    /** @param {Parts<"cells">["cells"][0]} cell */
    formula: ({ value, middle: [low, high], spread, score }) =>
      `(${low - value > value - high ? `${brief(tidy(low))} ${signed(-value)}` : `${brief(value)} ${signed(-tidy(high))}`}) / ${brief(spread)} = ${brief(score)}`,
  },
  terms: {
    across: "The image's numbers",
    name: "Each number's part",
    each: (/** @type {number} */ total) =>
      `Each of the image's ${count(total)} numbers has a part in the score, by how far it is from what the detector expects.`,
    /** @param {Parts<"terms">} parts @param {number} score */
    sum: ({ isRooted, offset }, score) =>
      `${isRooted ? "The square root of their sum" : "Their sum"}${offset ? `, less the boundary's ${brief(offset)},` : ""} is ${brief(score)}.`,
  },
};
