/** What to paste into each kind of course page. */

/**
 * @typedef {object} Embed
 * @property {string} page The address of Misfit's page.
 * @property {string} link The settings, as they follow `#`.
 * @property {[string, string][]} attributes The same settings.
 * @property {number} height
 * @property {string} title
 */

/** @param {string} value */
export const attribute = (value) =>
  value.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {[string, string][]} entries */
export const asAttributes = (entries) =>
  entries.map(([name, value]) => ` ${name}="${attribute(value)}"`).join("");

/** Encodes what would end a string, a tag or a line in any of the hosts. @param {Embed} embed */
export const address = ({ page, link }) =>
  `${page.replace(/["'<>`\\\s]/g, (c) => encodeURI(c).replace("'", "%27"))}#${link}`;

/** @param {Embed} embed @param {string} [source] @param {string} [extra] */
const frame = (embed, source = "src", extra = "") =>
  `<iframe ${source}="${address(embed).replaceAll("&", "&amp;")}" title="${attribute(embed.title)}" width="100%" height="${embed.height}" style="border:0"${extra}></iframe>`;

/** @param {Embed} embed */
function element(embed) {
  const script = `${embed.page.split("?")[0].replace(/[^/]*$/, "")}misfit.js`;
  const attributes = asAttributes(embed.attributes);
  // Written in two parts, so that this file can itself sit inside a script element.
  return `<script src="${attribute(script)}" defer><${"/"}script>\n<misfit-demo${attributes}></misfit-demo>`;
}

/** @satisfies {Record<string, (embed: Embed) => string>} */
export const SNIPPETS = {
  html: element,
  frame,
  moodle: frame,
  canvas: frame,
  jupyter: (embed) =>
    `from IPython.display import IFrame\n\nIFrame("${address(embed)}", width="100%", height=${embed.height})`,
  quarto: (embed) => `\`\`\`{=html}\n${frame(embed, "src", ' data-external="1"')}\n\`\`\``,
  sphinx: (embed) => `.. raw:: html\n\n   ${frame(embed)}`,
  mkdocs: frame,
  reveal: (embed) =>
    `<section>\n  ${frame({ ...embed, height: Math.min(embed.height, 640) }, "data-src", " data-preload")}\n</section>`,
};
