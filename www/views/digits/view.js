/** The Digits view: draw, and see how odd the drawing is to each detector. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { segmented } from "../../controls/fields.js";
import { LEAD, PAPER_PAIR, detector } from "../../detectors.js";
import { define, nextTask } from "../../part.js";
import { image, pixelsOf } from "../../plots/image.js";
import { rocFigure, screeFigure } from "../../plots/lines.js";
import { text } from "../../text.js";
import { ImageView } from "../image-view.js";
import { renderCard, verdictOf } from "./card.js";
import { EXAMPLES } from "./examples.js";
import { renderAudit, renderGalleries, renderPickedBin } from "./galleries.js";
import { Judge, isBlank } from "./judge.js";
import { Models } from "./models.js";
import "./pad.js";
import { renderClasses, renderWhy } from "./why.js";

/**
 * @import { Drawing } from "../../link/codecs.js"
 * @import { Card, ReadyCard } from "./models.js"
 */

const USUAL = [LEAD, ...PAPER_PAIR, "pca"];
const UNDO_DEPTH = 100;

export class DigitsView extends ImageView {
  /** @type {Judge} */
  judge = new Judge(this);
  /** @type {Models} */
  models = new Models(this, () => this.judge.refresh());
  /** @type {import("./pad.js").Subject} */
  subject = {};
  /** @type {"drawing" | "example" | "image"} */
  source = "example";
  /** @type {{ card: ReadyCard, bin: number } | undefined} */
  picked;
  /** @type {Card | undefined} The card whose threshold is held. */
  dragging;
  /** @type {Drawing | undefined} The drawing while the pen is down. */
  #live;
  /** @type {number | undefined} The test image that stands in for the drawing. */
  #inspected;
  /** @type {(Drawing | undefined)[]} */
  #history = [];
  #focus = LEAD;
  /** What lies below the first screen waits until that screen is drawn. */
  #deep = false;

  get penDown() {
    return this.#live !== undefined;
  }

  get normalName() {
    return this.normal === undefined ? this.words.all : this.words.many(this.normal);
  }

  /** The card that speaks for the pad. @returns {ReadyCard | undefined} */
  get lead() {
    const judged = this.models.ready.filter((card) => this.judge.verdicts.has(card));
    return judged.find((card) => card.detector.id === LEAD) ?? judged[0];
  }

  /** @returns {ReadyCard | undefined} */
  get focused() {
    const { ready } = this.models;
    return ready.find((card) => card.detector.id === this.#focus) ?? ready[0];
  }

  /** @param {Map<PropertyKey, any>} changed */
  willUpdate(changed) {
    super.willUpdate(changed);
    if (
      !this.images ||
      (changed.has("state") && changed.get("state")?.drawing !== this.state.drawing)
    )
      this.#inspected = undefined;
    this.models.update(this.images, this.state.detectors ?? USUAL);
    if (this.picked && !this.models.cards.includes(this.picked.card)) this.picked = undefined;
    this.#chooseSubject();
  }

  async updated() {
    if (this.#deep || (!this.lead && !isBlank(this.subject)) || !this.models.ready.length) return;
    await new Promise(requestAnimationFrame).then(nextTask);
    this.#deep = true;
    this.requestUpdate();
  }

  /** @param {number} [movedAt] */
  #chooseSubject(movedAt) {
    const { images } = this;
    const drawn = this.#live ?? (this.#inspected === undefined ? this.state.drawing : undefined);
    const label = this.normal ?? this.classes[3] ?? this.classes[0];
    // Only digits have drawn examples; other sets start from one of their own images.
    const row =
      this.#inspected ??
      (this.setId.startsWith("mnist") ? undefined : (images?.labels.indexOf(label) ?? -1));
    const image = !drawn && images && row !== undefined ? pixelsOf(images, row) : undefined;
    const strokes = drawn ?? (row === undefined ? EXAMPLES[label] : undefined);
    this.source = drawn ? "drawing" : this.#inspected === undefined ? "example" : "image";
    if (strokes === this.subject.strokes && image === this.subject.image) return;
    this.subject = { strokes, image };
    if (images) this.judge.refresh(movedAt);
  }

  /** @param {Drawing | undefined} drawing */
  #setDrawing(drawing) {
    this.#history = [...this.#history.slice(-UNDO_DEPTH), this.state.drawing];
    this.#inspected = undefined;
    // The parent hands the new state back only later, and the old drawing must not show meanwhile.
    this.state = { ...this.state, drawing };
    this.change({ drawing });
  }

