/** The part that reads a visitor's pictures, and audits them as a set. */

import "./inspection.js";

export { readPicture } from "./decode.js";
export { loadPictures } from "./load.js";
