/** A copy of the single file with a teacher's choices built in. */

import { asset, siteUrl } from "../engine/assets.js";

/** The single file is its own source, since the page never changes what lies outside the shadow root. */
async function original() {
  return siteUrl
    ? new TextDecoder().decode(await asset("misfit.html"))
    : document.documentElement.outerHTML;
}

/** @param {[string, string][]} attributes */
export async function singleFileWith(attributes) {
  const page = new DOMParser().parseFromString(await original(), "text/html");
  const demo = page.createElement("misfit-demo");
  for (const [name, value] of [["page", ""], ...attributes]) demo.setAttribute(name, value);
  page.querySelector("misfit-demo")?.replaceWith(demo);
  page.body.removeAttribute("style");
  return new Blob([`<!doctype html>\n${page.documentElement.outerHTML}`], { type: "text/html" });
}
