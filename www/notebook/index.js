/** The part that writes each view as a Jupyter notebook. */

export { digitsNotebook, studyNotebook } from "./images.js";
export { planeNotebook, tableNotebook } from "./numbers.js";
