/** The Digits view: draw, and see how odd the drawing is to each detector. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { segmented } from "../../controls/fields.js";
import { settingsButton, settingsPanel } from "../../controls/settings.js";
import { PROPERTY, define, nextTask } from "../../part.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { ImageView } from "../images.js";
import { outdatedIf } from "../view.js";
import { Announcer } from "./announcer.js";
import { renderCard, renderVerdict } from "./card.js";
import { renderCurves } from "./curves.js";
import { renderAudit, renderGalleries, renderPickedBin } from "./galleries.js";
import "./pad.js";
import { buildScreen } from "./screen.js";
import { chooseSubject, drawn } from "./subject.js";
import { renderClasses, renderWhy } from "./why.js";

/**
 * @import { Drawing } from "../../state/codecs.js"
 * @import { Screen } from "./screen.js"
 */

export class DigitsView extends ImageView {
  static properties = { pen: PROPERTY, isPainted: PROPERTY };
  #announcer = new Announcer();
  /** @type {Screen | undefined} */
  #screen;
  /** @type {number | undefined} */
  #measuredMove;

  constructor() {
    super();
    /** @type {{ strokes: Drawing, movedAt: number } | undefined} The drawing while the pen is down. */
    this.pen = undefined;
    /** What lies below the first screen waits until that screen is drawn. */
    this.isPainted = false;
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    const screen = /** @type {Screen} */ (this.#screen);
    const detail = this.#announcer.next(screen);
    if (detail)
      this.app.dispatchEvent(
        new CustomEvent("misfit-score", { detail, bubbles: true, composed: true }),
      );

    const movedAt = screen.verdicts?.judged?.movedAt;
    if (movedAt !== undefined && movedAt !== this.#measuredMove) measure("misfit:score", movedAt);
    this.#measuredMove = movedAt;
    if (screen.verdicts?.isSettled) markReady();
    if (!this.isPainted && screen.verdicts?.ready.length) {
      new Promise(requestAnimationFrame).then(nextTask).then(() => (this.isPainted = true));
    }

    const before = changed.get("session")?.settings;
    const { bar, image } = this.session.settings;
    if (before && bar !== before.bar)
      this.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
    if (before && image !== before.image && image !== undefined)
      this.querySelector(".drawing")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {import("./pad.js").OnDraw} */
  #draw = (strokes, isFinished, movedAt) => {
    if (isFinished) this.session.change({ drawing: drawn(strokes), image: undefined });
    this.pen = isFinished ? undefined : { strokes, movedAt };
  };

  /** @param {Screen} screen */
  #renderStatus(screen) {
    const { subject, verdicts, images, words, isPenDown } = screen;
    if (subject.isBlank) return text.verdict.blank;
    if (!verdicts?.speaker || !images)
      return this.work.overview.isRunning ? text.verdict.waiting : text.verdict.none;
    const { row } = subject;
    const what =
      subject.source === "image" && row !== undefined
        ? text.verdict.image(images.positions[row], words.one(images.labels[row]))
        : "";
    // A new node when the pen lifts, so that the last verdict is announced even if its words stayed.
    return keyed(
      isPenDown,
      html`<span>${renderVerdict(screen, verdicts.speaker)}</span>
        <small>${text.verdict.by(verdicts.speaker.detector.name)} ${what}</small>`,
    );
  }

  /** @param {Screen} screen */
  #renderPad(screen) {
    const { subject, session, isPenDown, verdicts } = screen;
    const { settings, change, takeBack } = session;
    const isLocked = session.locks("drawing");
    // With no history, as after a reload, Undo takes the picked image or the last stroke away.
    const lastPart =
      settings.image === undefined
        ? settings.drawing?.length && { drawing: settings.drawing.slice(0, -1) }
        : { image: undefined };
    const undo = session.undo ?? (lastPart ? () => takeBack(lastPart) : undefined);
    const isBusy = isPenDown || Boolean(verdicts?.isOutdated);
    return html`<section class="card stack drawing">
      <h2>${screen.words.prompt(screen.normal)}</h2>
      <misfit-pad
        .subject=${subject}
        .base=${settings.image === undefined ? (settings.drawing ?? []) : []}
        .locked=${isLocked}
        .onDraw=${this.#draw}
      ></misfit-pad>
      <div class="row even">
        <button ?disabled=${isLocked || !undo} @click=${undo}>${text.pad.undo}</button>
        <button ?disabled=${isLocked} @click=${() => change({ drawing: [], image: undefined })}>
          ${text.pad.clear}
        </button>
        <button
          ?disabled=${isLocked}
          @click=${() => change({ drawing: undefined, image: undefined })}
        >
          ${text.pad.example}
        </button>
      </div>
      <p
        class="lead ${outdatedIf(verdicts?.isOutdated)}"
        role="status"
        aria-live=${isPenDown ? "off" : "polite"}
        aria-busy=${isBusy}
      >
        ${this.#renderStatus(screen)}
      </p>
    </section>`;
  }

  /** Below the first screen. Guarded, since none of it depends on the pen. @param {Screen} screen */
  #renderDepth(screen) {
    const { session, verdicts, details } = screen;
    const inputs = [
      session,
      details?.disputed,
      details?.spectrum,
      details?.audit,
      details?.classModels,
      ...(verdicts?.cards.map(({ training }) => training) ?? []),
    ];
    return guard(inputs, () => [
      verdicts?.focused && session.shows("galleries")
        ? renderGalleries(screen, verdicts.focused)
        : nothing,
      session.shows("curves") ? renderCurves(screen) : nothing,
      session.shows("audit") ? renderAudit(screen) : nothing,
    ]);
  }

  /** @param {Screen} screen */
  #renderNormalPicker({ classes, words, normal, session }) {
    /** @type {[number | "all", string][]} */
    const options = classes.map((label) => [label, words.one(label)]);
    options.push(["all", text.classes.all]);
    return segmented(
      text.classes.normalIs,
      options,
      normal ?? "all",
      (chosen) => session.change({ normal: chosen }),
      session.locks("normal"),
    );
  }

  render() {
    const { session, work } = this;
    const { shows } = session;
    const set = this.imageSet();
    const subject = chooseSubject(session.settings, set, this.pen);
    const screen = (this.#screen = buildScreen({
      work,
      owner: this.app.owner,
      session,
      set,
      subject,
    }));
    return html`
      <div class="toolbar">
        ${shows("normal") ? this.#renderNormalPicker(screen) : nothing}
        <div class="row">
          ${this.renderActivity()}${this.renderDataControl(set)}${settingsButton(session)}
        </div>
      </div>
      ${settingsPanel(session, () => this.renderImageSettings(screen.chosen))}
      ${this.renderDataStatus(set)}
      <div class=${shows("detectors") ? "stage" : "stage alone"}>
        ${this.#renderPad(screen)}
        ${shows("detectors") ? html`<div class="cards">${screen.chosen.map((id) => renderCard(screen, id))}</div>` : nothing}
      </div>
      ${renderPickedBin(screen)}
      ${set.images && (shows("why") || shows("classes")) ? html`<div class="pair">${shows("why") ? renderWhy(screen) : nothing}${shows("classes") ? renderClasses(screen) : nothing}</div>` : nothing}
      ${set.images && this.isPainted ? this.#renderDepth(screen) : nothing}
    `;
  }
}

define("misfit-digits", DigitsView);
