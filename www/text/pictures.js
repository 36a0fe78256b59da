/** Text of reading and auditing a visitor's pictures. */

import { count, fixed } from "./format.js";

/** @param {string} name @param {string} reason */
const refused = (name, reason) => `${name}: ${reason}.`;

export const pictures = {
  yours: "Your pictures",
  noFolder: "no folder",
  refused,
  reasons: {
    notAPicture: "it is not a picture",
    unreadable: "it is damaged, or this browser cannot show its format",
    damaged: "it is damaged, or locked with a password",
    badZip: "it is not a zip, or is damaged",
    blank: "no ink was found on it",
    tooLarge: (/** @type {number} */ bytes) => `it is larger than ${bytes / 1e6} MB`,
    tooManyPixels: (/** @type {number} */ pixels) =>
      `it has more than ${pixels / 1e6} million pixels`,
  },
  tooMany: (/** @type {number} */ limit) => `A set can have at most ${count(limit)} pictures.`,
  tooManyFolders: (/** @type {number} */ limit) =>
    `A set can have at most ${count(limit)} folders.`,
  tooLarge: (/** @type {number} */ bytes) =>
    `A set can be at most ${bytes / 1e9} GB once unpacked.`,
  /** @param {number} needed @param {number} found @param {{ path: string, reason: string }[]} skipped */
  tooFew: (needed, found, skipped) =>
    [
      `A set needs at least ${needed} pictures, and ${found} could be used.`,
      ...skipped.slice(0, 3).map(({ path, reason }) => refused(path, reason)),
    ].join(" "),

  /** @param {string} name @param {number} total @param {number} classes */
  title: (name, total, classes) =>
    `${name}: ${count(total)} ${total === 1 ? "image" : "images"}${classes > 1 ? ` in ${count(classes)} classes` : ""}`,
  close: "Close the audit",
  look: "The detectors see",
  looks: { ink: "the ink on paper", grey: "the whole picture in grey" },
  inspecting: "Comparing the images",
  show: "Show",
  lists: {
    oddest: (/** @type {number} */ total) => `All, oddest first (${count(total)})`,
    mistaken: (/** @type {number} */ total) => `Suit another class (${count(total)})`,
    copies: (/** @type {number} */ total) => `Duplicates (${count(total)})`,
  },
  more: "Show more",
  heat: (/** @type {string} */ name) => `Heat map of ${name}`,
  /** @param {number} [oddness] */
  oddness: (oddness) =>
    oddness === undefined
      ? "nothing different in its class"
      : `oddness ${oddness < 1000 ? fixed(oddness, 1) : "over 1,000"}`,
  copyOf: (/** @type {string} */ name) => `same as ${name}`,
  skipped: (/** @type {number} */ total) =>
    `${count(total)} ${total === 1 ? "file was" : "files were"} skipped`,
  columns: ["rank", "file", "class", "oddness", "suits", "duplicate_of", "skipped"],
  caption: (/** @type {boolean} */ isLabelled) =>
    `Each pair is the 28×28 that the detectors see, and what is odd in it, in red. An image is compared only with the others${isLabelled ? " of its class" : ""}, never with itself or a duplicate. An oddness of 1 is usual. At this size symbols and silhouettes show, but fine defects do not.`,
};
