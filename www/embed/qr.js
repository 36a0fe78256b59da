/** A link as a QR code, for a room to scan. */

import { html, nothing } from "lit";
import { encode } from "uqr";
import { text } from "../text.js";

/** The most bytes that the largest code holds. */
const CAPACITY = 2953;

/** @param {string} link @param {boolean} isLarge @param {() => void} onToggle */
export function qrCode(link, isLarge, onToggle) {
  if (!/^https?:/i.test(link)) return nothing;
  if (new Blob([link]).size > CAPACITY) return html`<small>${text.share.qrTooLong}</small>`;
  const { size, data } = encode(link, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  // Scanners expect dark on light, whatever the theme.
  return html`<button
    class="qr"
    aria-label=${text.share.enlarge}
    aria-pressed=${isLarge}
    @click=${onToggle}
  >
    <svg
      viewBox=${`0 0 ${size} ${size}`}
      role="img"
      aria-label=${text.share.qr}
      shape-rendering="crispEdges"
    >
      <rect width="100%" height="100%" fill="#fff"></rect>
      <path d=${squares.join("")} fill="#000"></path>
    </svg>
  </button>`;
}
