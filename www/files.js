/** The files that a visitor brings, and what kind each is. */

/** More than any limit, so that whoever takes them can refuse. A wrong folder may hold millions. */
const MOST_LISTED = 50_000;
const KINDS = {
  table: /\.(csv|tsv|xls[xmb]?|ods)$/i,
  picture: /\.(a?png|jpe?g|jfif|gif|webp|avif|bmp|hei[cf]|tiff?)$/i,
  zip: /\.zip$/i,
  json: /\.json$/i,
};

/** @param {{ name: string, type?: string }} file */
export const kindOf = ({ name, type }) =>
  /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS)).find((kind) =>
    KINDS[kind].test(name),
  ) ?? (type?.startsWith("image/") ? "picture" : undefined);

/** With its folders, if it came in one. @param {File} file */
export const pathOf = (file) => file.webkitRelativePath || file.name;

/** What an operating system leaves in folders. @param {string} path */
export const isClutter = (path) =>
  /(^|[/\\])(\.[^/\\]|__MACOSX|thumbs\.db$|desktop\.ini$)/i.test(path);

/** The view that these files are plainly meant for. @param {File[]} files */
export function viewFor(files) {
  const kinds = files.map(kindOf);
  if (kinds.includes("picture") || kinds.includes("zip") || kinds[0] === "json") return "digits";
  return kinds[0] === "table" ? "table" : undefined;
}

/** @param {FileSystemEntry} entry @param {File[]} files */
async function gather(entry, files) {
  if (entry.isFile) {
    const file = await new Promise((done) =>
      /** @type {FileSystemFileEntry} */ (entry).file(done, () => done([])),
    );
    return void files.push(new File([file], entry.fullPath.slice(1), file));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (files.length < MOST_LISTED) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (entries.length === 0) return;
    await Promise.all(entries.map((inner) => gather(inner, files)));
  }
}

/** Folders are opened, and each file in one is named by its path. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...transfer.files];
  /** @type {File[]} */
  const files = [];
  await Promise.all(entries.map((entry) => gather(entry, files)));
  return files;
}
