/** See `selfContained` in scripts/bundle.js. */
declare module "*/worker.js?function" {
  export default function start(): typeof import("./worker.js");
}
