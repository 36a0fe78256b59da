/**
 * Tells a parent frame how tall the page is, in the message that Canvas LMS understands.
 * @param {Element} content @param {AbortSignal} signal
 */
export function reportHeight(content, signal) {
  if (parent === window) return;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const height = Math.ceil(contentRect.height);
    // A frame in a closed tab has no height, and Canvas would keep it 1 pixel tall.
    if (height > 0) parent.postMessage({ subject: "lti.frameResize", height }, "*");
  });
  observer.observe(content);
  signal.addEventListener("abort", () => observer.disconnect());
}
