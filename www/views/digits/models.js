/** Keeps the Digits view's models in step with its settings. */

import { LEAD, PAPER_COMPONENTS, detector, heldOutOptions } from "../../detectors.js";
import { LANES, run } from "../../engine/pool.js";

/**
 * @import { Audit, Spectrum } from "../../../pkg/misfit.js"
 * @import { ModelReport as Report } from "../../engine/jobs/report.js"
 * @import { ModelSpec, PcaSpec } from "../../engine/jobs/digits.js"
 * @import { Images } from "../image-view.js"
 * @import { DigitsView } from "./view.js"
 * @typedef {object} Card One detector's model.
 * @property {import("../../detectors.js").Detector} detector
 * @property {number} lane
 * @property {ModelSpec} spec
 * @property {Report} [report] Absent while it trains.
 * @property {number} [progress]
 * @property {number} threshold The visitor may have moved it.
 * @typedef {Card & { report: Report }} ReadyCard
 */

/** More images would slow the ten models down for little gain. */
export const PER_CLASS = 1000;
const AUDITED = 24;

/** A spec as `follow` compares it: files all look alike in JSON, so the set goes by its id. */
const identity = (/** @type {ModelSpec | PcaSpec} */ spec) => ({ ...spec, set: spec.set.id });

export class Models {
  /** @type {Card[]} */
  cards = [];
  /** @type {ModelSpec | undefined} One model for each class, once trained. */
  byClass;
  /** @type {{ spec: PcaSpec, spectrum: Spectrum } | undefined} */
  pca;
  /** @type {Uint32Array | undefined} Test images, the most disputed first. */
  disputed;
  /** @type {Audit | undefined} */
  audit;
  wantsAudit = false;
  #generation = 0;

  /** @param {DigitsView} view @param {() => void} onModel Called when there is a new model to ask. */
  constructor(view, onModel) {
    this.view = view;
    this.onModel = onModel;
  }

  get ready() {
    return /** @type {ReadyCard[]} */ (this.cards.filter((card) => card.report));
  }

  /** @param {Images | undefined} images @param {string[]} chosen */
  update(images, chosen) {
    const { view } = this;
    for (const card of this.cards) {
      if (!images || !chosen.includes(card.detector.id)) view.forget(`card-${card.detector.id}`);
    }
    if (!images) {
      ["pca", "byClass", "audit"].forEach((name) => view.forget(name));
      this.cards = [];
      this.byClass = this.pca = this.audit = undefined;
      return;
    }
    const { set } = images;
    const slot = (/** @type {string} */ name) => `${view.app.owner}/${name}`;
    const byClass = {
      slot: slot("classes"),
      set,
      options: heldOutOptions(LEAD, view.state),
      perClass: PER_CLASS,
    };
    this.cards = chosen.map((id) => {
      const { preset } = detector(id);
      if (id === LEAD && view.normal === undefined)
        return this.#card(id, LANES.background, byClass);
      const spec = {
        slot: slot(id),
        set,
        normal: view.normal,
        options: heldOutOptions(id, view.state),
      };
      return this.#card(id, preset ? LANES.second : LANES.main, spec);
    });
    const components = view.state.components ?? PAPER_COMPONENTS;
    this.#followExtras({ slot: slot("spectrum"), set, normal: view.normal, components }, byClass);
  }

  /** @param {string} id @param {number} lane @param {ModelSpec} spec */
  #card(id, lane, spec) {
    let card = /** @type {Card} */ (this.cards.find((known) => known.detector.id === id));
    this.view.follow(`card-${id}`, identity(spec), async (signal) => {
      card = { detector: detector(id), lane, spec, threshold: 0 };
      this.#generation++;
      this.disputed = undefined;
      const onProgress = (/** @type {number} */ share) => {
        card.progress = share;
        this.view.requestUpdate();
      };
      const report = await run(lane, "report", { spec }, { signal, onProgress });
      Object.assign(card, { report, threshold: report.threshold });
      this.onModel();
    });
    return card;
  }

  /** These wait for the cards, which the visitor sees first. @param {PcaSpec} pca @param {ModelSpec} byClass */
  #followExtras(pca, byClass) {
    const { view } = this;
    const settled = this.ready.length === this.cards.length;
    /** @param {"pca" | "byClass"} name @param {boolean} wanted @param {ModelSpec | PcaSpec} spec @param {(signal: AbortSignal) => Promise<void>} work */
    const afterCards = (name, wanted, spec, work) => {
      if (view.isFollowing(name, identity(spec))) return;
      view.forget(name);
      this[name] = undefined;
      if (wanted && settled)
        view.follow(name, identity(spec), (signal) => work(signal).then(this.onModel));
    };
    afterCards("pca", view.shows("why") || view.shows("curves"), pca, async (signal) => {
      this.pca = {
        spec: pca,
        spectrum: await run(LANES.main, "spectrum", { spec: pca }, { signal }),
      };
    });
    afterCards("byClass", view.shows("classes"), byClass, async (signal) => {
      await run(LANES.background, "train", { spec: byClass }, { signal });
      this.byClass = byClass;
    });
    view.follow("audit", [this.wantsAudit, identity(byClass)], async (signal) => {
      this.audit = undefined;
      if (!this.wantsAudit) return;
      const args = { spec: byClass, count: AUDITED };
      this.audit = await run(LANES.background, "audit", args, { signal });
    });
    view.follow("disputed", [settled, this.#generation, this.cards.length], async (signal) => {
      if (!settled || !view.shows("galleries")) return;
      // Only the ranks are wanted here, since the visitor can move the thresholds.
      const reports = this.ready.map(({ report: { scores } }) => ({
        scores,
        flags: new Uint8Array(scores.length),
      }));
      this.disputed = (await run(LANES.main, "consensus", { reports }, { signal })).disputed;
    });
  }
}
