/** How numbers are written. */

/** @param {number} value @param {number} digits */
export const fixed = (value, digits) => value.toFixed(digits);

/** Three significant digits, but whole numbers in full. @param {number} value */
export const brief = (value) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(3)));

/** @param {number} share */
export const percent = (share) => `${Number((100 * share).toFixed(1))}%`;

/** Rounds down, and stops at 99, since a sample cannot speak for every image. @param {number} share */
export const inHundred = (share) => `${Math.min(99, Math.floor(100 * share + 1e-9))} in 100`;

/** @param {number} value */
export const count = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number[]} ends @param {number} digits */
export const span = ([low, high], digits) => `${fixed(low, digits)} to ${fixed(high, digits)}`;

/** @param {number} time */
export const milliseconds = (time) =>
  time < 1000 ? `${Math.round(time)} ms` : `${fixed(time / 1000, 1)} s`;

/** @param {number} p */
export const pValue = (p) => (p < 0.0001 ? "< 0.0001" : fixed(p, 4));
