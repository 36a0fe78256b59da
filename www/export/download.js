/** Hands a file to the visitor. */

/** A page in a sandbox may be forbidden to download, and cannot find out whether it is. */
const mayBeBlocked = origin === "null" && location.protocol !== "file:";

/**
 * @param {Blob} blob @param {string} name
 * @param {EventTarget | null} button In a sandbox, a copy is offered beside it.
 */
export function download(blob, name, button) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (mayBeBlocked)
    button?.dispatchEvent(new CustomEvent("offer-copy", { detail: { blob, name }, bubbles: true }));
}
