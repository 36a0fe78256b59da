/** The image sets that ship with the page. */

import { text } from "../text.js";

/**
 * @typedef {object} SetKind
 * @property {string} id Also its folder.
 * @property {typeof text.classes.digits} words How to speak of its classes.
 * @property {Pick<import("../state/settings.js").Change, "data" | "size">} [settings] What chooses it.
 * @property {[number, number]} [perClass] If it is a subset, its training and test images of each class.
 * @property {boolean} [isDigits] The pad then starts from a drawn example, and pen-written digits can join the set.
 * @property {boolean} [isQuick] It is studied without being asked.
 * @property {boolean} [isInSingleFile]
 */

/** @type {SetKind[]} */
export const SHIPPED = [
  {
    id: "mnist-quick",
    settings: { data: "mnist", size: "quick" },
    words: text.classes.digits,
    perClass: [400, 100],
    isDigits: true,
    isQuick: true,
    isInSingleFile: true,
  },
  {
    id: "mnist",
    settings: { data: "mnist", size: "full" },
    words: text.classes.digits,
    isDigits: true,
  },
  {
    id: "fashion",
    settings: { data: "fashion" },
    words: text.classes.fashion,
    perClass: [1000, 200],
    isQuick: true,
  },
];

export const [QUICK, FULL] = SHIPPED;

/** @param {import("../state/settings.js").Settings} settings */
export const shippedSet = ({ data, size }) =>
  SHIPPED.find(({ settings }) => settings?.data === data && (settings.size ?? size) === size) ??
  QUICK;

/** @param {import("../state/settings.js").Settings} settings @returns {SetKind} */
export function chosenSet(settings) {
  if (!settings.files) return shippedSet(settings);
  const { id, whole } = settings.files;
  const { digits, unlabelled, named } = text.classes;
  if (!whole) return { id, words: digits };
  return { id, words: whole.isLabelled ? named(whole.classNames) : unlabelled };
}

/** Whether the pen-written digits join a set. @param {SetKind} kind @param {import("../state/settings.js").Settings} settings */
export const takesPen = (kind, { handwriting }) => handwriting && Boolean(kind.isDigits);
