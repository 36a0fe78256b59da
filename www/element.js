/** `<misfit-demo>`: holds the state, and shows one view at a time. */

import { LitElement, html, nothing, unsafeCSS } from "lit";
import { html as staticHtml, unsafeStatic } from "lit/static-html.js";
import { problem } from "./controls/fields.js";
import { droppedFiles, viewFor } from "./files.js";
import { reportHeight } from "./embed/frame.js";
import { prepareSet } from "./engine/download.js";
import { acquire, isOnMainThread, newOwner, release, status } from "./engine/engine.js";
import { findObstacle } from "./engine/support.js";
import "./export/copy.js";
import { keepFocus } from "./focus.js";
import { PROPERTY, nextTask } from "./part.js";
import { loadPart, loadedPart, partFor } from "./parts.js";
import { Address } from "./state/address.js";
import { keepExamples } from "./state/kept-examples.js";
import { ATTRIBUTES, fromLink, toLink } from "./state/link.js";
import { VIEWS } from "./state/names.js";
import { Store } from "./state/store.js";
import base from "./styles/base.css?inline";
import controls from "./styles/controls.css?inline";
import digits from "./styles/digits.css?inline";
import how from "./styles/how.css?inline";
import lessons from "./styles/lessons.css?inline";
import table from "./styles/table.css?inline";
import views from "./styles/views.css?inline";
import { text } from "./text.js";
import { cssVariables, paletteFor, prefersDark } from "./theme.js";
import { markReady } from "./timing.js";
import { Work } from "./work.js";

/**
 * @import { ViewId } from "./state/names.js"
 * @import { Session, Update } from "./state/store.js"
 */

const MOST_PROBLEMS = 6;
/** How much larger text and lines are for a hall. */
const PRESENTING_ZOOM = 1.4;

export class MisfitDemo extends LitElement {
  static styles = [base, controls, views, digits, how, table, lessons].map(unsafeCSS);
  static properties = { engine: PROPERTY, isMenuOpen: PROPERTY, error: PROPERTY };

  static get observedAttributes() {
    return [...super.observedAttributes, ...ATTRIBUTES];
  }

  /** @type {Store} */
  store = new Store(
    (settings) =>
      loadedPart("lessons")?.findLesson(settings, this) ??
      loadPart("lessons").then(({ findLesson }) => findLesson(settings, this)),
    (update) => this.#follow(update),
  );
  palette = paletteFor("auto");
  zoom = 1;
  work = new Work(this);
  /** The name under which workers keep this element's models. */
  owner = newOwner();
  /** @type {Set<ViewId | "marking">} */
  #opened = new Set();
  /** @type {Address | undefined} */
  #address;
  #connection = new AbortController();
  #keepExamples = () => {};

  constructor() {
    super();
    /** @type {{ obstacle?: string } | undefined} Absent until the element has come into view. */
    this.engine = undefined;
    this.isMenuOpen = false;
    /** @type {unknown} Why a part could not be loaded. */
    this.error = undefined;
  }

  /** Whether this is the whole page, and so may use its address and background. */
  get ownsPage() {
    return this.hasAttribute("page");
  }

