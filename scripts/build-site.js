/** Builds dist/site and the single file from one bundle. */

import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { root } from "./shell.js";

const site = join(root, "dist/site");
const COPIES = {
  "index.html": "index.html",
  "course.html": "www/course.html",
  "icon.svg": "www/icon.svg",
  "misfit.wasm": "pkg/misfit_bg.wasm",
  "table.wasm": "pkg/misfit_table_bg.wasm",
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

/** A page with no charset reads its scripts as Windows-1252, so the bundle is plain ASCII. @param {string} file */
function escapeNonAscii(file) {
  const escaped = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

/** A classic script, since module scripts need CORS on another origin and fail from a file. */
async function bundle() {
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define: { "import.meta.env.MISFIT_DATA_SIZES": JSON.stringify(JSON.stringify(dataSizes())) },
    worker: { format: "iife" },
    build: {
      outDir: site,
      target: ["chrome105", "firefox113", "safari16.4"],
      lib: { entry: "www/main.js", formats: ["iife"], name: "misfit", fileName: () => "misfit.js" },
      license: { fileName: "licences.txt" },
    },
  });
}

function singleFile() {
  const read = (/** @type {string} */ name) => readFileSync(join(site, name));
  const quickSet = readdirSync(join(site, "data/mnist-quick")).map(
    (name) => `data/mnist-quick/${name}`,
  );
  const assets = [
    "misfit.wasm",
    "table.wasm",
    "data/greenhouse.csv",
    "data/handwriting.bin",
    ...quickSet,
  ].map((name) => {
    const bytes = name.endsWith(".wasm") ? gzipSync(read(name), { level: 9 }) : read(name);
    return `<script type="application/octet-stream" data-asset="${name}">${bytes.toString("base64")}</script>\n`;
  });
  // Either of these would change where the HTML parser thinks the script ends.
  const script = read("misfit.js")
    .toString()
    .replace(/<(?=\/script|!--)/gi, "\\x3c");
  const licences = `<script type="text/plain" id="licences">\n${read("licences.txt")}</script>\n`;
  return read("index.html")
    .toString()
    .replace("icon.svg", `data:image/svg+xml;base64,${read("icon.svg").toString("base64")}`)
    .replace(/ *<script src=.*\n/, "")
    .replace("</body>", () => `${licences}${assets.join("")}<script>${script}</script>\n</body>`);
}

export async function buildSite() {
  rmSync(site, { recursive: true, force: true });
  await bundle();
  escapeNonAscii(join(site, "misfit.js"));
  for (const [name, source] of Object.entries(COPIES))
    cpSync(join(root, source), join(site, name), { recursive: true });
  const page = singleFile();
  for (const folder of [site, join(root, "dist")]) writeFileSync(join(folder, "misfit.html"), page);
}
