/** Decides when the host page gets a `misfit-score` event, and what it holds. */

import { idOf } from "../../work.js";

/** @param {import("./cards.js").ReadyCard} card */
const summary = ({ detector, verdict }) => ({ detector: detector.id, ...verdict });

export class Announcer {
  /** What the last event was about. */
  #last = { subject: "", models: "", dragged: "" };

  /** The detail of the event that this screen calls for, if any. @param {import("./screen.js").Screen} screen */
  next({ verdicts, subject, normal, isOwn, isPenDown }) {
    if (!verdicts || verdicts.isOutdated) return undefined;
    const { ready, cards, leadId, isSettled } = verdicts;
    const judged = ready.filter((card) => card.verdict);
    const lead = judged.find((card) => card.detector.id === leadId);
    if (!lead && !subject.isBlank) return undefined;

    const isOverruled = (/** @type {typeof judged[0]} */ { verdict, report }) =>
      verdict && verdict.flagged !== verdict.score > report.threshold;
    const now = {
      subject: `${idOf(subject.image ?? subject.strokes)} ${isPenDown}`,
      models: subject.isBlank ? "" : cards.map(({ key }) => key).join(),
      dragged: judged
        .filter(isOverruled)
        .map(({ key }) => key)
        .join(),
    };
    const changed = /** @type {const} */ (["subject", "models", "dragged"]).find(
      (part) => now[part] !== this.#last[part],
    );
    // A stroke is answered as soon as the lead can. Anything else waits for every detector.
    const isStroke = changed === "subject" && subject.source === "drawing";
    if (!changed || !(isStroke || subject.isBlank || isSettled)) return undefined;
    this.#last = now;
    return {
      ...(lead ? summary(lead) : { detector: leadId, flagged: false }),
      verdicts: judged.map(summary),
      normal: isOwn ? "own" : (normal ?? "all"),
      source: subject.source,
      finished: !isPenDown,
      cause: { subject: "pad", models: "settings", dragged: "threshold" }[changed],
    };
  }
}
