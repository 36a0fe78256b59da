/**
 * A model's scores arranged for plotting, with what the model says of itself.
 * @param {import("../../../pkg/misfit.js").Model} model @param {Float64Array} scores @param {Uint8Array} anomalous
 */
export const reportOn = (model, scores, anomalous) => ({
  ...model.report(scores, anomalous),
  notes: model.notes(),
  options: model.options(),
  setAside: model.setAside(),
});

/** @typedef {ReturnType<typeof reportOn>} ModelReport */
