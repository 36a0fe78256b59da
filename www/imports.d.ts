// The two kinds of import that scripts/bundle.js adds.

declare module "*/worker.js?function" {
  export default function start(): typeof import("./engine/worker.js");
}

declare module "*.json?student" {
  const lab: import("./state/step.js").Lesson;
  export default lab;
}
