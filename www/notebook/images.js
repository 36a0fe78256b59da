/** The notebooks of the Digits and Study views. */

import { bisectLeft } from "d3-array";
import { PIXELS } from "../../js/image.js";
import { HELD_OUT } from "../detectors.js";
import { siteUrl } from "../engine/assets.js";
import { LANES, run } from "../engine/engine.js";
import { notebook as words } from "../text/notebook.js";
import {
  argumentsOf,
  detectorStep,
  literal,
  notebookFile,
  packed,
  preparingStep,
  python,
  scoring,
  step,
} from "./notebook.js";

/**
 * @import { Options } from "../../pkg/misfit.js"
 * @import { SetKind } from "../engine/shipped.js"
 */

/** @param {Uint8Array} pixels */
const packedImages = async (pixels) => `${await packed(pixels)}.reshape(-1, ${PIXELS})`;

/** The large sets that ship are fetched. Any other is carried. @param {SetKind} kind */
const isFetched = ({ settings, isInSingleFile }) => Boolean(settings && !isInSingleFile);

/** @param {SetKind} kind */
const fetchingStep = ({ id }) =>
  step(
    words.fetched,
    `FOLDER = "."\nSITE = ${literal(new URL(`data/${id}/`, siteUrl).href)}`,
    python("cells/read"),
  );

/** @param {Options[]} all */
const describingSteps = (all) =>
  [...new Set(all.map(({ features }) => features ?? "pixels"))].flatMap((features) =>
    step(words.features[features], python(`cells/${features}`)),
  );

/** @param {import("../views/digits/screen.js").Screen} screen */
export async function digitsNotebook({ desk, verdicts, kind, isOwn, subject, examples }) {
  if (!desk || !verdicts?.isSettled || verdicts.ready.length === 0) throw new Error(words.notReady);
  const { images, normal, mixed, settings } = desk;
  const spec = {
    set: images.cargo.slot,
    normal,
    mixed,
    holdout: isOwn ? 0 : HELD_OUT,
    seed: settings.seed,
    leavesOutShipped: isFetched(kind) && !isOwn,
  };
  const { before, after, kept, bent } = await run(LANES.first, "learnedImages", spec, {
    needs: [images.cargo],
  });
  const tested = images.labels.length - (isOwn ? examples.length : 0);
  const ofClass = normal === undefined ? "train_images" : `train_images[train_labels == ${normal}]`;
  const drawing = subject.isBlank ? undefined : verdicts.judged?.input;
  const data = [
    spec.leavesOutShipped
      ? `normal_images = np.concatenate([${await packedImages(before)}, ${ofClass}, ${await packedImages(after)}])`
      : `normal_images = ${await packedImages(before)}`,
    `kept = ${await packed(kept)}`,
    isOwn && `bent_images = ${await packedImages(bent)}`,
    !isFetched(kind) &&
      `test_images = ${await packedImages(images.pixels.subarray(0, tested * PIXELS))}\ntest_labels = ${await packed(images.labels.subarray(0, tested))}`,
    `drawing = ${await packedImages(drawing ?? new Uint8Array())}`,
  ];
  const onThePage = verdicts.ready.map(({ detector, report, verdict }) => {
    const scores = report.scores.slice(0, tested).sort((a, b) => a - b);
    return [
      detector.name,
      { auc: report.auc, outscores: verdict && bisectLeft(scores, verdict.score) / tested },
    ];
  });
  const steps = verdicts.ready.map(({ detector, report, spec: { perClass } }) => {
    const { features } = report.options;
    const hasCopies = report.notes.some(({ code }) => code === "bentCopies");
    const use = `scores[${literal(detector.name)}] = ${scoring(report, `${features}(${hasCopies && isOwn ? "bent_images" : "train"})`, `${features}(test)`)}`;
    const caveat = perClass ? words.byClass : hasCopies && !isOwn ? words.noCopies : undefined;
    return detectorStep(detector, report.options, "digits", use, caveat);
  });
  const fits = verdicts.ready.map(({ report }) => report);
  return notebookFile(
    words.titles.digits,
    step(words.unpack, python("cells/unpack")),
    isFetched(kind) ? fetchingStep(kind) : [],
    step(words.digitsData, ...data),
    step(
      words.digitsSplit,
      `train, test = normal_images[kept], np.concatenate([test_images, drawing])
anomalous = ${normal === undefined || isOwn ? `np.full(len(test_labels), ${literal(isOwn)})` : `test_labels != ${normal}`}
scores = {}
plt.imshow(np.hstack(np.concatenate([train[:9], drawing]).reshape(-1, 28, 28)), cmap="gray_r")
plt.axis("off")
plt.show()`,
    ),
    describingSteps(fits.map(({ options }) => options)),
    preparingStep(fits),
    ...steps,
    step(
      words.digitsResults,
      `on_the_page = ${literal(Object.fromEntries(onThePage))}`,
      python("cells/digits-results"),
    ),
  );
}

/** @param {import("../views/study/run.js").StudyRun} study */
async function carriedSet({ images }) {
  const train = await run(
    LANES.first,
    "trainingSet",
    { set: images.cargo.slot },
    { needs: [images.cargo] },
  );
  /** @param {string} name @param {typeof train} part */
  const part = async (name, { pixels, labels }) =>
    `${name}_images = ${await packedImages(pixels)}\n${name}_labels = ${await packed(labels)}`;
  return step(words.carried, await part("train", train), await part("test", images));
}

/** @param {import("../views/study/run.js").StudyRun} studied @param {import("../../pkg/misfit.js").Study} study */
export async function studyNotebook(studied, { classes, tasks }) {
  const { kind, detectors, pcaOnAll } = studied;
  const outcomesOf = (/** @type {number} */ at) => tasks.map(({ outcomes }) => outcomes[at]);
  const steps = detectors.map((detector, at) => {
    const [{ options }] = outcomesOf(at);
    const each = outcomesOf(at).map((outcome) => argumentsOf(outcome));
    const isPrepared = each.some(({ preparing }) => preparing.length);
    const lines = each.map(
      ({ preparing, own }, task) =>
        `    ${classes[task]}: (dict(${preparing.join(", ")}), dict(${own.join(", ")})),`,
    );
    const rows = "train[train_labels == label], test";
    const use = `settings = {
${lines.join("\n")}
}
train, test = ${options.features}(train_images), ${options.features}(test_images)
found = aucs[${literal(detector.name)}] = []
for label, (preparing, own) in settings.items():
    rows = ${isPrepared ? `prepare(${rows}, ${pcaOnAll ? "pca_rows=train, " : ""}**preparing)` : rows}
    found.append(roc_auc_score(test_labels != label, ${options.detector}(*rows, **own)))`;
    return detectorStep(detector, options, "study", use);
  });
  const fits = tasks.flatMap(({ outcomes }) => outcomes);
  const onThePage = detectors.map(({ name }, at) => [
    name,
    outcomesOf(at).map(({ auc }) => Number(auc.toFixed(6))),
  ]);
  return notebookFile(
    words.titles.study,
    step(words.unpack, python("cells/unpack")),
    isFetched(kind) ? fetchingStep(kind) : await carriedSet(studied),
    step(
      words.protocol(pcaOnAll),
      `from sklearn.metrics import roc_auc_score\n\nclasses = ${literal(classes.map(kind.words.one))}\naucs = {}`,
    ),
    describingSteps(fits.map(({ options }) => options)),
    preparingStep(fits),
    ...steps,
    step(
      words.studyResults,
      `on_the_page = ${literal(Object.fromEntries(onThePage))}`,
      python("cells/study-results"),
    ),
  );
}
