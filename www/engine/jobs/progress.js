/** @typedef {import("../pool.js").OnShare} OnShare How a job tells of its progress, from 0 to 1. */

/** @param {OnShare} onShare @param {number} from @param {number} to @returns {OnShare} */
export const partOf = (onShare, from, to) => (share) => onShare(from + share * (to - from));
