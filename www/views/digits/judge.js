/** Scores whatever is on the pad, as fast as the workers answer. */

import { latest } from "../../engine/latest.js";
import { LANES, run } from "../../engine/pool.js";
import { markReady, measure } from "../view.js";

/**
 * @import { ClassScore, Rebuilt, Verdict } from "../../../pkg/misfit.js"
 * @import { Card, ReadyCard } from "./models.js"
 * @import { DigitsView } from "./view.js"
 */

/** @param {import("./pad.js").Subject} subject */
export const isBlank = ({ strokes, image }) => !image && !strokes?.length;

export class Judge {
  /** @type {WeakMap<Card, Verdict>} */
  verdicts = new WeakMap();
  /** @type {Uint8Array | undefined} What the detectors get. */
  image;
  /** @type {Rebuilt | undefined} */
  rebuilt;
  /** @type {ClassScore[] | undefined} */
  classScores;
  /** @type {{ nearest: Uint8Array[], heat: Float64Array } | undefined} */
  explanation;
  /** @type {number | undefined} When the oldest pen move that is not yet scored happened. */
  #movedAt;

  /** @param {DigitsView} view */
  constructor(view) {
    this.view = view;
    const follow = (/** @type {() => Promise<void>} */ work) => latest(work, view.fail);
    // The background lane may be busy for seconds, so the other verdicts never wait for it.
    this.fast = follow(() => this.#scoreFast());
    this.slow = follow(() => this.#scoreSlow());
    this.explain = follow(() => this.#explain());
  }

  /** @param {number} [movedAt] */
  refresh(movedAt) {
    this.#movedAt ??= movedAt;
    if (!isBlank(this.view.subject)) return void this.fast();
    this.verdicts = new WeakMap();
    this.image = this.rebuilt = this.classScores = this.explanation = this.#movedAt = undefined;
    this.#publish();
  }

  /** @param {Card} card */
  flags = (card) => (this.verdicts.get(card)?.score ?? -Infinity) > card.threshold;

  /** @param {number} lane @param {import("./pad.js").Subject} subject */
  async #scoreOn(lane, subject) {
    const ready = this.view.models.ready.filter((card) => card.lane === lane);
    const cards = ready.map(({ spec, report }) => ({ spec, range: report.shape.range }));
    const { image, verdicts } = await run(lane, "judge", { ...subject, cards }, { urgent: true });
    return () => {
      ready.forEach((card, index) => this.verdicts.set(card, verdicts[index]));
      this.image = lane === LANES.background ? this.image : image;
    };
  }

  async #scoreFast() {
    const { view } = this;
    const [subject, movedAt] = [view.subject, this.#movedAt];
    this.#movedAt = undefined;
    const lanes = [LANES.main, LANES.second].filter((lane) =>
      view.models.ready.some((card) => card.lane === lane),
    );
    const results = await Promise.all(
      (lanes.length ? lanes : [LANES.main]).map((lane) => this.#scoreOn(lane, subject)),
    );
    if (isBlank(view.subject)) return;
    results.forEach((apply) => apply());
    await this.#publish();
    if (movedAt !== undefined && lanes.length) measure("misfit:score", movedAt);
    this.slow();
    this.explain();
  }

  async #scoreSlow() {
    const { image, view } = this;
    const { byClass, ready } = view.models;
    if (!image) return;
    const [apply, classScores] = await Promise.all([
      ready.some((card) => card.lane === LANES.background)
        ? this.#scoreOn(LANES.background, { image })
        : undefined,
      byClass && run(LANES.background, "classScores", { spec: byClass, image }, { urgent: true }),
    ]);
    if (!this.image) return;
    this.classScores = classScores;
    apply?.();
    if (apply) await this.#publish();
    else view.requestUpdate();
  }

  async #explain() {
    const { image, view } = this;
    const { pca } = view.models;
    if (!image || !view.shows("why")) return;
    const rebuilt = pca && (await run(LANES.main, "rebuild", { spec: pca.spec, image }));
    // A heat map takes some fifty scores, so it waits for the pen to lift.
    const card = view.penDown ? undefined : view.focused;
    const explanation = card && (await run(card.lane, "explain", { spec: card.spec, image }));
    if (!this.image) return;
    Object.assign(this, { rebuilt, explanation });
    view.requestUpdate();
  }

  /** Draws the verdicts, and tells the host page. */
  async #publish() {
    const { view } = this;
    view.requestUpdate();
    await view.updateComplete;
    if (!view.isConnected) return;
    const { cards, ready } = view.models;
    if (ready.length && cards.every((card) => card.report || card.lane === LANES.background))
      markReady();
    const describe = (/** @type {ReadyCard} */ card) => ({
      detector: card.detector.id,
      flagged: this.flags(card),
      ...this.verdicts.get(card),
    });
    const { lead } = view;
    if (!lead) return;
    const verdicts = ready.filter((card) => this.verdicts.has(card)).map(describe);
    const detail = {
      ...describe(lead),
      verdicts,
      normal: view.normal ?? "all",
      source: view.source,
      finished: !view.penDown,
    };
    view.app.dispatchEvent(
      new CustomEvent("misfit-score", { detail, bubbles: true, composed: true }),
    );
  }
}
