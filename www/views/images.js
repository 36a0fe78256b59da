/** What the Digits and Study views share: the image set, and how images are prepared. */

import { html, nothing } from "lit";
import { progress, select } from "../controls/fields.js";
import {
  detectorPicker,
  parameterFields,
  parametersOf,
  settingSwitch,
} from "../controls/settings.js";
import { COMPONENTS, IMAGE_DETECTORS, detector, reducesByItself } from "../detectors.js";
import { loadDigitsSet, loadSet } from "../engine/download.js";
import { LANES, run } from "../engine/engine.js";
import { QUICK, SHIPPED, chosenSet, takesPen } from "../engine/shipped.js";
import { DEFAULTS } from "../state/settings.js";
import { text } from "../text.js";
import { Intake } from "./intake.js";
import { View } from "./view.js";

/**
 * @import { Result } from "../work.js"
 * @typedef {Omit<ReturnType<typeof import("../engine/jobs/sets.js").describeSet>, "positions"> & Pick<import("../engine/sets.js").ImageSet, "id" | "cargo" | "opening"> & { positions: ArrayLike<number> }} Images
 *   The test images of a set that workers can be given.
 * @typedef {ReturnType<ImageView["imageSet"]>} SetState
 */

const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The normal class, or undefined for all. A class that the set lacks gives way to one it has. @param {import("../state/settings.js").Settings["normal"]} wanted @param {number[]} classes */
function normalAmong(wanted, classes) {
  if (wanted === "all") return undefined;
  return (
    [wanted, DEFAULTS.normal].map(Number).find((label) => classes.includes(label)) ?? classes[0]
  );
}

export class ImageView extends View {
  intake = new Intake(this);

  /** Asks for the chosen set. */
  imageSet({ isStudied = false } = {}) {
    const { settings } = this.session;
    const kind = chosenSet(settings);
    const withPen = !isStudied && takesPen(kind, settings);
    /** @type {Result<Images>} */
    const loading = this.work.get("images", [kind.id, withPen], async (context) => {
      const load = () =>
        isStudied ? loadSet(kind, false, context) : loadDigitsSet(settings, context);
      const { id, cargo, opening, positions } = settings.files ?? (await load());
      const set = { set: cargo.slot };
      const options = { signal: context.signal, needs: [opening ?? cargo] };
      const found = await run(LANES.first, "describeSet", set, options);
      return {
        ...found,
        id,
        cargo,
        opening,
        classes: isStudied ? await run(LANES.first, "studiedClasses", set, options) : found.classes,
        positions: positions ?? found.positions ?? Uint32Array.from(found.labels.keys()),
      };
    });
    const classes = loading.value?.classes ?? DIGITS;
    return {
      kind,
      loading,
      images: loading.value,
      classes,
      normal: normalAmong(settings.normal, classes),
    };
  }

  /** @param {File[]} files */
  takeFiles(files) {
    this.intake.take(files);
  }

  /** @param {import("../engine/shipped.js").SetKind} [kind] */
  #choose(kind) {
    this.intake.reset();
    if (kind) this.session.change({ ...kind.settings, files: undefined });
  }

  /** @param {SetState} set */
  renderDataControl({ kind }) {
    const { settings, shows, allows } = this.session;
    if (!shows("data")) return nothing;
    /** @type {[string, string][]} */
    const options = SHIPPED.map(({ id }) => [id, text.data.sets[id]]);
    if (settings.files) options.push([settings.files.id, settings.files.name]);
    return select(
      text.data.label,
      options,
      kind.id,
      (id) => this.#choose(SHIPPED.find((one) => one.id === id)),
      SHIPPED.some((one) => !allows({ ...one.settings, files: undefined })),
    );
  }

  renderFileChoice() {
    if (!this.session.shows("data")) return nothing;
    return html`<div class="field">
      <div class="row">${this.intake.renderButtons()}</div>
      <small>${text.data.filesHelp}</small>
    </div>`;
  }

  /** Download progress, files that are still wanted, and errors. @param {SetState} set */
  renderDataStatus({ kind, loading, normal }) {
    const { settings, locks } = this.session;
    const offersQuick = loading.status === "failed" && kind !== QUICK && !locks("data");
    const otherWays = html`<button @click=${() => this.#choose(QUICK)}>${text.data.useQuick}</button
      >${this.intake.renderButtons()}`;
    const awaitsFiles =
      !settings.files && settings.examples.some(({ to }) => to.startsWith("files"));
    const lacksClass =
      !settings.files?.whole &&
      typeof settings.normal === "number" &&
      settings.normal !== normal &&
      loading.value;
    return html`
      ${this.renderErrors(offersQuick ? otherWays : nothing)} ${this.intake.renderStatus()}
      ${awaitsFiles ? html`<p class="hint">${text.data.awaitsFiles}</p>` : nothing}
      ${lacksClass ? html`<p class="notice" role="alert">${text.data.noSuchClass(Number(settings.normal))}</p>` : nothing}
      ${loading.status === "running" && kind !== QUICK ? progress(text.data.loading, loading.progress) : nothing}
    `;
  }

  /**
   * Only the settings that have an effect on the chosen detectors.
   * @param {string[]} chosen
   * @param {{ protocol?: unknown, offers?: (parameter: import("../detectors.js").Parameter) => boolean }} [options]
   */
  renderImageSettings(chosen, { protocol, offers = () => true } = {}) {
    const { session } = this;
    const { settings, change } = session;
    const features = /** @type {["pixels" | "strokes", string][]} */ (
      Object.entries(text.settings.featureNames)
    );
    const own = parametersOf(session, chosen).filter(offers);
    const isStaged = takesStages(chosen);
    const others = own.filter(({ name }) => name !== COMPONENTS.name);
    const usesComponents = others.length < own.length || (isStaged && settings.reduce);
    const describes = chosen.some((id) => !detector(id).preset);
    return html`
      ${parameterFields(session, usesComponents ? [COMPONENTS, ...others] : others)}
      <div class="row">
        ${describes ? select(text.settings.features, features, settings.features, (value) => change({ features: value })) : nothing}
        ${isStaged ? settingSwitch(session, "reduce") : nothing}
        ${isStaged ? settingSwitch(session, "standardize") : nothing} ${protocol}
      </div>
      ${detectorPicker(session, IMAGE_DETECTORS, chosen)}
    `;
  }
}

/** Whether reducing and standardising reach any of these detectors. @param {string[]} ids */
export const takesStages = (ids) => ids.some((id) => !detector(id).preset && !reducesByItself(id));
