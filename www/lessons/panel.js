/** The menu of lessons, and the open lesson's step. */

import { html, nothing } from "lit";
import { fileButton } from "../controls/fields.js";
import { text } from "../text.js";
import { BUILT_IN, OWN } from "./find.js";
import { MAX_LESSON_BYTES, parseLesson } from "./format.js";

/** @import { Store } from "../state/store.js" */

/** @param {Store} store @param {File} file */
async function openFile(store, file) {
  try {
    if (file.size > MAX_LESSON_BYTES) throw new Error(text.lessons.tooLarge);
    const lesson = parseLesson(await file.text());
    store.enterLesson({ lesson: OWN, lessonFile: JSON.stringify(lesson) }, lesson);
  } catch (error) {
    store.complain([text.lessons.refused(file.name, /** @type {Error} */ (error).message)]);
  }
}

/** @param {Store} store @param {() => void} close */
export function renderLessonMenu(store, close) {
  const lessons = [...BUILT_IN].map(([id, lesson]) => ({
    id,
    lesson,
    isOffered: store.canTake(lesson),
  }));
  const item = (/** @type {typeof lessons[0]} */ { id, lesson, isOffered }) => {
    const choose = () => {
      close();
      store.enterLesson({ lesson: id }, lesson);
    };
    return html`<button ?disabled=${!isOffered} @click=${choose}>${lesson.title}</button>`;
  };
  return html`<div class="card row" role="group" aria-label=${text.lessons.title}>
    ${lessons.map(item)}
    ${fileButton(text.lessons.openFile, ([file]) => openFile(store, file).then(close))}
    ${lessons.every(({ isOffered }) => isOffered) ? nothing : html`<small>${text.lessons.someLocked}</small>`}
  </div>`;
}

/** @param {Store} store */
export function renderLessonStep(store) {
  const { taught, step = 1 } = store.settings;
  if (!taught) return nothing;
  const { title, steps, question, answer } = taught.lesson;
  const words = text.lessons;
  const isLast = step === steps.length;
  return html`<section class="card stack lesson">
    <div class="row spread">
      <h2>${title} <small>${words.step(step, steps.length)}</small></h2>
      <div class="row">
        <button aria-disabled=${step === 1} @click=${() => step > 1 && store.goToStep(step - 1)}>
          ${words.back}
        </button>
        <button
          class="primary"
          @click=${() => (isLast ? store.leaveLesson() : store.goToStep(step + 1))}
        >
          ${isLast ? words.finish : words.next}
        </button>
        <button @click=${() => store.leaveLesson()}>${words.leave}</button>
      </div>
    </div>
    <div class="stack prose" aria-live="polite">
      <p>${steps[step - 1].text}</p>
      ${isLast ? html`<p><b>${question}</b></p>` : nothing}
    </div>
    ${
      isLast && answer
        ? html`<details>
            <summary>${words.answer}</summary>
            <p class="prose">${answer}</p>
          </details>`
        : nothing
    }
  </section>`;
}
