import { unzipRaw } from "unzipit";
import { isClutter, kindOf, pathOf } from "../files.js";
import { pictures as words } from "../text/pictures.js";

/**
 * @typedef {{ path: string, size: number, type?: string, blob(): Promise<Blob> }} Source
 * @typedef {{ path: string, reason: string }} Skipped
 */

/** The files, with each zip's entries in its place. @param {File[]} files @param {Skipped[]} skipped @returns {Promise<Source[]>} */
export async function withZipsOpened(files, skipped) {
  /** @param {File} file */
  async function within(file) {
    const path = pathOf(file);
    if (kindOf(file) !== "zip")
      return [{ path, size: file.size, type: file.type, blob: async () => file }];
    const { entries } = await unzipRaw(file).catch(() => {
      skipped.push({ path, reason: words.reasons.badZip });
      return { entries: [] };
    });
    return entries
      .filter(({ isDirectory, name }) => !isDirectory && !isClutter(name))
      .map((entry) => ({
        path: `${path}/${entry.name.replaceAll("\\", "/")}`,
        size: entry.size,
        blob: () => entry.blob(),
      }));
  }
  return (await Promise.all(files.filter((file) => !isClutter(pathOf(file))).map(within))).flat();
}