  /** @returns {import("./state/link.js").Entries} */
  get #attributes() {
    return ATTRIBUTES.filter((name) => this.hasAttribute(name)).map((name) => [
      name,
      this.getAttribute(name) ?? "",
    ]);
  }

  /** The same after a reload, and different for each embed. */
  get #place() {
    const index = [...document.querySelectorAll(this.localName)].indexOf(this);
    return `${location.pathname}#${this.#address?.link ?? index}`;
  }

  createRenderRoot() {
    const root = /** @type {ShadowRoot} */ (super.createRenderRoot());
    keepFocus(root);
    return root;
  }

  connectedCallback() {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    prefersDark.addEventListener("change", () => this.requestUpdate(), { signal });
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
    status.addEventListener("change", () => this.requestUpdate(), { signal });
    const address = this.ownsPage
      ? new Address(
          (link, isReturn) =>
            this.store[isReturn ? "returnTo" : "open"](this.#attributes, fromLink(link)),
          signal,
        )
      : undefined;
    this.#address = address;
    if (!this.store.isOpen) {
      this.store.open(this.#attributes, fromLink(address?.link ?? ""));
      if (!this.ownsPage || parent !== window)
        this.#keepExamples = keepExamples(this.store, this.#place);
    }
    if (this.ownsPage) reportHeight(this, signal);
    for (const type of this.ownsPage ? /** @type {const} */ (["dragover", "drop"]) : [])
      document.addEventListener(type, (event) => this.#drag(event), { signal });
    if (this.ownsPage || this.engine) return void this.#start(signal);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      this.#start(signal);
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#connection.abort();
    // Moving an element removes it for an instant.
    nextTask().then(() => this.isConnected || release(this.owner));
  }

  /** @param {string} name @param {string | null} old @param {string | null} value */
  attributeChangedCallback(name, old, value) {
    if (this.store.isOpen && old !== value) this.store.followAttribute(name, this.#attributes);
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    const obstacle = await findObstacle();
    if (signal.aborted) return;
    if (!obstacle) {
      acquire(this.owner);
      if (!this.store.awaitsLesson) prepareSet(this.store.settings, this, signal).catch(() => {});
    }
    // The frame and the view are each laid out in a task of their own.
    await this.updateComplete;
    await nextTask();
    if (!signal.aborted) this.engine = { obstacle };
  }

  /** @param {Update} update */
  #follow(update) {
    const { store } = this;
    const { state } = store;
    if (!update.isLinkCurrent) this.#address?.write(() => toLink(store.entries(state)), update);
    this.#keepExamples();
    this.requestUpdate();
    this.dispatchEvent(new Event("misfit-change"));
  }

  /** The first render gets a task of its own, apart from loading the script. */
  async scheduleUpdate() {
    if (!this.hasUpdated) await nextTask();
    super.scheduleUpdate();
  }

  willUpdate() {
    const { theme, present } = this.store.settings;
    if (this.#awaitsStudent) markReady();
    const palette = paletteFor(theme);
    if (this.ownsPage) document.body.style.cssText = `margin:0;background:${palette.page}`;
    const zoom = present ? PRESENTING_ZOOM : 1;
    if (palette === this.palette && zoom === this.zoom) return;
    Object.assign(this, { palette, zoom });
    this.renderRoot
      .querySelectorAll("misfit-plot, misfit-image")
      .forEach((canvas) => /** @type {import("./plots/plot.js").Plot} */ (canvas).draw());
  }

  /** @template {Element} T @param {string} selector */
  #part(selector) {
    return /** @type {T | null} */ (this.renderRoot.querySelector(selector));
  }

  /** @param {import("./parts.js").PartName} name */
  #load(name) {
    this.error = undefined;
    return loadPart(name).catch((error) => void (this.error = error));
  }

  /** @param {DragEvent} event */
  async #drag(event) {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const files = event.type === "drop" ? await droppedFiles(event.dataTransfer) : [];
    if (files.length === 0) return;
    const view = this.store.settings.marking ? undefined : viewFor(files);
    if (view && this.store.session(view).shows("header")) this.store.change({ view });
    if (this.store.settings.view === "table" && !(await this.#load("table"))) return;
    this.requestUpdate();
    await this.updateComplete;
    /** @type {import("./views/view.js").View | null} */ (
      this.#part(".view:not([hidden])")
    )?.takeFiles(files);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "Escape" || !this.isMenuOpen) return;
    event.preventDefault();
    this.isMenuOpen = false;
    /** @type {HTMLElement | null} */ (this.#part(".lessons-button"))?.focus();
  }

  /** @param {Event} event */
  async #share({ target }) {
    if (!(await this.#load("share"))) return;
    /** @type {import("./embed/dialog.js").ShareDialog | null} */ (
      this.#part("misfit-share")
    )?.open(target);
  }

  /** @param {CustomEvent} event */
  #offerCopy(event) {
    /** @type {import("./export/copy.js").CopyOffer | null} */ (this.#part("misfit-copy"))?.offer(
      event,
    );
  }

  /** @param {Session} session */
  #renderHeader({ settings, shows, locks }) {
    const tab = (/** @type {ViewId} */ view) =>
      html`<button
        aria-current=${view === settings.view && !settings.marking}
        ?disabled=${locks("view") && view !== settings.view}
        @click=${() => this.store.change({ view, marking: false })}
      >
        ${text.views[view]}
      </button>`;
    const menu = html`<button
      class="disclose lessons-button"
      aria-expanded=${this.isMenuOpen}
      @click=${async () => (this.isMenuOpen = !this.isMenuOpen && Boolean(await this.#load("lessons")))}
    >
      ${text.lessons.title}
    </button>`;
    const share = html`<button ?disabled=${this.hasAttribute("preview")} @click=${this.#share}>
      ${text.share.title}
    </button>`;
    const present = html`<button
      class="present"
      aria-pressed=${settings.present}
      @click=${() => this.store.change({ present: !settings.present })}
    >
      ${text.present}
    </button>`;
    return html`<div class="header">
        <span class="brand" aria-hidden="true">${text.name}</span>
        <div class="tabs" role="group" aria-label=${text.viewsLabel}>${VIEWS.map(tab)}</div>
        <div class="row actions">
          ${shows("lessons") ? menu : nothing} ${present} ${shows("share") ? share : nothing}
        </div>
      </div>
      ${this.isMenuOpen && shows("lessons") ? loadedPart("lessons")?.renderLessonMenu(this.store, () => (this.isMenuOpen = false)) : nothing}`;
  }

  #renderProblems() {
    const { problems } = this.store;
    if (problems.length === 0) return nothing;
    return problem(
      problems.slice(0, MOST_PROBLEMS).join(" "),
      html`<button @click=${() => this.store.complain([])}>${text.close}</button>`,
    );
  }

  #renderMissingPart() {
    const [error] = this.work.overview.errors;
    const retry = html`<button @click=${() => this.work.resume()}>${text.errors.retry}</button>`;
    return error ? problem(error, retry) : html`<div class="placeholder idle"></div>`;
  }

  #renderViews() {
    if (!this.engine) return html`<div class="placeholder idle"></div>`;
    if (this.engine.obstacle) return problem(this.engine.obstacle);
    const { view: current, marking } = this.store.settings;
    const shown =
      this.#awaitsStudent || this.store.awaitsLesson ? undefined : marking ? "marking" : current;
    if (shown) this.#opened.add(shown);
    return /** @type {const} */ ([...VIEWS, "marking"]).map((view) => {
      if (!this.#opened.has(view)) return nothing;
      const tag = unsafeStatic(`misfit-${view}`);
      const isShowing = view === shown;
      if ((view === "table" || view === "marking") && !partFor(this.work, view))
        return isShowing ? this.#renderMissingPart() : nothing;
      const session = this.store.session(view === "marking" ? current : view);
      return staticHtml`<${tag} class="view" ?hidden=${!isShowing} .isShowing=${isShowing} .session=${session}></${tag}>`;
    });
  }

  /** A lab has no data until it knows whose it is. */
  get #awaitsStudent() {
    const { taught, student, marking } = this.store.settings;
    return Boolean(taught?.lesson.lab) && !student && !marking && !this.hasAttribute("scorm");
  }

  render() {
    const { settings } = this.store;
    const { view } = settings;
    const session = this.store.session(view);
    const isTaught = settings.taught && !settings.marking;
    return html`<div
      class=${isTaught && session.figures && !this.isMenuOpen ? "app focused" : "app"}
      lang=${text.language}
      role=${this.ownsPage ? "main" : nothing}
      .style=${`${cssVariables(this.palette)};--zoom:${this.zoom}`}
      @dragover=${this.#drag}
      @drop=${this.#drag}
      @offer-copy=${this.#offerCopy}
    >
      ${this.ownsPage ? html`<h1 class="unseen">${text.name}: ${text.views[view]}</h1>` : nothing}
      ${session.shows("header") ? this.#renderHeader(session) : nothing} ${this.#renderProblems()}
      ${problem(this.error)}
      <div class=${isTaught ? "body with-lesson" : "body"}>
        ${isTaught ? html`<misfit-lesson class="card stack lesson" .settings=${settings}></misfit-lesson>` : nothing}
        ${this.#renderViews()}
      </div>
      ${isOnMainThread() ? html`<p class="hint">${text.errors.noWorkers}</p>` : nothing}
      ${this.ownsPage && session.shows("header") ? html`<p class="hint credits">${text.credits}</p>` : nothing}
      <misfit-share></misfit-share><misfit-copy></misfit-copy>
    </div>`;
  }
}
