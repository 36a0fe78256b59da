/** Files that ship with the page: beside the script on a site, or inside the single file. */

import { text } from "../text.js";

const script = document.currentScript ?? document.querySelector('script[src*="misfit.js"]');

/** The folder that the site is served from. The single file has none. */
export const siteUrl =
  script instanceof HTMLScriptElement && script.src ? new URL(".", script.src) : undefined;

/** @type {Record<string, number | undefined>} From the build, since a host that compresses a file does not tell its length. */
const SIZES = JSON.parse(import.meta.env.MISFIT_DATA_SIZES);

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void, isEarly?: boolean }} Waiter
 *   An early one only gets a download going, and does not keep it from being stopped.
 * @typedef {{ bytes: Promise<Bytes>, waiters: Set<Waiter>, stop: AbortController }} Load
 */

/** @type {Map<string, Load>} */
const loads = new Map();
/** @type {RequestCache} */
let cache = "default";

/** @param {string} name */
function readInline(name) {
  const holder = document.querySelector(`script[data-asset="${name}"]`);
  if (!holder) throw new Error(text.errors.notInSingleFile);
  const binary = atob(holder.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {string} name @param {Set<Waiter>} waiters @param {AbortSignal} signal */
async function download(name, waiters, signal) {
  const response = await fetch(new URL(name, siteUrl), { cache, signal });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const size = SIZES[name];
  if (!size) return new Uint8Array(await response.arrayBuffer());
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      for (const { onProgress } of waiters) onProgress?.(Math.min(1, loaded / size));
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @param {string} name @param {Set<Waiter>} waiters @param {AbortSignal} signal */
async function read(name, waiters, signal) {
  if (!siteUrl) return readInline(name);
  try {
    return await download(name, waiters, signal);
  } catch (cause) {
    if (!signal.aborted) loads.delete(name);
    throw new Error(text.errors.download(name, /** @type {Error} */ (cause).message), { cause });
  }
}

/** Loads a file once for every element on the page, and stops when none waits for it. @param {string} name @param {Waiter} [options] */
export async function asset(name, options = {}) {
  if (!loads.has(name)) {
    const waiters = new Set();
    const stop = new AbortController();
    loads.set(name, { bytes: read(name, waiters, stop.signal), waiters, stop });
  }
  const { bytes, waiters, stop } = /** @type {Load} */ (loads.get(name));
  const waiter = { ...options };
  waiters.add(waiter);
  /** @type {Promise<never>} */
  const givenUp = new Promise((_, reject) =>
    waiter.signal?.addEventListener("abort", () => {
      if (!waiters.delete(waiter)) return;
      reject(waiter.signal?.reason);
      if ([...waiters].some(({ isEarly }) => !isEarly)) return;
      loads.delete(name);
      stop.abort();
    }),
  );
  return Promise.race([bytes, givenUp]).finally(() => waiters.delete(waiter));
}

/** @param {{ damaged?: boolean }} [options] Whether the browser's own copies are suspect too. */
export function forgetAssets({ damaged = false } = {}) {
  loads.clear();
  if (damaged) cache = "reload";
}
