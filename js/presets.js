/** Ready-made options for images, by id. */

import catalogue from "../pkg/catalogue.js";

export const presets =
  /** @type {Record<"best" | "paperOcsvm" | "paperForest", import("../pkg/misfit.js").Options>} */ (
    Object.fromEntries(catalogue.presets.map(({ id, options }) => [id, Object.freeze(options)]))
  );
