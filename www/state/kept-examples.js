/** Keeps the examples through a reload where the address cannot: in an element, or in a frame. */

import { examplesCodec } from "./examples.js";
import { OWN } from "./own.js";
import { fromLink, readEntries, toLink } from "./link.js";
import { store as keep, stored } from "./storage.js";
import { VERSION } from "./versions.js";

/** Brings back what was kept, and returns what to call after each change. @param {import("./store.js").Store} store @param {string} place Tells this embed from others. */
export function keepExamples(store, place) {
  const key = `examples:${place}`;
  const { change } = readEntries(fromLink(stored("sessionStorage", key) ?? ""));
  if (change.examples) store.change(change, { view: "digits" });
  let kept = store.state.digits;
  return () => {
    const { examples, normal } = store.state.digits;
    if (examples === kept.examples && (normal === kept.normal || !examples.length)) return;
    kept = store.state.digits;
    /** @type {import("./link.js").Entries} */
    const entries = [
      ["v", String(VERSION)],
      ["examples", examplesCodec.write(examples)],
    ];
    if (normal === OWN) entries.push(["normal", OWN]);
    keep("sessionStorage", key, toLink(entries));
  };
}
