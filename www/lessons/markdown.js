import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { micromark } from "micromark";

/** An image would have the student's browser contact whichever site it names. */
const NO_IMAGES = { disable: { null: ["labelStartImage"] } };

/** micromark shows raw HTML as text, and drops links that could run code. @param {string} source */
const toHtml = (source) =>
  micromark(source, { extensions: [NO_IMAGES] }).replaceAll(
    "<a href",
    '<a target="_blank" rel="noopener noreferrer" href',
  );

/** @param {string} source */
export const markdown = (source) => html`<div class="markdown">${unsafeHTML(toHtml(source))}</div>`;

/** For a button or a label, which cannot hold paragraphs. @param {string} source */
export const phrase = (source) => unsafeHTML(toHtml(source).replace(/<\/?p>/g, " "));
