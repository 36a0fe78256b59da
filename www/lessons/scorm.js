/** The course platform that a SCORM 1.2 package runs in. */

const MOST_PARENTS = 7;
const LONGEST_DATA = 4096;

/** @typedef {Record<string, (...args: string[]) => unknown>} Api */

/** @param {Window | null} start @returns {Api | undefined} */
function apiAbove(start) {
  for (let frame = start, up = 0; frame && up <= MOST_PARENTS; frame = frame.parent, up++) {
    try {
      if (/** @type {any} */ (frame).API) return /** @type {any} */ (frame).API;
    } catch {
      // This one is on another origin, but the next may not be.
    }
  }
}

/** As much as fits: first without drawings and with ever shorter text, and at last only how each answer fared. @param {import("./progress.js").Kept} kept */
function fitted(kept) {
  const shortened = (/** @type {number} */ longest) =>
    JSON.stringify(kept, (field, value) => {
      if (field === "work") return value?.length > longest ? undefined : value;
      if (typeof value === "boolean") return Number(value);
      return field === "value" ? value?.slice(0, longest) : value;
    }).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const tries = [Infinity, 1000, 300, 100, 10].map(shortened);
  const rightOnes = Object.entries(kept.answers).filter(([, one]) => one?.isRight && !one.wasWrong);
  const barest = {
    ...kept,
    answers: Object.fromEntries(rightOnes.map(([step]) => [step, { isRight: 1 }])),
  };
  return tries.find((json) => json.length <= LONGEST_DATA) ?? JSON.stringify(barest);
}

export class Platform {
  /** Whether the last report was refused. */
  hasRefused = false;
  #api = apiAbove(window) ?? apiAbove(window.top?.opener);

  constructor() {
    this.isConnected = this.#call("LMSInitialize", "") === "true";
    this.student = this.#get("cmi.core.student_id");
    this.resumed = this.#get("cmi.suspend_data");
    if (this.isConnected)
      addEventListener("pagehide", () => this.#call("LMSFinish", ""), { once: true });
  }

  /** @param {string} name @param {string[]} args */
  #call(name, ...args) {
    try {
      return String(this.#api?.[name](...args) ?? "");
    } catch {
      return "";
    }
  }

  /** @param {string} name */
  #get(name) {
    return this.isConnected ? this.#call("LMSGetValue", name) : "";
  }

  /** @param {import("./progress.js").Kept} kept @param {number} score */
  report(kept, score) {
    const values = {
      "cmi.suspend_data": (this.resumed = fitted(kept)),
      "cmi.core.lesson_location": kept.step,
      "cmi.core.score.min": 0,
      "cmi.core.score.max": 100,
      "cmi.core.score.raw": score,
      "cmi.core.lesson_status": kept.isFinished ? "completed" : "incomplete",
      "cmi.core.exit": "suspend",
    };
    const replies = Object.entries(values).map(([name, value]) =>
      this.#call("LMSSetValue", name, String(value)),
    );
    this.hasRefused = [...replies, this.#call("LMSCommit", "")].some((reply) => reply !== "true");
  }
}
