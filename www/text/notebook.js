/** The prose of the exported notebooks, in Markdown. */

const RANDOM =
  "It draws other random numbers, so its scores differ as they would for another seed.";

export const notebook = {
  notReady: "There is nothing to export until the detectors have finished.",
  titles: {
    digits: "Scoring a drawing",
    study: "Comparing detectors, one class at a time",
    plane: "Detectors on the plane",
    table: "The odd rows of a table",
  },
  introduction:
    "This repeats what Misfit showed, with your data and the settings that it used. It needs scikit-learn and Matplotlib. Higher scores are odder, which is the opposite of scikit-learn's `score_samples`.",
  unpack: "Images and labels are kept as gzipped bytes.",
  carried: "The images are in this cell.",
  fetched:
    "The data set is too large to carry. Its four IDX files are read from `FOLDER`, or else from the site that you exported this from.",
  features: {
    pixels: "Describe each image by its pixels, from 0 to 1.",
    strokes:
      "Describe each image by the directions of its strokes: deskew it, take its gradient, and pool 12 directions on a 7×7 grid.",
  },
  prepare:
    "Learn any reduction and scaling from the training rows alone, and apply them to both. `gross` rows are so far out that they would spoil the scaling.",
  differs: (/** @type {string | undefined} */ how) => `**This differs from the page.** ${how}`,
  /** @type {Record<string, string | undefined>} */
  differences: {
    iforest: RANDOM,
    autoencoder: `MLPRegressor has no linear code or logistic outputs, so this is NumPy. ${RANDOM}`,
    allround: `scikit-learn has no such method. This is its ranking by distance, without its checks of single cells and of relations. ${RANDOM}`,
  },
  byClass:
    "The page fits one model to each class, and takes the lowest score. This fits one to all.",
  noCopies: "With so few images, the page also learns from bent copies of them.",

  digitsData:
    "The normal images, which of them the page learned from, and your drawing. The others set its thresholds.",
  digitsSplit:
    "Some of the training images, and then your drawing, which is scored with the test images.",
  digitsResults: "Each detector's scores, beside what the page found.",
  protocol: (/** @type {boolean} */ pcaOnAll) =>
    `Each class is normal in turn. A detector learns from that class's training images, and ranks every test image.${pcaOnAll ? " PCA is fitted on all classes, so it has seen the anomalies." : ""}`,
  studyResults: "Each task's AUC, and the means beside the page's.",
  points: "Your points, and which of them are trained on.",
  onThePage: "What the page found.",
  planeResults:
    "Each detector's score over the plane. Crosses mark the oddest points, as many as the page flagged.",
  rows: "Your table's numeric columns, with each row's line in the file.",
  missing: "A missing cell takes its column's median.",
  tableResults: (/** @type {number[]} */ lines) =>
    `Each detector's ranking, by line in the file. Misfit's default method, which scikit-learn lacks and which also uses categories, ranks these first: ${lines.join(", ")}.`,
};
