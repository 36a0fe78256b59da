/** Keeps the address bar and its history in step with the state, for the element that owns the page. */

/** Safari throws after 100 history calls in 30 seconds. These allow 96. */
const BURST = 25;
const REFILL_MS = 420;
/** Marks the history entries that this page made, as against a link that was opened in it. */
const OURS = "misfit";

export class Address {
  /** @type {{ link: () => string, isNew: boolean }[]} */
  #waiting = [];
  #timer = 0;
  #allowance = BURST;
  #countedAt = performance.now();
  #known = location.hash;

  /** @param {(link: string, isReturn: boolean) => void} onNavigate @param {AbortSignal} signal */
  constructor(onNavigate, signal) {
    const navigate = () => {
      this.#waiting = [];
      this.#known = location.hash;
      onNavigate(this.link, history.state === OURS);
    };
    addEventListener("hashchange", navigate, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get link() {
    return location.hash.slice(1);
  }

  /** @param {() => string} link @param {import("./store.js").Update} update */
  write(link, { navigated, midGesture }) {
    // The entry that is being left is then known as ours on the way back.
    if (navigated && history.state !== OURS && this.#waiting.length === 0) {
      const left = this.link;
      this.#waiting.push({ link: () => left, isNew: false });
    }
    const replaced = navigated ? undefined : this.#waiting.pop();
    this.#waiting.push({ link, isNew: navigated || Boolean(replaced?.isNew) });
    if (midGesture) this.#flushLater();
    else this.#flush();
  }

  #flushLater() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#flush(), REFILL_MS);
  }

  #flush() {
    // The visitor has navigated, and the event that says so is on its way.
    if (location.hash !== this.#known) return;
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#countedAt) / REFILL_MS);
    this.#countedAt = now;
    while (this.#allowance >= 1 && this.#waiting.length) {
      const [{ link, isNew }] = this.#waiting.splice(0, 1);
      const hash = `#${link()}`;
      if (hash === location.hash && history.state === OURS) continue;
      this.#allowance--;
      try {
        history[isNew ? "pushState" : "replaceState"](OURS, "", hash);
      } catch {
        // Some sandboxed frames forbid this. The Share dialog still gives the link.
      }
    }
    this.#known = location.hash;
    if (this.#waiting.length) this.#flushLater();
  }
}
