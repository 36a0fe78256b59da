/** Reads a number as people type it. */

/**
 * A comma or a point may be the decimal mark, or may separate thousands.
 * @param {string} typed @param {boolean} isWhole Whether only whole numbers make sense.
 * @returns {string | undefined} As a link writes it, or undefined if it could mean two things.
 */
export function plainNumber(typed, isWhole) {
  const compact = typed.replace(/[\s'’]/g, "");
  const grouping = compact.match(/^[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/);
  if (!grouping) return compact.replace(",", ".");
  const [, mark, moreGroups] = grouping;
  if (isWhole || moreGroups) return compact.replaceAll(mark, "");
  return mark === "." ? compact : undefined;
}
