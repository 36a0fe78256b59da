/** When the focused control is removed or disabled, moves the focus to the one before it. */

const FOCUSABLE = "button, input, select, textarea, summary, [tabindex='0']";

/** @param {HTMLElement} element */
const isUsable = (element) =>
  element.isConnected && !element.matches(":disabled") && element.getClientRects().length > 0;

/** @param {ShadowRoot} root */
export function keepFocus(root) {
  /** @type {HTMLElement[]} The focused control, then those before it, nearest first, then those after. */
  let candidates = [];
  root.addEventListener("focusin", () => {
    const all = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(FOCUSABLE)]);
    const place = all.findIndex((element) => element === root.activeElement);
    candidates = place < 0 ? [] : [...all.slice(0, place + 1).reverse(), ...all.slice(place + 1)];
  });
  root.addEventListener("focusout", () =>
    setTimeout(() => {
      // The visitor left of their own accord.
      if (!root.activeElement && candidates.length && isUsable(candidates[0])) candidates = [];
    }),
  );
  new MutationObserver(() => {
    const [focused] = candidates;
    if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
    const isLost = root.activeElement === focused || document.activeElement === document.body;
    const next = isLost ? candidates.find(isUsable) : undefined;
    candidates = [];
    next?.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
