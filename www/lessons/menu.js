/** The menu of lessons. */

import { html, nothing } from "lit";
import { fileButton } from "../controls/fields.js";
import { MAX_LESSON_BYTES } from "../state/step.js";
import { text } from "../text.js";
import { course as words } from "../text/course.js";
import { BUILT_IN, OWN, PATH } from "./find.js";
import { parseLesson } from "./format.js";
import { keepingKeyAside } from "./key.js";
import { Progress } from "./progress.js";

/** @import { Store } from "../state/store.js" */

/** @param {Blob} file */
export async function readLessonFile(file) {
  if (file.size > MAX_LESSON_BYTES) throw new Error(words.faults.tooLarge);
  return parseLesson(await file.text());
}

/** @param {Store} store @param {File} file */
async function openFile(store, file) {
  try {
    const lesson = keepingKeyAside(await readLessonFile(file));
    store.enterLesson({ lesson: OWN, lessonFile: JSON.stringify(lesson) }, lesson);
  } catch (error) {
    store.complain([text.lessons.refused(file.name, /** @type {Error} */ (error).message)]);
  }
}

/** @param {Store} store @param {() => void} close */
export function renderLessonMenu(store, close) {
  const offered = new Map([...BUILT_IN].filter(([, lesson]) => store.canTake(lesson)));
  const item = (/** @type {string} */ id) => {
    const lesson = /** @type {import("../state/step.js").Lesson} */ (BUILT_IN.get(id));
    const { step, isFinished } = new Progress(lesson).kept;
    const choose = () => {
      close();
      store.enterLesson({ lesson: id }, lesson);
      if (!isFinished) store.goToStep(step);
    };
    return html`<button class="link" ?disabled=${!offered.has(id)} @click=${choose}>
        ${lesson.title}
      </button>
      <small
        >${isFinished ? words.done : step > 1 ? words.step(step, lesson.steps.length) : ""}</small
      >`;
  };
  const mark = () => {
    close();
    store.change({ marking: true });
  };
  return html`<div class="card stack" role="group" aria-label=${text.lessons.title}>
    <ol class="path">
      ${[...PATH.keys()].map((id) => html`<li>${item(id)}</li>`)}
    </ol>
    <div class="row">
      ${item("lab")} ${fileButton(words.openFile, ([file]) => openFile(store, file).then(close))}
      <button @click=${mark}>${words.mark}</button>
    </div>
    ${offered.size === BUILT_IN.size ? nothing : html`<small>${words.someLocked}</small>`}
  </div>`;
}
