import { html } from "lit";

/**
 * Each row's first cell heads it. On a narrow screen a row wraps, and each cell shows its own heading.
 * @param {string} label @param {unknown[]} headings @param {unknown[][]} rows @param {string} [kind]
 */
export const table = (label, headings, rows, kind = "numbers") =>
  html`<div class="scroller" tabindex="0" role="group" aria-label=${label}>
    <table class=${kind}>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([first, ...cells]) =>
            html`<tr>
              <th scope="row">${first}</th>
              ${cells.map((cell, index) => html`<td><small class="own-heading" aria-hidden="true">${cell === "" ? "" : headings[index + 1]}</small>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
