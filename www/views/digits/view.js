/** The Digits view: draw, and see how odd the drawing is to each detector. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { checkbox, disclosure, fileButton } from "../../controls/fields.js";
import { stepKnobs } from "../../controls/knobs.js";
import { settingsButton, workspace } from "../../controls/settings.js";
import { notebookOffer, takeaway } from "../../export/takeaway.js";
import { PROPERTY, define, nextTask } from "../../part.js";
import { partFor } from "../../parts.js";
import { FIGURES } from "../../state/names.js";
import { FEWEST_EXAMPLES, OWN } from "../../state/own.js";
import { text } from "../../text.js";
import { markReady, measure } from "../../timing.js";
import { ImageView } from "../images.js";
import { Announcer } from "./announcer.js";
import { renderCards } from "./card.js";
import { renderCurves } from "./curves.js";
import { renderAudit, renderFlagged, renderGalleries } from "./galleries.js";
import { renderFigures } from "./figures.js";
import { renderHow } from "./how/panel.js";
import { renderNormalPicker, renderPurpose, renderSample } from "./intro.js";
import "./pad.js";
import { buildScreen, hasPart } from "./screen.js";
import { chooseSubject, drawn } from "./subject.js";
import { renderSuggestion } from "./suggestion.js";
import { renderTeachButton } from "./teach/button.js";
import { renderExamples } from "./teach/list.js";
import { renderOutcome, standing } from "./teach/outcome.js";
import { withExamples } from "./teach/taught-set.js";
import { renderOpinions, renderVerdict } from "./verdict.js";
import { renderClasses, renderWhy } from "./why.js";

/**
 * @import { Drawing } from "../../state/codecs.js"
 * @import { Screen } from "./screen.js"
 */

/** @type {Record<string, number | undefined>} These figures are stories, and so open at their start. */
const FIRST_STEPS = { training: 0, mixing: 0 };

/** @param {Screen} screen */
const awaitsExamples = ({ isOwn, examples }) => isOwn && examples.length < FEWEST_EXAMPLES;

const NO_STAND_IN = { image: undefined, picture: undefined };

/** A lesson asks the student to draw and watch, so the parts that it opens sit beside the pad. @param {Screen["session"]} session @returns {string[]} */
const besidePad = ({ settings, shows, isOpen }) =>
  /** @type {const} */ (["detectors", "why"]).filter(
    (part) => settings.taught && shows(part) && isOpen(part),
  );

export class DigitsView extends ImageView {
  static properties = { pen: PROPERTY, isPainted: PROPERTY, showsAllExamples: PROPERTY };
  #announcer = new Announcer();
  /** @type {Screen | undefined} */
  #screen;
  /** @type {number | undefined} */
  #measuredMove;
  #hadFocus = false;
  /** @type {import("./teach/outcome.js").Teaching | undefined} */
  #teaching;

  constructor() {
    super();
    /** @type {{ strokes: Drawing, movedAt: number } | undefined} The drawing while the pen is down. */
    this.pen = undefined;
    /** What lies below the first screen waits until that screen is drawn. */
    this.isPainted = false;
    this.showsAllExamples = false;
  }

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("paste", this.#paste);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("paste", this.#paste);
  }