  /** @type {import("./pad.js").OnDraw} */
  #draw = (strokes, finished, time) => {
    this.#live = finished ? undefined : strokes;
    if (finished) this.#setDrawing(strokes);
    if (finished) this.judge.refresh();
    else this.#chooseSubject(time);
    this.requestUpdate();
  };

  #undo() {
    if (this.#inspected === undefined) {
      this.change({
        drawing: this.#history.length ? this.#history.pop() : this.state.drawing?.slice(0, -1),
      });
    }
    this.#inspected = undefined;
    this.requestUpdate();
  }

  /** @param {number} row */
  inspect(row) {
    this.#inspected = row;
    this.requestUpdate();
    this.querySelector(".drawing")?.scrollIntoView({ block: "nearest" });
  }

  /** Keeps what is on the pad, even an example, and judges it as another class. @param {number} normal */
  judgeAs(normal) {
    if (this.source === "example" && this.subject.image)
      this.#inspected = this.images?.labels.indexOf(this.normal ?? 3);
    this.change(this.subject.strokes ? { normal, drawing: this.subject.strokes } : { normal });
  }

  /** @param {string} id */
  focusOn(id) {
    this.#focus = id;
    this.judge.explain();
    this.requestUpdate();
  }

  /** @param {Card} card @param {number} threshold */
  moveThreshold(card, threshold) {
    card.threshold = threshold;
    this.focusOn(card.detector.id);
  }

  /** @param {ReadyCard} [card] @param {number} [bin] */
  async pickBin(card, bin = 0) {
    this.picked = card && { card, bin };
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
  }

  #renderStatus() {
    const { lead, images } = this;
    if (isBlank(this.subject)) return text.verdict.blank;
    if (!lead || !images) return text.verdict.waiting;
    const row = this.#inspected;
    const what =
      row === undefined || this.penDown
        ? ""
        : text.verdict.image(images.positions[row], this.words.one(images.labels[row]));
    // A new node when the pen lifts, so that the last verdict is announced even if its words stayed.
    return keyed(
      this.penDown,
      html`<span>${verdictOf(this, lead)}</span>
        <small>${text.verdict.by(lead.detector.name)} ${what}</small>`,
    );
  }

  #renderPad() {
    const locked = this.locks("drawing");
    const canUndo =
      this.#inspected !== undefined ||
      this.#history.length > 0 ||
      Boolean(this.state.drawing?.length);
    return html`<section class="card stack drawing">
      <h2>${this.words.prompt(this.normal)}</h2>
      <misfit-pad
        .subject=${this.subject}
        .base=${this.source === "drawing" ? (this.state.drawing ?? []) : []}
        .locked=${locked}
        .onDraw=${this.#draw}
      ></misfit-pad>
      <div class="row even">
        <button ?disabled=${locked || !canUndo} @click=${this.#undo}>${text.pad.undo}</button>
        <button ?disabled=${locked} @click=${() => this.#setDrawing([])}>${text.pad.clear}</button>
        <button ?disabled=${locked} @click=${() => this.#setDrawing(undefined)}>
          ${text.pad.example}
        </button>
      </div>
      <p
        class="lead"
        role="status"
        aria-live=${this.penDown ? "off" : "polite"}
        aria-busy=${this.penDown}
      >
        ${this.#renderStatus()}
      </p>
    </section>`;
  }

  #renderCurves() {
    const { ready, pca } = this.models;
    const ranked = ready.filter(({ report }) => report.auc !== undefined);
    const roc = () =>
      rocFigure(
        ranked.map(({ detector, report }) => ({ detector, ...report })),
        this.normalName,
      );
    return html`<div class="pair">
      ${
        ranked.length
          ? html`<section class="card stack">
              <h2>${text.plots.roc}</h2>
              ${roc()}
            </section>`
          : nothing
      }
      ${
        pca &&
        html`<section class="card stack">
          <h2>${text.plots.whatPcaKeeps}</h2>
          ${screeFigure(pca.spectrum, pca.spec.components)}
          <div class="strip">
            ${pca.spectrum.images.map((tint, index) => image({ tint }, text.plots.eigenImage(index + 1)))}
          </div>
          <p class="hint">${text.plots.eigenCaption}</p>
        </section>`
      }
    </div>`;
  }

  /** Below the first screen. Guarded, since none of it depends on the pen. */
  #renderDepth() {
    const { focused, models, state } = this;
    const inputs = [
      state.hide,
      state.lock,
      focused,
      models.disputed,
      models.pca,
      models.audit,
      ...models.cards.flatMap((card) => [card.report, card.threshold]),
    ];
    return guard(inputs, () => [
      focused && this.shows("galleries") ? renderGalleries(this, focused) : nothing,
      this.shows("curves") ? this.#renderCurves() : nothing,
      this.shows("audit") ? renderAudit(this) : nothing,
    ]);
  }

  render() {
    const chosen = this.state.detectors ?? USUAL;
    const { button, panel } = this.settings(chosen);
    /** @type {[number | "all", string][]} */
    const normals = [
      ...this.classes.map(
        (label) => /** @type {[number, string]} */ ([label, this.words.one(label)]),
      ),
      ["all", text.classes.all],
    ];
    const picker = segmented(
      text.classes.normalIs,
      normals,
      this.normal ?? "all",
      (normal) => this.change({ normal }),
      this.locks("normal"),
    );
    const cards = chosen.map((id) =>
      renderCard(
        this,
        detector(id),
        this.models.cards.find((card) => card.detector.id === id),
      ),
    );
    return html`
      <div class="toolbar">
        ${this.shows("normal") ? picker : nothing}
        <div class="row">${this.renderDataControl()}${button}</div>
      </div>
      ${panel} ${this.renderDataStatus()}
      <div class=${this.shows("detectors") ? "stage" : "stage alone"}>
        ${this.#renderPad()}
        ${this.shows("detectors") ? html`<div class="cards">${cards}</div>` : nothing}
      </div>
      ${renderPickedBin(this)}
      ${
        this.images &&
        html`
          <div class="pair">
            ${this.shows("why") ? renderWhy(this) : nothing}${this.shows("classes") ? renderClasses(this) : nothing}
          </div>
          ${this.#deep ? this.#renderDepth() : nothing}
        `
      }
    `;
  }
}

define("misfit-digits", DigitsView);
