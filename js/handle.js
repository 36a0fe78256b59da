/**
 * Holds memory inside the module until it is freed.
 * @template {{ free(): void }} T
 */
export class Handle {
  /** @type {T | undefined} */
  #inner;

  /** @param {T} inner */
  constructor(inner) {
    this.#inner = inner;
  }

  /** @protected */
  get inner() {
    if (!this.#inner) throw new Error("this model has been freed");
    return this.#inner;
  }

  free() {
    const inner = this.#inner;
    this.#inner = undefined;
    inner?.free();
  }
}
