/** Share: choose what students get, in a live preview, and take it away. */

import { html, nothing } from "lit";
import { copyable, dialog, openBeside } from "../controls/dialog.js";
import { checkbox, inputOf, problem, select, toggled } from "../controls/fields.js";
import { siteUrl } from "../engine/assets.js";
import { QUICK } from "../engine/shipped.js";
import { download } from "../export/download.js";
import { withKey } from "../lessons/key.js";
import { PROPERTY, Part, define } from "../part.js";
import { assign, current, replay } from "../state/change.js";
import { toLink } from "../state/link.js";
import { HIDEABLE, LOCKABLE, THEMES, VIEWS } from "../state/names.js";
import { DEFAULTS, NAMES, changeOf, settingOf } from "../state/settings.js";
import { text } from "../text.js";
import { packageAttributes, scormPackage } from "./package.js";
import { findObstacles, forStudents, tidyAddress } from "./plan.js";
import { qrCode } from "./qr.js";
import { singleFileWith } from "./single-file.js";
import { SNIPPETS, address } from "./snippets.js";

/**
 * @import { MisfitDemo } from "../element.js"
 * @import { Change, State } from "../state/settings.js"
 * @typedef {keyof typeof SNIPPETS} Host
 */

const HEIGHTS = { padAlone: 560, usual: 820 };

/** The figure that is open in the view. @param {import("../state/settings.js").Settings} settings */
const figureOf = ({ view, how, explain }) =>
  view === "plane" ? explain : view === "digits" && how;

