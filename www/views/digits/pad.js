/** The drawing pad. It keeps strokes as points and never reads the canvas back. */

import { html } from "lit";
import { MAX_DRAWING_POINTS, STEPS } from "../../state/codecs.js";
import { PROPERTY, Part, define } from "../../part.js";
import { locate } from "../../plots/plot.js";
import { text } from "../../text.js";
import { DIRECTIONS } from "../keys.js";
import { paintPad } from "./pad-paint.js";

/**
 * @import { Drawing } from "../../state/codecs.js"
 * @import { Blame, Subject } from "./pad-paint.js"
 * @typedef {(strokes: Drawing, finished: boolean, time: number) => void} OnDraw
 */

const KEY_STEP = STEPS / 16;
const KEY_START = [STEPS / 2, STEPS / 4];
/** About one screen pixel. */
const LEAST_MOVE = STEPS / 400;
/**
 * Raw moves come at once, where `pointermove` waits for the next repaint, so a verdict can make that
 * repaint. Inside an iframe, though, Chromium gives them in the top page's coordinates.
 */
const MOVE =
  "onpointerrawupdate" in window && parent === window ? "pointerrawupdate" : "pointermove";
const clamp = (/** @type {number} */ value) => Math.round(Math.max(0, Math.min(STEPS, value)));

class Pad extends Part {
  static properties = { subject: PROPERTY, blame: PROPERTY, locked: PROPERTY, cursor: PROPERTY };

  /** @type {Drawing} What a new stroke adds to. An example is replaced, not added to. */
  base = [];
  /** @type {OnDraw} */
  onDraw = () => {};
  /** @type {Drawing | undefined} The drawing so far, while the pen is down. */
  #strokes;
  /** @type {number | undefined} */
  #pointer;

  constructor() {
    super();
    /** @type {Subject} */
    this.subject = {};
    /** @type {Blame | undefined} */
    this.blame = undefined;
    this.locked = false;
    /** @type {{ at: number[], isDown: boolean } | undefined} The pen, while the keyboard holds it. */
    this.cursor = undefined;
  }

  /** @param {number[][]} positions @param {number} time */
  #extend(positions, time) {
    const strokes = this.#strokes ?? [...this.base, []];
    const points = [...strokes[strokes.length - 1]];
    let room = MAX_DRAWING_POINTS - strokes.flat().length;
    for (const position of positions) {
      const [x, y] = position.map(clamp);
      const last = points.at(-1);
      if ((!last || Math.hypot(x - last[0], y - last[1]) >= LEAST_MOVE) && room-- > 0)
        points.push([x, y]);
    }
    if (points.length === strokes[strokes.length - 1].length) return;
    this.#strokes = [...strokes.slice(0, -1), points];
    this.onDraw(this.#strokes, false, time);
  }

  /** @param {Event} event */
  #lift(event) {
    if (this.#strokes) this.onDraw(this.#strokes, true, event.timeStamp);
    this.#strokes = this.#pointer = undefined;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.locked || event.button !== 0 || this.#pointer !== undefined) return;
    this.#lift(event);
    this.#pointer = event.pointerId;
    this.cursor = undefined;
    this.#move(event);
    if (event.isTrusted)
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const unwanted = event.isTrusted && event.type !== "pointerdown" && event.type !== MOVE;
    if (event.pointerId !== this.#pointer || unwanted) return;
    const merged = event.getCoalescedEvents?.() ?? [];
    const positions = (merged.length ? merged : [event]).map(
      (pointer) => locate(event, pointer)?.at,
    );
    this.#extend(
      positions.filter((position) => position !== undefined),
      event.timeStamp,
    );
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerId === this.#pointer) this.#lift(event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const direction = DIRECTIONS[event.key];
    if (this.locked || !(direction || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    // A slide deck would otherwise change slides.
    event.stopPropagation();
    const from = this.cursor?.at ?? KEY_START;
    const at = from.map((value, axis) => clamp(value + KEY_STEP * (direction?.[axis] ?? 0)));
    if (!direction && this.#strokes) this.#lift(event);
    else if (!direction || this.#strokes) this.#extend([at], event.timeStamp);
    this.cursor = { at, isDown: Boolean(this.#strokes) };
  }

  /** @param {Event} event */
  #blur(event) {
    this.cursor = undefined;
    if (this.#pointer === undefined) this.#lift(event);
  }

  render() {
    const { strokes, image } = this.subject;
    const data = { strokes, image, blame: this.blame, cursor: this.cursor };
    return html`
      <misfit-plot
        class="pad"
        role="application"
        tabindex="0"
        aria-label=${text.pad.name}
        aria-describedby="pad-keys"
        .painter=${paintPad}
        .data=${data}
        @pointerdown=${this.#down}
        @pointerrawupdate=${this.#move}
        @pointermove=${this.#move}
        @pointerup=${this.#up}
        @pointercancel=${this.#up}
        @keydown=${this.#key}
        @blur=${this.#blur}
      ></misfit-plot>
      <small id="pad-keys" class="on-focus">${text.pad.keys}</small>
    `;
  }
}

define("misfit-pad", Pad);
