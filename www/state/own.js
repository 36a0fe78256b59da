/** The visitor's own symbol, as a normal class. */

export const OWN = "own";
/** No data set has this class. */
export const OWN_LABEL = -1;
export const FEWEST_EXAMPLES = 3;
