/**
 * Joins the bundle's chunks in the page. The build copies this function's text, so it uses nothing
 * outside itself.
 * @typedef {Record<string, (exports: object, require: (name: string) => unknown) => void>} Makers
 * @param {Makers} makers
 */
export function link(makers) {
  const own = /** @type {HTMLScriptElement} */ (
    document.currentScript ?? document.querySelector('script[src*="misfit.js"]')
  );
  /** @type {Record<string, object>} */
  const made = {};
  /** @param {string} name @returns {unknown} */
  function require(name) {
    if (!made[name] && makers[name]) makers[name]((made[name] = {}), require);
    if (made[name]) return made[name];
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), {
        src: new URL(name, own.src).href,
        nonce: own.nonce,
        deliver: (/** @type {Makers} */ more) => Object.assign(makers, more),
      });
      script.onload = script.onerror = () => {
        script.remove();
        if (name in makers) resolve(require(name));
        else reject(Object.assign(new Error(name), { code: "partMissing" }));
      };
      document.head.append(script);
    });
  }
  return require;
}
