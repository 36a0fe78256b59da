/** Takes the files that a visitor brings to the Digits and Study views. One that fails changes nothing. */

import { mode } from "d3-array";
import { html, nothing } from "lit";
import { fileButton, problem, progress } from "../controls/fields.js";
import { assembleSet } from "../engine/sets.js";
import { isClutter, kindOf, pathOf } from "../files.js";
import { loadPart } from "../parts.js";
import { OWN } from "../state/own.js";
import { text } from "../text.js";
import { withExampleFiles, withPictures } from "./digits/teach/file.js";

/** @import { Change } from "../state/settings.js" */

const FILES_IN_A_SET = 4;

export class Intake {
  /** @type {File[]} IDX files that others may yet join. */
  #waiting = [];
  #isWaitingASet = false;
  /** @type {unknown} */
  #error;
  /** @type {{ controller: AbortController, share?: number } | undefined} */
  #reading;
  #view;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.#view = view;
  }

  reset() {
    this.#reading?.controller.abort();
    this.#reading = this.#error = undefined;
    this.#waiting = [];
    this.#view.requestUpdate();
  }

  /** @param {File[]} given */
  async take(given) {
    const files = given.filter((file) => !isClutter(pathOf(file)));
    const earlier = this.#waiting;
    this.reset();
    /** @type {{ controller: AbortController, share?: number }} */
    const reading = (this.#reading = { controller: new AbortController() });
    const { signal } = reading.controller;
    const onProgress = (/** @type {number} */ share) => {
      if (Math.round(100 * share) !== Math.round(100 * (reading.share ?? -1)))
        this.#view.requestUpdate();
      reading.share = share;
    };
    try {
      const change = await this.#read(files, earlier, { signal, onProgress });
      if (signal.aborted) return;
      if (!this.#view.session.allows(change)) throw new Error(text.data.locked);
      this.#view.session.change(change);
    } catch (error) {
      if (signal.aborted) return;
      this.#error = error;
    }
    this.#reading = undefined;
    this.#view.requestUpdate();
  }

  /** @param {File[]} files @param {File[]} earlier @param {import("../pictures/load.js").Context} context @returns {Promise<Change>} */
  async #read(files, earlier, context) {
    const { app, session } = this.#view;
    const kinds = files.map(kindOf);
    const isOnePicture = kinds.join() === "picture" && session.settings.view === "digits";
    if (session.locks(isOnePicture ? "drawing" : "data")) throw new Error(text.data.locked);
    if (files.length && kinds.every((kind) => kind === "json"))
      return withExampleFiles(session.settings, files);
    if (files.length && !kinds.includes("picture") && !kinds.includes("zip"))
      return this.#readIdx(files, earlier);
    const { loadPictures, readPicture } = await loadPart("pictures");
    if (isOnePicture) return { picture: await readPicture(files[0]), image: undefined };
    const areLoose = files.every(
      (file) => kindOf(file) === "picture" && !pathOf(file).includes("/"),
    );
    if (session.settings.normal === OWN && session.settings.view === "digits" && areLoose)
      return withPictures(session.settings, files, readPicture, context.signal);
    return this.#opening(await loadPictures(files, app.owner, context));
  }

  /** @param {import("../engine/sets.js").ImageSet} files @returns {Change} */
  #opening(files) {
    const { settings } = this.#view.session;
    if (!files.whole) return { files };
    const { labels } = files.whole;
    const keepsClass = labels.includes(Number(settings.normal));
    return {
      files,
      normal: keepsClass ? settings.normal : mode(labels),
      open: [...new Set(/** @type {const} */ ([...settings.open, "audit"]))],
    };
  }

  /** @param {File[]} files @param {File[]} earlier @returns {Promise<Change>} */
  async #readIdx(files, earlier) {
    const isReplaced = (/** @type {File} */ old) =>
      files.length >= FILES_IN_A_SET || files.some(({ name }) => name === old.name);
    const kept = earlier.filter((old) => !isReplaced(old));
    const all = [...kept, ...files];
    this.#waiting = all.length > FILES_IN_A_SET ? [] : kept;
    const set = await assembleSet(all, this.#view.app.owner);
    this.#waiting = all.length < FILES_IN_A_SET ? all : [];
    this.#isWaitingASet = Boolean(set);
    return set ? this.#opening(set) : {};
  }

  renderButtons() {
    const take = (/** @type {File[]} */ files) => this.take(files);
    const options = { multiple: true, disabled: this.#view.session.locks("data") };
    return html`${fileButton(text.data.openFiles, take, options)}
    ${fileButton(text.data.openFolder, take, { ...options, folder: true })}`;
  }

  renderStatus() {
    const dismiss = () => {
      this.#error = undefined;
      this.#view.requestUpdate();
    };
    const names = this.#waiting.map(({ name }) => name);
    const waiting = () =>
      html`<p class="notice row spread">
        ${text.data.waiting(names, this.#isWaitingASet)}
        <button @click=${() => this.reset()}>${text.data.stopWaiting}</button>
      </p>`;
    const reading = () =>
      html`<div class="row">
        ${progress(text.data.reading, this.#reading?.share)}
        <button @click=${() => this.reset()}>${text.cancel}</button>
      </div>`;
    return html`${problem(this.#error, html`<button @click=${dismiss}>${text.close}</button>`)}
    ${names.length ? waiting() : nothing} ${this.#reading ? reading() : nothing}`;
  }
}
