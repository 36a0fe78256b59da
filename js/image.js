/** The shape of every image, as the engine declares it. */

import catalogue from "../pkg/catalogue.js";

export const { side: SIDE, pixels: PIXELS } = catalogue.image;
