import { LitElement } from "lit";

/** An element inside `<misfit-demo>`. All share its shadow root, and so its one style sheet. */
export class Part extends LitElement {
  createRenderRoot() {
    return this;
  }

  /** Work can end after its part was removed, which then has no `app`. */
  shouldUpdate() {
    return this.isConnected;
  }

  get app() {
    return /** @type {import("./element.js").MisfitDemo} */ (
      /** @type {ShadowRoot} */ (this.getRootNode()).host
    );
  }
}

/** A reactive property that is set from code, never from an attribute. */
export const PROPERTY = { attribute: false };

/** Defines an element once, however many times the script is included. @param {string} name @param {CustomElementConstructor} type */
export function define(name, type) {
  if (!customElements.get(name)) customElements.define(name, type);
}

/** Treats two plain objects or arrays as equal if their members are. @param {any} a @param {any} b */
export function shallowChanged(a, b) {
  if (!a || !b) return a !== b;
  const keys = Object.keys(a);
  return keys.length !== Object.keys(b).length || keys.some((key) => !Object.is(a[key], b[key]));
}

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));