function ownAddress() {
  const isHosted = location.protocol.startsWith("http");
  return siteUrl?.href ?? (isHosted ? location.href.split(/[?#]/)[0] : "misfit.html");
}

/** It stays mounted, so that closing it loses none of the set-up. */
export class ShareDialog extends Part {
  static properties = {
    isOpen: PROPERTY,
    draft: PROPERTY,
    isCodeLarge: PROPERTY,
    host: PROPERTY,
    page: PROPERTY,
    message: PROPERTY,
    error: PROPERTY,
  };
  /** @type {MisfitDemo | undefined} */
  #preview;
  /** @type {State | undefined} The page's state when the dialog last opened. */
  #startedFrom;

  constructor() {
    super();
    this.isOpen = false;
    this.isCodeLarge = false;
    /** @type {State | undefined} The preview's. */
    this.draft = undefined;
    /** @type {Host} */
    this.host = siteUrl ? "html" : "frame";
    this.page = ownAddress();
    this.message = "";
    /** @type {unknown} */
    this.error = undefined;
  }

  #makePreview() {
    const preview = /** @type {MisfitDemo} */ (document.createElement("misfit-demo"));
    preview.setAttribute("preview", "");
    preview.addEventListener("misfit-change", () => {
      this.draft = preview.store.state;
      this.message = "";
    });
    // The preview's scores are not a student's answers.
    preview.addEventListener("misfit-score", (event) => event.stopPropagation());
    return preview;
  }

  /** The preview keeps its set-up, and takes whatever has changed on the page since. @param {EventTarget | null} button */
  async open(button) {
    const { state: page } = this.app.store;
    const isAboutFile = (/** @type {import("../state/settings.js").Name} */ name) =>
      page.table.file && !page.table.example && settingOf(name).resetBy?.includes("file");
    const state = assign(page, "table", {
      present: false,
      files: undefined,
      picture: undefined,
      file: undefined,
      ...changeOf(NAMES.filter(isAboutFile), (name) => DEFAULTS[name]),
    });
    this.#preview ??= this.#makePreview();
    this.#preview.store.adopt(
      this.draft && this.#startedFrom ? replay(this.draft, this.#startedFrom, state) : state,
    );
    this.#startedFrom = state;
    this.isOpen = true;
    await this.updateComplete;
    openBeside(this.querySelector("dialog"), button);
  }

  /** @param {Change} change */
  #change(change) {
    this.#preview?.store.change(change, { byAuthor: true });
  }

  /** @param {boolean} isOn */
  #setPadAlone(isOn) {
    if (isOn) this.#preview?.store.leaveLesson();
    const view = this.draft && figureOf(current(this.draft)) ? current(this.draft).view : "digits";
    this.#change(isOn ? { view, hide: [...HIDEABLE] } : { hide: [] });
  }

  /** @template {keyof typeof text.share.parts} Name @param {"hide" | "lock"} setting @param {readonly Name[]} parts @param {Name[]} chosen */
  #renderChoices(setting, parts, chosen) {
    const box = (/** @type {Name} */ part) =>
      checkbox(text.share.parts[part], chosen.includes(part), (on) =>
        this.#change({ [setting]: toggled(chosen, part, on) }),
      );
    return html`<details>
      <summary>${text.share[setting]} (${chosen.length})</summary>
      <fieldset class="choices" aria-label=${text.share[setting]}>${parts.map(box)}</fieldset>
    </details>`;
  }

  /** @param {import("../state/settings.js").Settings} settings @param {boolean} isPadAlone */
  #renderSetUp({ view, theme, hide, lock }, isPadAlone) {
    const words = text.share;
    return html`<div class="row">
        ${select(
          words.view,
          VIEWS.map((id) => [id, text.views[id]]),
          view,
          (chosen) => this.#change({ view: chosen }),
        )}
        ${select(
          words.theme,
          THEMES.map((id) => [id, words.themes[id]]),
          theme,
          (chosen) => this.#change({ theme: chosen }),
        )}
        ${checkbox(this.draft && figureOf(current(this.draft)) ? words.figureAlone : words.padAlone, isPadAlone, (on) => this.#setPadAlone(on))}
      </div>
      ${this.#renderChoices("hide", HIDEABLE, hide)} ${this.#renderChoices("lock", LOCKABLE, lock)}`;
  }

  /** @param {State} state @param {string} [obstacle] */
  #renderPackage(state, obstacle) {
    const { taught } = current(state);
    if (!taught) return nothing;
    const lesson = withKey(taught.lesson);
    const save = async (/** @type {Event} */ { target }) => {
      if (!lesson) return;
      const page = await singleFileWith(packageAttributes(lesson));
      const zip = scormPackage(lesson.title, new Uint8Array(await page.arrayBuffer()));
      download(new Blob([zip], { type: "application/zip" }), "misfit-scorm.zip", target);
    };
    return html`<div class="row">
        <button
          ?disabled=${!lesson || Boolean(obstacle)}
          @click=${(/** @type {Event} */ event) => save(event).catch((error) => (this.error = error))}
        >
          ${text.share.scorm}
        </button>
      </div>
      <small>${lesson ? text.share.scormHelp : text.share.scormNeedsKey}</small>`;
  }

  /** @param {State} state @param {boolean} isPadAlone */
  #renderHandouts(state, isPadAlone) {
    const words = text.share;
    // A link may lead to this very page, whose attributes set other defaults.
    const link = toLink(this.app.store.entries(state));
    const attributes = /** @type {MisfitDemo} */ (this.#preview).store.entries(state);
    const page = tidyAddress(this.page);
    const embed = {
      page,
      link,
      attributes,
      height: isPadAlone && !figureOf(current(state)) ? HEIGHTS.padAlone : HEIGHTS.usual,
      title: words.frameTitle,
    };
    const obstacles = findObstacles(state, page, link);
    const offer = (
      /** @type {string | undefined} */ obstacle,
      /** @type {string} */ label,
      /** @type {string} */ value,
      rows = 2,
    ) =>
      obstacle
        ? html`<p class="notice">${obstacle}</p>`
        : copyable(label, value, rows, (message) => (this.message = message));
    const hosts = /** @type {Host[]} */ (Object.keys(SNIPPETS));
    const save = (/** @type {Event} */ { target }) =>
      singleFileWith(attributes).then(
        (file) => download(file, "misfit.html", target),
        (error) => (this.error = error),
      );
    const { digits, table } = this.app.store.state;
    return html`<label class="stack tight">
        <span>${words.address}</span>
        <input
          .value=${this.page}
          @input=${(/** @type {Event} */ event) => (this.page = inputOf(event).value)}
        />
      </label>
      <h3>${words.link}</h3>
      ${offer(obstacles.link, words.link, address(embed))}
      ${obstacles.link ? nothing : qrCode(address(embed), this.isCodeLarge, () => (this.isCodeLarge = !this.isCodeLarge))}
      ${select(
        words.snippetFor,
        hosts.map((id) => [id, words.hosts[id].name]),
        this.host,
        (id) => (this.host = id),
      )}
      ${offer(this.host === "html" ? obstacles.element : obstacles.link, words.snippet, SNIPPETS[this.host](embed), 5)}
      <small>${words.hosts[this.host].help}</small>
      <div class="row">
        <button class="primary" ?disabled=${Boolean(obstacles.download)} @click=${save}>
          ${words.download}
        </button>
        ${obstacles.download && html`<button @click=${() => this.#change({ ...QUICK.settings })}>${text.data.useQuick}</button>`}
        <span role="status">${this.message}</span>
      </div>
      <small>${obstacles.download ?? words.downloadHelp}</small>
      ${this.#renderPackage(state, obstacles.download)}
      ${digits.files || digits.picture || table.file ? html`<small>${words.filesStay}</small>` : nothing}
      ${problem(this.error)}`;
  }

  render() {
    if (!this.isOpen || !this.draft) return nothing;
    const words = text.share;
    const settings = current(this.draft);
    const isPadAlone =
      (settings.view === "digits" || Boolean(figureOf(settings))) &&
      settings.hide.length === HIDEABLE.length;
    const content = html`<div class="share">
      <div class="stack">
        ${this.#renderSetUp(settings, isPadAlone)}
        ${this.#renderHandouts(forStudents(this.draft), isPadAlone)}
      </div>
      <div class="stack tight">
        <small>${words.previewHelp}</small>
        <div
          class=${isPadAlone && !figureOf(settings) ? "preview narrow" : "preview"}
          tabindex="0"
          role="group"
          aria-label=${words.preview}
        >
          ${this.#preview}
        </div>
      </div>
    </div>`;
    return dialog(words.title, content, () =>
      Object.assign(this, { isOpen: false, isCodeLarge: false }),
    );
  }
}

define("misfit-share", ShareDialog);
