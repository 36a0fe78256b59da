/** The audit of a visitor's own set: a gallery, oddest first, and the lists within it. */

import { html, nothing } from "lit";
import { problem, segmented } from "../controls/fields.js";
import { LANES, run } from "../engine/engine.js";
import { chosenSet } from "../engine/shipped.js";
import { listAsCsv } from "../export/list.js";
import "../export/saver.js";
import { PROPERTY, define } from "../part.js";
import { image, pixelsOf } from "../plots/image.js";
import { text } from "../text.js";
import { fixed } from "../text/format.js";
import { pictures as words } from "../text/pictures.js";
import { View } from "../views/view.js";
import { asSet } from "./set.js";

/**
 * @import { Inspected } from "../../pkg/misfit.js"
 * @typedef {Required<Pick<import("../engine/sets.js").ImageSet, "id" | "name" | "cargo" | "whole">>} OwnSet
 */

const PAGE = 24;
/** @satisfies {Record<string, (one: Inspected) => boolean>} */
const LISTS = {
  oddest: () => true,
  mistaken: ({ suits }) => suits !== undefined,
  copies: ({ copyOf }) => copyOf !== undefined,
};

class Inspection extends View {
  static properties = { set: PROPERTY, list: PROPERTY, shown: PROPERTY, error: PROPERTY };

  constructor() {
    super();
    this.isShowing = true;
    this.set = /** @type {OwnSet} */ ({});
    /** @type {keyof typeof LISTS} */
    this.list = "oddest";
    this.shown = PAGE;
    /** @type {unknown} */
    this.error = undefined;
  }

  /** @param {Map<PropertyKey, any>} changed */
  willUpdate(changed) {
    if (changed.has("set") || changed.has("list"))
      Object.assign(this, { shown: PAGE, error: undefined });
  }

  /** @param {Map<PropertyKey, any>} changed */
  updated(changed) {
    if (changed.has("set")) this.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} row */
  #nameOf(row) {
    return this.set.whole.paths?.[row] ?? `#${row}`;
  }

  /** @param {number | undefined} label */
  #classOf(label) {
    return label === undefined || !this.set.whole.isLabelled
      ? ""
      : chosenSet(this.session.settings).words.one(label);
  }

  /** @param {Inspected[]} found */
  async #export(found) {
    const { labels, skipped } = this.set.whole;
    const rows = found.map(({ row, oddness, suits, copyOf }, at) => [
      at + 1,
      this.#nameOf(row),
      this.#classOf(labels[row]),
      oddness === undefined ? "" : fixed(oddness, 4),
      this.#classOf(suits),
      copyOf === undefined ? "" : this.#nameOf(copyOf),
      "",
    ]);
    const left = skipped.map(({ path, reason }) => ["", path, "", "", "", "", reason]);
    return { blob: await listAsCsv([words.columns, ...rows, ...left]), name: "misfit-audit.csv" };
  }

  /** @param {Inspected} one */
  #renderTile({ row, oddness, suits, copyOf }) {
    const { id, cargo, whole } = this.set;
    const ink = pixelsOf(whole, row);
    const tint = this.work.get(`heat/${row}`, id, ({ signal }) =>
      run(LANES.second, "blame", { set: cargo.slot, row }, { signal, needs: [cargo] }),
    ).value;
    const name = this.#nameOf(row);
    return html`<li class="tile">
      <div class="twins">${image({ ink }, name)}${image({ ink, tint }, words.heat(name))}</div>
      <b class="path" title=${name}>${name}</b>
      <span>${whole.paths ? "" : this.#classOf(whole.labels[row])} ${words.oddness(oddness)}</span>
      ${suits === undefined ? nothing : html`<b class="path">${text.audit.suits(this.#classOf(suits))}</b>`}
      ${copyOf === undefined ? nothing : html`<span class="path">${words.copyOf(this.#nameOf(copyOf))}</span>`}
    </li>`;
  }

  /** @param {Inspected[]} found */
  #renderLists(found) {
    const kinds = /** @type {(keyof typeof LISTS)[]} */ (Object.keys(LISTS)).filter(
      (kind) => kind !== "mistaken" || this.set.whole.isLabelled,
    );
    const chosen = kinds.includes(this.list) ? this.list : "oddest";
    const list = found.filter(LISTS[chosen]);
    const offers = [[text.export.rows, () => this.#export(found)]];
    return html`<div class="row spread">
        ${segmented(
          words.show,
          kinds.map((kind) => [kind, words.lists[kind](found.filter(LISTS[kind]).length)]),
          chosen,
          (kind) => (this.list = kind),
        )}
        ${this.session.shows("export") ? html`<misfit-saver .offers=${offers} .subject=${found}></misfit-saver>` : nothing}
      </div>
      <ul class="gallery inspected">
        ${list.slice(0, this.shown).map((one) => this.#renderTile(one))}
      </ul>
      ${list.length ? nothing : html`<p class="hint">${text.galleries.none}</p>`}
      ${list.length > this.shown ? html`<div class="row"><button @click=${() => (this.shown += PAGE)}>${words.more}</button></div>` : nothing}`;
  }

  #renderLooks() {
    const { look, loaded } = this.set.whole;
    if (!look || !loaded) return nothing;
    const choose = (/** @type {"ink" | "grey"} */ wanted) => {
      try {
        if (wanted !== look) this.session.change({ files: asSet(this.app.owner, loaded, wanted) });
      } catch (error) {
        this.error = error;
      }
    };
    const looks = /** @type {["ink" | "grey", string][]} */ (Object.entries(words.looks));
    return segmented(words.look, looks, look, choose, this.session.locks("data"));
  }

  #renderSkipped() {
    const { skipped } = this.set.whole;
    if (skipped.length === 0) return nothing;
    return html`<details class="notice" ?open=${skipped.length <= 3}>
      <summary>${words.skipped(skipped.length)}</summary>
      <ul>
        ${skipped.slice(0, 200).map(({ path, reason }) => html`<li>${words.refused(path, reason)}</li>`)}
      </ul>
    </details>`;
  }

  render() {
    const { id, name, cargo, whole } = this.set;
    const found = this.work.get("inspect", id, (context) =>
      run(
        LANES.second,
        "inspect",
        { set: cargo.slot },
        { ...context, needs: [cargo], urgent: true },
      ),
    ).value;
    const lists = found
      ? this.#renderLists(found)
      : this.renderActivity({ label: words.inspecting, atOnce: true });
    return html`<section class="card stack">
      <div class="row spread">
        <h2>${words.title(name, whole.labels.length, new Set(whole.labels).size)}</h2>
        <button aria-label=${words.close} @click=${() => this.session.setOpen("audit", false)}>
          ${text.close}
        </button>
      </div>
      ${this.#renderLooks()} ${problem(this.error)} ${this.renderErrors()} ${this.#renderSkipped()}
      ${lists}
      <small>${words.caption(whole.isLabelled)}</small>
    </section>`;
  }
}

define("misfit-inspection", Inspection);
