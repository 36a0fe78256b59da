/** Text of teaching the detectors with drawings. */

import { count, inHundred } from "./format.js";

export const teach = {
  option: "my own symbol",
  invitation: "Teach them your own symbol",
  purpose: "you choose what is normal. Can it be forged?",
  introduction:
    "A star, a letter or your initials will do. Draw it, press “Add as an example”, and draw it again. From the third, the detectors judge new drawings.",
  needed: (/** @type {number} */ more) =>
    `${more} more ${more === 1 ? "example" : "examples"} to go`,
  howNeeded: "Draw your symbol on the pad, and add it.",
  forge: "draw it once more, then let a neighbour try to forge it.",
  add: "Add as an example",
  teach: (/** @type {string} */ one) => `It is ${one}: teach it`,
  pictureJoins: "The picture's 28×28 then joins the link.",
  /** @param {number} total @param {boolean} isRanked */
  title: (total, isRanked) => `Your examples${isRanked ? ", oddest first" : ""} (${count(total)})`,
  example: (/** @type {number} */ rank) => `Example ${rank}`,
  remove: (/** @type {number} */ rank) => `Remove example ${rank}`,
  removeAll: "Remove all",
  showAll: "Show all",
  save: "Save to a file",
  open: "Add from files",
  pooling:
    "Add a whole class's files at once to pool their drawings and find the oddest. Pictures that you drop together become examples, and join the link. The “others” in the plots are the data set's test images.",
  /** @param {{ percentile: number }} verdict @param {number} total */
  rank({ percentile }, total) {
    const below = Math.round(percentile * total);
    const [word, beaten] =
      2 * below < total ? ["More typical", total - below] : ["Stranger", below];
    return `${word} than ${beaten === total ? "all" : count(beaten)} of your ${count(total)} examples.`;
  },
  /** @param {string} name @param {number} needed @param {number} total */
  tooFew: (name, needed, total) =>
    `${name} needs at least ${needed} different examples to tell a far drawing from yours, and has ${total}. Until then it gives no verdict, though its working can be followed.`,
  needsMore: "needs more examples",
  /** @param {number} own @param {number} added */
  tooMany: (own, added) =>
    `There can be at most ${count(own)} examples, of which ${count(added)} added to a data set.`,
  outcome: {
    title: "What teaching it changed",
    undo: "Take it back",
    headings: ["Detector", "Before", "After", "Anomalies caught"],
    rank: (/** @type {number} */ share) => `(${inHundred(share)})`,
    caption:
      "The drawing joined the training images, with slightly bent copies. In brackets: how many real images it is stranger than. A wider normal can let more anomalies pass.",
  },
  refusals: {
    tooLarge: (/** @type {string} */ name) => `${name} is larger than 10 MB.`,
    notExamples: (/** @type {string} */ name) =>
      `${name} is not a file of Misfit's examples. A lesson opens from the Lessons menu.`,
    blank: (/** @type {string} */ name) => `No ink was found in ${name}, so nothing was added.`,
    version: (/** @type {string} */ name) => `${name} needs a later release of Misfit.`,
    /** @param {string} name @param {number} place */
    damaged: (name, place) => `Example ${place} in ${name} is damaged, so nothing was added.`,
  },
};
