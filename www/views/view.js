import { html, nothing } from "lit";
import { problem, progress } from "../controls/fields.js";
import { forgetAssets } from "../engine/assets.js";
import { PROPERTY, Part } from "../part.js";
import { text } from "../text.js";
import { Work } from "../work.js";

/**
 * One of the four views: a function of its settings and of the results that they ask for. It stays
 * mounted once opened, so that finished results outlive a change of tab.
 */
export class View extends Part {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = { session: PROPERTY, isShowing: PROPERTY };
  work = new Work(this);

  constructor() {
    super();
    this.session = /** @type {import("../state/store.js").Session} */ ({});
    this.isShowing = false;
  }

  shouldUpdate() {
    if (!this.isShowing) this.work.pause();
    return this.isShowing && super.shouldUpdate();
  }

  /** On a narrow screen the settings open below the results. @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    if (changed.get("session")?.isOpen("settings") === false)
      this.querySelector(".settings h2")?.scrollIntoView({ block: "nearest" });
  }

  /** Takes files that were dropped on the page. @type {(files: File[]) => void} */
  takeFiles() {}

  /** Call this and `renderErrors` after asking for the results. @param {{ label?: string, atOnce?: boolean, resume?: string }} [words] */
  renderActivity({ label = text.working, atOnce = false, resume = text.resume } = {}) {
    const { work } = this;
    const { isRunning, isSlow, isStopped, progress: share } = work.overview;
    if (isRunning && (isSlow || atOnce)) {
      return html`<div class="row">
        ${progress(label, share)}<button @click=${() => work.stop()}>${text.cancel}</button>
      </div>`;
    }
    return isStopped
      ? html`<div class="row">
          <small>${text.stopped}</small><button @click=${() => work.resume()}>${resume}</button>
        </div>`
      : nothing;
  }

  /** @param {unknown} [actions] Other ways forward. */
  renderErrors(actions) {
    const retry = () => {
      forgetAssets({ damaged: true });
      this.work.resume();
    };
    const messages = new Set(
      this.work.overview.errors.map((error) => text.engine.error(/** @type {Error} */ (error))),
    );
    return problem(
      [...messages].join(" "),
      html`<button @click=${retry}>${text.errors.retry}</button>${actions}`,
    );
  }
}

/** What stands in for a result that there is not. @param {import("../work.js").Result<unknown, unknown> | undefined} result @param {string} label */
export function renderPending(result, label) {
  if (result?.status === "running") return progress(label, result.progress);
  return html`<small>${result?.status === "failed" ? text.failed : text.stopped}</small>`;
}

/** The class that fades a result which earlier inputs made. @param {unknown} isOutdated */
export const outdatedIf = (isOutdated) => (isOutdated ? "outdated" : "");
