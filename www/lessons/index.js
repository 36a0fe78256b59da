/** The part that holds the lessons. */

import "./panel.js";

export { findLesson } from "./find.js";
export { renderLessonMenu } from "./menu.js";
