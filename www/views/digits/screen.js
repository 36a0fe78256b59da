/** All that the Digits view shows, from its settings and the results that they ask for. */

import { IMAGE_DETECTORS, LEAD, PAPER_PAIR, detector } from "../../detectors.js";
import { OWN } from "../../state/own.js";
import { text } from "../../text.js";
import { requestCard, requestVerdicts } from "./cards.js";
import {
  requestAudit,
  requestClassModels,
  requestClassScores,
  requestDisputed,
  requestExplanation,
  requestMap,
  requestRarity,
  requestRebuilt,
  requestSample,
  requestSpectrum,
} from "./details.js";
import { mixedIn } from "./how/mixing.js";
import { requestAccount } from "./how/request.js";

/**
 * @import { Hideable, Openable } from "../../state/names.js"
 * @import { Session } from "../../state/store.js"
 * @import { TaughtSet } from "./teach/taught-set.js"
 * @import { Desk } from "./cards.js"
 * @import { Subject } from "./subject.js"
 * @typedef {ReturnType<typeof buildScreen>} Screen
 */

const USUAL = [LEAD, "pca", ...PAPER_PAIR];

/** @type {Record<string, string | undefined>} The figures of a lesson that need what a part does. */
const FIGURE_OF = { why: "nearest", curves: "scree" };

/** Below this many, a rank among them is given as a count. */
const FEW = 100;

/** How many images a class of the visitor's own set has to learn from. @param {Desk["settings"]} settings @param {Desk["images"] | undefined} images @param {number} [normal] */
const ownImagesOf = ({ files }, images, normal) =>
  files && images
    ? images.trainLabels.filter((label) => label === (normal ?? label)).length
    : Infinity;

/** Some parts are about a data set's classes. @param {Desk["settings"]} settings @param {string} part */
export function hasPart({ normal, files }, part) {
  if (part === "classes" && files?.whole?.isLabelled === false) return false;
  return normal !== OWN || !["classes", "audit"].includes(part);
}

/** @param {Desk} desk @param {Session} session @param {Verdicts} verdicts @param {Subject} subject */
function requestDetails(desk, { shows, isOpen, figures }, verdicts, subject) {
  const { ready, judged, focused, speaker, isTrained, isOutdated } = verdicts;
  const needs = (/** @type {Hideable & Openable} */ part) =>
    figures
      ? figures.includes(FIGURE_OF[part] ?? "")
      : shows(part) &&
        isOpen(part) &&
        hasPart(desk.settings, part) &&
        !(part === "audit" && desk.settings.files?.whole);
  const classModels = needs("classes") || needs("audit") ? requestClassModels(desk) : undefined;
  const byClass = classModels?.value;
  const spectrum = needs("why") || needs("curves") ? requestSpectrum(desk) : undefined;
  // A heat map takes some fifty scores, so it waits for the pen to lift.
  const finished = subject.movedAt === undefined && !isOutdated ? judged : undefined;
  const blames = finished && shows("why") && speaker?.verdict?.flagged;
  const { how } = desk.settings;
  const shownCard = ready.find((card) => card.detector.id === how);
  return {
    how: shownCard && requestAccount(desk, shownCard, judged),
    map: how === "map" ? requestMap(desk, judged) : undefined,
    rarity: how === "rarity" && focused ? requestRarity(desk, focused) : undefined,
    classModels,
    spectrum,
    sample: shows("galleries") ? requestSample(desk) : undefined,
    classScores:
      byClass && judged && needs("classes") ? requestClassScores(desk, byClass, judged) : undefined,
    audit: byClass && needs("audit") ? requestAudit(desk, byClass) : undefined,
    rebuilt: judged && needs("why") && spectrum?.value ? requestRebuilt(desk, judged) : undefined,
    explanation:
      finished && focused && needs("why")
        ? requestExplanation(desk, finished, focused, subject)
        : undefined,
    /** What tints the pad. */
    blame: blames ? requestExplanation(desk, finished, speaker, subject) : undefined,
    disputed:
      needs("galleries") && isTrained && ready.length > 1
        ? requestDisputed(desk, ready)
        : undefined,
  };
}

/** @typedef {ReturnType<typeof requestAllVerdicts>} Verdicts */

/** @param {Desk} desk @param {string[]} chosen @param {Subject} subject */
function requestAllVerdicts(desk, chosen, subject) {
  const cards = chosen.map((id) => requestCard(desk, id));
  const verdicts = requestVerdicts(desk, cards, subject);
  const { ready } = verdicts;
  const byRank = [...cards.filter((card) => card.detector.id === LEAD), ...cards];
  const readyCard = (/** @type {string | undefined} */ id) =>
    ready.find((card) => card.detector.id === id);
  return {
    ...verdicts,
    cards,
    isTrained: cards.every(({ training }) => training.status !== "running"),
    /** The detector whose verdict is the pad's. */
    leadId: byRank.find(({ training }) => training.status === "running" || training.value)?.detector
      .id,
    /** The lead or, while that trains, one that has a verdict. */
    speaker: byRank.map((card) => readyCard(card.detector.id)).find((card) => card?.verdict),
    focused: readyCard(desk.settings.focus ?? LEAD) ?? ready.at(0),
  };
}

/** @param {{ work: Desk["work"], owner: string, session: Session, set: TaughtSet, subject: Subject }} sources */
export function buildScreen({ work, owner, session, set, subject }) {
  const { settings } = session;
  const { images, normal, kind } = set;
  const listed = settings.detectors ?? USUAL;
  const explained = IMAGE_DETECTORS.find(({ id }) => id === settings.how);
  const chosen = explained ? [...new Set([...listed, explained.id])] : listed;
  const isPenDown = subject.movedAt !== undefined;
  const mixed = mixedIn(settings);
  const desk = images && { work, owner, settings, images, normal, mixed };
  const verdicts = desk && requestAllVerdicts(desk, chosen, subject);
  const normalName = normal === undefined ? kind.words.all : kind.words.many(normal);
  const length = set.isOwn ? set.examples.length : ownImagesOf(settings, images, normal);
  return {
    ...set,
    session,
    subject,
    chosen,
    isPenDown,
    words: kind.words,
    normalName,
    /** @type {(verdict: { flagged: boolean, percentile: number }) => string} */
    rank: (verdict) =>
      length < FEW ? text.teach.rank(verdict, length) : text.verdict.rank(verdict, normalName),
    /** Says so, if a detector has too few examples. @param {string} id */
    shortage(id) {
      const { name, fewest } = detector(id);
      return length < fewest ? text.teach.tooFew(name, fewest, length) : undefined;
    },
    desk,
    verdicts,
    details: desk && verdicts && requestDetails(desk, session, verdicts, subject),
  };
}
