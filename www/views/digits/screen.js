/** All that the Digits view shows, from its settings and the results that they ask for. */

import { LEAD, PAPER_PAIR } from "../../detectors.js";
import { requestCard, requestVerdicts } from "./cards.js";
import {
  requestAudit,
  requestClassModels,
  requestClassScores,
  requestDisputed,
  requestExplanation,
  requestRebuilt,
  requestSpectrum,
} from "./details.js";

/**
 * @import { Session } from "../../state/store.js"
 * @import { SetState } from "../images.js"
 * @import { Desk } from "./cards.js"
 * @import { Subject } from "./subject.js"
 * @typedef {ReturnType<typeof buildScreen>} Screen
 */

const USUAL = [LEAD, ...PAPER_PAIR, "pca"];

/** @param {Desk} desk @param {Session} session @param {Verdicts} verdicts @param {boolean} isPenDown */
function requestDetails(desk, { shows, isOpen }, { ready, judged, focused, isTrained }, isPenDown) {
  const audits = shows("audit") && isOpen("audit");
  const classModels = shows("classes") || audits ? requestClassModels(desk) : undefined;
  const byClass = classModels?.value;
  const spectrum = shows("why") || shows("curves") ? requestSpectrum(desk) : undefined;
  const explained = shows("why") ? judged : undefined;
  return {
    classModels,
    spectrum,
    classScores:
      byClass && judged && shows("classes") ? requestClassScores(desk, byClass, judged) : undefined,
    audit: byClass && audits ? requestAudit(desk, byClass) : undefined,
    rebuilt: explained && spectrum?.value && requestRebuilt(desk, explained),
    // A heat map takes some fifty scores, so it waits for the pen to lift.
    explanation:
      explained && focused && !isPenDown ? requestExplanation(desk, explained, focused) : undefined,
    disputed:
      shows("galleries") && isTrained && ready.length > 1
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

/** @param {{ work: Desk["work"], owner: string, session: Session, set: SetState, subject: Subject }} sources */
export function buildScreen({ work, owner, session, set, subject }) {
  const { settings } = session;
  const { images, normal, kind } = set;
  const chosen = settings.detectors ?? USUAL;
  const isPenDown = subject.movedAt !== undefined;
  const desk = images && { work, owner, settings, images, normal };
  const verdicts = desk && requestAllVerdicts(desk, chosen, subject);
  return {
    ...set,
    session,
    subject,
    chosen,
    isPenDown,
    words: kind.words,
    normalName: normal === undefined ? kind.words.all : kind.words.many(normal),
    verdicts,
    details: desk && verdicts && requestDetails(desk, session, verdicts, isPenDown),
  };
}
