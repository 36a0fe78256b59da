/** Builds dist/site and the single file from one bundle. */

import {
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packageAttributes, scormPackage } from "../www/embed/package.js";
import { asAttributes } from "../www/embed/snippets.js";
import { bundle } from "./bundle.js";
import { writeDerivedData } from "./build-data.js";
import { root } from "./shell.js";

const site = join(root, "dist/site");
const COPIES = {
  "index.html": "index.html",
  "course.html": "www/course.html",
  "icon.svg": "www/icon.svg",
  "misfit.wasm": "pkg/misfit_bg.wasm",
  "table.wasm": "pkg/misfit_table_bg.wasm",
  "lesson.schema.json": "www/lessons/lesson.schema.json",
  data: "www/data",
};

/** The lengths of the image files, for the page's progress bar. */
function dataSizes() {
  const files = readdirSync(join(root, "www/data"), { recursive: true, encoding: "utf8" });
  const images = files.filter((name) => name.includes("train-images"));
  return Object.fromEntries(
    images.map((name) => [
      `data/${name.replaceAll("\\", "/")}`,
      statSync(join(root, "www/data", name)).size,
    ]),
  );
}

/** For `npx misfit`, and any host that looks for such copies. The data is gzipped already. */
function writeCompressedCopies() {
  for (const name of readdirSync(site).filter((one) => /\.(js|wasm)$/.test(one)))
    writeFileSync(join(site, `${name}.gz`), gzipSync(readFileSync(join(site, name)), { level: 9 }));
}

/** @param {string} code */
function singleFile(code) {
  const read = (/** @type {string} */ name) => readFileSync(join(site, name));
  const quickSet = readdirSync(join(site, "data/mnist-quick")).map(
    (name) => `data/mnist-quick/${name}`,
  );
  const assets = [
    "misfit.wasm",
    "table.wasm",
    "data/greenhouse.csv",
    "data/pen-digits.bin",
    ...quickSet,
  ].map((name) => {
    const bytes = read(name.endsWith(".wasm") ? `${name}.gz` : name);
    return `<script type="application/octet-stream" data-asset="${name}">${bytes.toString("base64")}</script>\n`;
  });
  // Either of these would change where the HTML parser thinks the script ends.
  const script = code.replace(/<(?=\/script|!--)/gi, "\\x3c");
  const licences = `<script type="text/plain" id="licences">\n${read("licences.txt")}</script>\n`;
  return read("index.html")
    .toString()
    .replace("icon.svg", `data:image/svg+xml;base64,${read("icon.svg").toString("base64")}`)
    .replace(/ *<(script src=|link rel="preload").*\n/g, "")
    .replace("</body>", () => `${licences}${assets.join("")}<script>${script}</script>\n</body>`);
}

/** Both hold the key, so neither is in the site. @param {string} page */
function writeLab(page) {
  const key = readFileSync(join(root, "labs/detectors.json"), "utf8");
  const lab = JSON.parse(key);
  const element = `<misfit-demo page${asAttributes(packageAttributes(lab))}>`;
  writeFileSync(join(root, "dist/lab-key.json"), key);
  writeFileSync(
    join(root, "dist/lab.zip"),
    scormPackage(lab.title, Buffer.from(page.replace("<misfit-demo page>", () => element))),
  );
}

export async function buildSite() {
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  const { files, whole } = await bundle({
    "import.meta.env.MISFIT_DATA_SIZES": JSON.stringify(JSON.stringify(dataSizes())),
  });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(site, name), content);
  for (const [name, source] of Object.entries(COPIES))
    cpSync(join(root, source), join(site, name), { recursive: true });
  await writeDerivedData(join(site, "data"));
  writeCompressedCopies();
  const page = singleFile(whole);
  for (const folder of [site, join(root, "dist")]) writeFileSync(join(folder, "misfit.html"), page);
  writeLab(page);
}
