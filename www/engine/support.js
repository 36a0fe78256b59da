import { simd } from "wasm-feature-detect";
import { text } from "../text.js";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** Says what stops the engine from running here, if anything does. */
export async function findObstacle() {
  if (
    typeof WebAssembly !== "object" ||
    typeof DecompressionStream !== "function" ||
    !CSS.supports("container-type", "inline-size")
  )
    return text.errors.oldBrowser;
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    return text.errors.blockedByPolicy;
  }
  return (await simd()) ? undefined : text.errors.oldBrowser;
}
