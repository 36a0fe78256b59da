/** The image set with the visitor's examples in it. */

import { PIXELS } from "../../../../js/image.js";
import { LANES, cargo, run } from "../../../engine/engine.js";
import { FEWEST_EXAMPLES, OWN, OWN_LABEL } from "../../../state/own.js";
import { hashOf } from "../../../state/step.js";
import { text } from "../../../text.js";
import { idOf, latestOf } from "../../../work.js";

/**
 * @import { Example } from "../../../state/examples.js"
 * @import { Settings } from "../../../state/settings.js"
 * @import { Images, SetState } from "../../images.js"
 * @typedef {ReturnType<typeof withExamples>} TaughtSet
 */

/** A visitor's set is known by its name, so that its examples wait until it is opened again. @param {Settings} settings */
const dataName = ({ files, data }) => (files ? `files${hashOf(files.name)}-` : data);

/** What an example of the normal class is added to. @param {Settings} settings @param {number} normal */
export const targetOf = (settings, normal) =>
  normal === OWN_LABEL ? OWN : `${dataName(settings)}${normal}`;

/** The visitor's own examples are the only normal images that there are to test on. @param {Images} base @param {Uint8Array} pixels */
function followedBy(base, pixels) {
  const count = pixels.length / PIXELS;
  const all = new Uint8Array(base.pixels.length + pixels.length);
  all.set(base.pixels);
  all.set(pixels, base.pixels.length);
  return {
    pixels: all,
    labels: Int32Array.from([...base.labels, ...Array(count).fill(OWN_LABEL)]),
    positions: [...Array.from(base.positions), ...Array.from({ length: count }, (_, at) => at + 1)],
  };
}

/** @param {Images} base @param {Example[]} list @param {string} owner @param {AbortSignal} signal */
async function teach(base, list, owner, signal) {
  const pixels = await run(
    LANES.quick,
    "examplePixels",
    { examples: list },
    { signal, urgent: true },
  );
  const labels = list.map(({ to }) => (to === OWN ? OWN_LABEL : Number(to.match(/\d+$/))));
  const id = `${base.id}+${idOf(list)}`;
  const delivery = cargo(`${owner}/examples`, id, "holdExamples", async () => ({
    base: base.cargo.slot,
    pixels,
    labels,
  }));
  /** @type {Images} */
  const images = {
    ...base,
    ...(labels[0] === OWN_LABEL && followedBy(base, pixels)),
    id,
    cargo: { ...delivery, after: base.cargo },
    opening: undefined,
  };
  const examples = list.map((example, at) => ({
    example,
    label: labels[at],
    ink: pixels.subarray(at * PIXELS, (at + 1) * PIXELS),
  }));
  return { images, examples };
}

/** @param {SetState} set @param {Settings} settings @param {import("../../../work.js").Work} work @param {string} owner */
export function withExamples(set, settings, work, owner) {
  const { images: base, kind } = set;
  const isOwn = settings.normal === OWN;
  const list = settings.examples.filter(({ to }) =>
    to.startsWith(isOwn ? OWN : dataName(settings)),
  );
  const result =
    base && list.length
      ? work.follow(`examples/${base.id}/${isOwn}`, idOf(settings.examples), ({ signal }) =>
          teach(base, list, owner, signal),
        )
      : undefined;
  const { images, examples = [] } = latestOf(result) ?? {};
  if (!isOwn) return { ...set, isOwn, examples, images: result ? images : base };
  return {
    ...set,
    isOwn,
    examples,
    images: examples.length < FEWEST_EXAMPLES ? undefined : images,
    normal: OWN_LABEL,
    kind: { ...kind, words: text.classes.own(kind.words) },
  };
}
