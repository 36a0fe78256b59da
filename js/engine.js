/** Loads the engine, once. */

import * as wasm from "../pkg/misfit.js";
import { loadModule, once } from "./load.js";

let loaded = false;

/** Loads the engine. Await it before any other call. */
export const init = once(async () => {
  await wasm.default({
    module_or_path: await loadModule(new URL("../pkg/misfit_bg.wasm", import.meta.url)),
  });
  loaded = true;
});

export function engine() {
  if (!loaded) throw new Error("the engine is not loaded; call await init() first");
  return wasm;
}