  /** @param {ClipboardEvent} event */
  #paste = (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const isOurs = this.app.ownsPage || this.matches(":focus-within");
    if (!this.isShowing || !isOurs || files.length === 0) return;
    event.preventDefault();
    this.takeFiles(files);
  };

  willUpdate() {
    this.#hadFocus = this.matches(":focus-within");
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    super.updated(changed);
    const screen = /** @type {Screen} */ (this.#screen);
    const detail = this.#announcer.next(screen);
    if (detail)
      this.app.dispatchEvent(
        new CustomEvent("misfit-score", { detail, bubbles: true, composed: true }),
      );

    const movedAt = screen.verdicts?.judged?.movedAt;
    if (movedAt !== undefined && movedAt !== this.#measuredMove) measure("misfit:score", movedAt);
    this.#measuredMove = movedAt;
    if (screen.verdicts?.isSettled || (awaitsExamples(screen) && screen.loading.value)) markReady();
    if (!this.isPainted && screen.verdicts?.ready.length) {
      new Promise(requestAnimationFrame).then(nextTask).then(() => (this.isPainted = true));
    }

    const before = changed.get("session")?.settings;
    const { bar, image, how } = this.session.settings;
    // The button that opened or closed the working is gone, so the focus needs a new place.
    if (before && !how !== !before.how && this.#hadFocus)
      /** @type {HTMLElement | null} */ (
        this.querySelector(how ? ".how" : `[data-how="${before.how}"]`)
      )?.focus();
    if (before && bar !== before.bar)
      this.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
    if (before && image !== before.image && image !== undefined)
      this.querySelector("misfit-pad")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {import("./pad.js").OnDraw} */
  #draw = (strokes, isFinished, movedAt) => {
    if (isFinished) this.session.change({ drawing: drawn(strokes), ...NO_STAND_IN });
    this.pen = isFinished ? undefined : { strokes, movedAt };
  };

  /** @param {Screen} screen */
  #renderPad(screen) {
    const { subject, session, details } = screen;
    const { settings, change, takeBack } = session;
    const isLocked = session.locks("drawing");
    const hasStandIn = settings.image !== undefined || settings.picture !== undefined;
    // With no history, as after a reload, Undo takes the picked image or the last stroke away.
    const lastPart = hasStandIn
      ? NO_STAND_IN
      : settings.drawing?.length && { drawing: settings.drawing.slice(0, -1) };
    const undo = session.undo ?? (lastPart ? () => takeBack(lastPart) : undefined);
    return html`<div class="drawing">
      <misfit-pad
        .subject=${subject}
        .blame=${details?.blame?.value}
        .base=${hasStandIn ? [] : (settings.drawing ?? [])}
        .locked=${isLocked}
        .onDraw=${this.#draw}
      ></misfit-pad>
      <div class="tools">
        <button ?disabled=${isLocked || !undo} @click=${undo}>${text.pad.undo}</button>
        <button ?disabled=${isLocked} @click=${() => change({ drawing: [], ...NO_STAND_IN })}>
          ${text.pad.clear}
        </button>
        <button
          ?hidden=${screen.isOwn}
          ?disabled=${isLocked}
          @click=${() => change({ drawing: undefined, ...NO_STAND_IN })}
        >
          ${text.pad.example}
        </button>
        ${session.shows("data") && !session.figures ? fileButton(text.pad.picture, (files) => this.takeFiles(files), { accept: "image/*", disabled: isLocked }) : nothing}
        ${renderTeachButton(screen, () => (this.#teaching = { before: standing(screen), settings: this.app.store.state.digits }))}
      </div>
    </div>`;
  }

  /** @param {Screen} screen */
  #renderFirstScreen(screen) {
    const { session, verdicts } = screen;
    const { shows } = session;
    const models = verdicts?.cards.map(({ training }) => training) ?? [];
    const beside = besidePad(session);
    const { how } = session.settings;
    const opinions = () =>
      beside.includes("detectors")
        ? renderCards(screen)
        : renderOpinions(screen, (id) => session.change({ how: id }));
    // A figure may ask for results of its own, whose errors show above it.
    const isWaiting = awaitsExamples(screen);
    const answers = isWaiting ? nothing : how ? renderHow(screen, how) : opinions();
    const inspection = this.#renderInspection(screen);
    const examples = this.#renderExamples(screen);
    const open = (/** @type {string} */ id) =>
      session.change({ how: id, howStep: FIRST_STEPS[id] });
    return html`${this.renderDataStatus(screen)} ${inspection}
      <div
        class=${shows("detectors") || shows("galleries") || beside.length || how || screen.isOwn ? "stage" : "stage alone"}
      >
        ${renderPurpose(screen)} ${renderSample(screen)}
        <div class="row options">
          ${renderNormalPicker(screen)}
          ${shows("settings") ? settingsButton(session) : this.renderDataControl(screen)}
        </div>
        ${this.#renderPad(screen)} ${renderVerdict(screen, this.work.overview.isRunning)}
        <div class="answers">
          ${renderOutcome(screen, this.#teaching)} ${answers} ${this.renderActivity()}
          ${how || isWaiting ? nothing : renderSuggestion(screen)} ${examples}
          ${beside.includes("why") ? renderWhy(screen) : guard([session, ...models], () => renderFlagged(screen))}
          <div
            class="row figures"
            ?hidden=${Boolean(how || beside.length) || isWaiting || !shows("detectors")}
          >
            ${FIGURES.map((id) => html`<button class="link" data-how=${id} @click=${() => open(id)}>${text.how[id].title}</button>`)}
            ${!screen.isOwn && shows("normal") && session.allows({ normal: OWN }) && !session.isLocked("examples") ? html`<button class="link" @click=${() => session.change({ normal: OWN })}>${text.teach.invitation}</button>` : nothing}
          </div>
        </div>
      </div>`;
  }

  /** @param {Screen} screen */
  #renderExamples(screen) {
    return renderExamples(screen, {
      onFiles: (files) => this.takeFiles(files),
      showsAll: this.showsAllExamples,
      onShowAll: () => (this.showsAllExamples = true),
    });
  }

  /** @param {Screen} screen @param {string[]} names */
  #renderStep(screen, names) {
    const figures = awaitsExamples(screen)
      ? renderFigures(
          screen,
          names.filter((name) => name === "sample"),
        )
      : renderFigures(screen, names);
    if (names.includes("examples")) figures.push(this.#renderExamples(screen));
    const isLarge = names.every((name) =>
      ["pad", "sample", "opinions", "nearest", "flagged"].includes(name),
    );
    const pad = () =>
      html`<div class="pad-side ${isLarge ? "large" : ""}">
        ${this.#renderPad(screen)} ${renderVerdict(screen, this.work.overview.isRunning)}
      </div>`;
    return html`${this.renderDataStatus(screen)}
      <div class="step">
        ${names.includes("pad") ? pad() : nothing}
        <div class="step-figures">
          ${figures} ${stepKnobs(screen.session, screen.chosen)} ${this.renderActivity()}
        </div>
      </div>`;
  }

  /** The audit of a visitor's own set is what they came for, so it leads. @param {Screen} screen */
  #renderInspection({ session, isOwn }) {
    const { files } = session.settings;
    if (!files?.whole || isOwn || !session.shows("audit") || !session.isOpen("audit"))
      return nothing;
    if (!partFor(this.work, "pictures")) return nothing;
    return html`<misfit-inspection .session=${session} .set=${files}></misfit-inspection>`;
  }

  /** @param {Screen} screen */
  #renderDeeper(screen) {
    if (awaitsExamples(screen)) return undefined;
    const { session, verdicts, details } = screen;
    const models = verdicts?.cards.map(({ training }) => training) ?? [];
    /** For the parts that do not depend on the pen. @param {unknown[]} inputs @param {() => unknown} content */
    const steady = (inputs, content) => guard([session, ...inputs, ...models], content);
    const contents = {
      detectors: () => renderCards(screen),
      why: () => renderWhy(screen),
      classes: () => renderClasses(screen),
      galleries: () =>
        steady(
          [details?.disputed],
          () => verdicts?.focused && renderGalleries(screen, verdicts.focused),
        ),
      curves: () => steady([details?.spectrum], () => renderCurves(screen)),
      audit: () => [
        this.renderFileChoice(),
        session.settings.files?.whole
          ? nothing
          : steady([details?.audit, details?.classModels], () => renderAudit(screen)),
      ],
    };
    const parts = /** @type {(keyof typeof contents)[]} */ (Object.keys(contents)).filter(
      (part) =>
        session.shows(part) &&
        hasPart(session.settings, part) &&
        !besidePad(session).includes(part),
    );
    const content = (/** @type {keyof typeof contents} */ part) =>
      this.isPainted || part === "detectors" ? contents[part] : () => nothing;
    if (parts.length === 0) return undefined;
    const offer = notebookOffer("digits", ({ digitsNotebook }) =>
      digitsNotebook(this.#screen ?? screen),
    );
    return [
      ...parts.map((part) => disclosure(session, part, content(part))),
      steady([], () => takeaway(session, [offer])),
    ];
  }

  /** @param {Screen} screen */
  #renderHandwritingSwitch({ kind, session }) {
    if (!kind.isDigits || !session.shows("data")) return nothing;
    const { settings, change, isLocked } = session;
    return html`<div class="field">
      ${checkbox(text.data.handwriting, settings.handwriting, (handwriting) => change({ handwriting }), isLocked("handwriting"))}
      <small>${text.data.handwritingHelp}</small>
    </div>`;
  }

  render() {
    const { session, work } = this;
    const loaded = this.imageSet();
    const set = withExamples(loaded, session.settings, work, this.app.owner);
    const subject = chooseSubject(session.settings, set, this.pen);
    const screen = (this.#screen = buildScreen({
      work,
      owner: this.app.owner,
      session,
      set,
      subject,
    }));
    if (session.figures) return this.#renderStep(screen, session.figures);
    return workspace(session, {
      lead: this.#renderFirstScreen(screen),
      data: [this.renderDataControl(set), this.#renderHandwritingSwitch(screen)],
      files: this.renderFileChoice(),
      settings: () => this.renderImageSettings(screen.chosen),
      deeper: this.#renderDeeper(screen),
    });
  }
}

define("misfit-digits", DigitsView);
