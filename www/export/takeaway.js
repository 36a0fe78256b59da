/** The row of downloads that ends a view. */

import { html, nothing } from "lit";
import { loadPart } from "../parts.js";
import { text } from "../text.js";
import "./saver.js";

/** @import { Offer } from "./saver.js" */

/** @param {string} view @param {(part: typeof import("../notebook/index.js")) => Blob | Promise<Blob>} write @returns {Offer} */
export const notebookOffer = (view, write) => [
  text.export.notebook,
  async () => ({ blob: await write(await loadPart("notebook")), name: `misfit-${view}.ipynb` }),
];

/** @param {import("../state/store.js").Session} session @param {Offer[]} offers */
export const takeaway = ({ shows, settings }, offers) =>
  shows("export")
    ? html`<section class="row takeaway">
        <h2>${text.export.title}</h2>
        <misfit-saver .offers=${offers} .subject=${settings}></misfit-saver>
      </section>`
    : nothing;
