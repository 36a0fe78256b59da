/** The file of examples. Several merge, so that a class can pool its drawings. */

import {
  MAX_ADDED_TO_A_SET,
  MAX_EXAMPLES,
  areTooMany,
  inkOf,
  readExample,
} from "../../../state/examples.js";
import { OWN } from "../../../state/own.js";
import { text } from "../../../text.js";

/**
 * @import { Example } from "../../../state/examples.js"
 * @import { Change, Settings } from "../../../state/settings.js"
 */

const FORMAT = "misfit-examples";
const VERSION = 1;
const MAX_BYTES = 10_000_000;

/** @param {Example[]} examples */
export function examplesFile(examples) {
  const list = examples.map((example) => ({ to: example.to, by: example.by, ink: inkOf(example) }));
  const content = { format: FORMAT, version: VERSION, examples: list };
  return new Blob([JSON.stringify(content, undefined, 1)], { type: "application/json" });
}

/** @param {File} file @returns {Promise<Example[]>} */
async function readFile(file) {
  const words = text.teach.refusals;
  const name = file.name.replace(/^.*\//, "");
  if (file.size > MAX_BYTES) throw new Error(words.tooLarge(name));
  const content = await new Response(file).json().catch(() => undefined);
  if (content?.format !== FORMAT || !Array.isArray(content.examples))
    throw new Error(words.notExamples(name));
  if (content.version !== VERSION) throw new Error(words.version(name));
  return content.examples.map((/** @type {any} */ one, /** @type {number} */ at) => {
    const example = readExample(one?.to, one?.ink, one?.by ?? name.replace(/\.json$/i, ""));
    if (!example) throw new Error(words.damaged(name, at + 1));
    return example;
  });
}

/** @param {Settings} settings @param {File[]} files */
export const withExampleFiles = async (settings, files) =>
  withAdded(settings, (await Promise.all(files.map(readFile))).flat());

/** @param {Settings} settings @param {File[]} files @param {(file: File) => Promise<{ ink: Uint8Array }>} read @param {AbortSignal} signal */
export async function withPictures(settings, files, read, signal) {
  if (files.length > MAX_EXAMPLES)
    throw new Error(text.teach.tooMany(MAX_EXAMPLES, MAX_ADDED_TO_A_SET));
  const added = [];
  for (const file of files) {
    signal.throwIfAborted();
    const { ink: pixels } = await read(file);
    const example = pixels.some(Boolean) && readExample(OWN, inkOf({ to: OWN, pixels }), file.name);
    if (!example) throw new Error(text.teach.refusals.blank(file.name));
    added.push(example);
  }
  return withAdded(settings, added);
}

/** Any that is there already is left out. @param {Settings} settings @param {Example[]} added @returns {Change} */
function withAdded(settings, added) {
  /** @type {Map<string, Example>} */
  const merged = new Map();
  for (const example of [...settings.examples, ...added]) {
    const key = `${example.to} ${inkOf(example)}`;
    if (!merged.has(key)) merged.set(key, example);
  }
  const examples = [...merged.values()];
  if (areTooMany(examples)) throw new Error(text.teach.tooMany(MAX_EXAMPLES, MAX_ADDED_TO_A_SET));
  return added.some(({ to }) => to === OWN) ? { examples, normal: OWN } : { examples };
}
