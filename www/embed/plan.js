/** What can be handed out for a set-up, and why the rest could not work. */

import { shippedSet } from "../engine/shipped.js";
import { BUILT_IN, OWN } from "../lessons/find.js";
import { assign, current } from "../state/change.js";
import { everyStep, handOver } from "../state/lesson.js";
import { DEFAULTS } from "../state/settings.js";
import { text } from "../text.js";

/** @import { State } from "../state/settings.js" */

/** Mail, chat and course tools cut longer addresses. */
const LONGEST_LINK = 60_000;

/**
 * A teacher's screen as the start of a student's: its points are what Restore returns to, and a lesson
 * from a file or an address goes along as text, since neither can be reached from elsewhere.
 * @param {State} state
 */
export function forStudents(state) {
  const { lesson, taught } = current(state);
  const carried =
    taught && lesson && !BUILT_IN.has(lesson)
      ? { lesson: OWN, lessonFile: JSON.stringify(taught.lesson) }
      : {};
  const missing = lesson && !taught ? { lesson: undefined, step: undefined } : {};
  // Each student starts a lab at its beginning, with a seed of their own.
  const start = taught?.lesson.lab ? handOver(state, taught.lesson) : state;
  return assign(start, "plane", {
    ...carried,
    ...missing,
    restore: start.plane.points,
    before: undefined,
    student: undefined,
    marking: false,
  });
}

/** An address as typed, with the scheme that a host needs and the slash that a folder needs. @param {string} typed */
export function tidyAddress(typed) {
  const bare = typed.split("#")[0].trim();
  const startsWithHost = /^([\w-]+\.)+(?!(x?html?|php|aspx?)\b)[a-z]{2,}(:\d+)?(\/|$)/i.test(bare);
  const address = startsWithHost ? `https://${bare}` : bare;
  const [path = "", query] = address.split(/(?=\?)/);
  const name =
    path
      .replace(/^(https?:)?\/\/[^/]*/i, "")
      .split("/")
      .at(-1) ?? "";
  const isWhole = path === "" || path.endsWith("/") || /\.(x?html?|php|aspx?)$/i.test(name);
  return isWhole ? address : `${path}/${query ?? ""}`;
}

/** @param {State} state @param {string} page The tidy address. @param {string} link */
export function findObstacles(state, page, link) {
  const words = text.share.obstacles;
  const isSingleFile = /\.html?(\?|$)/i.test(page) && !/(^|\/)index\.html?(\?|$)/i.test(page);
  const usesImages =
    !state.digits.lock.includes("view") || ["digits", "study"].includes(current(state).view);
  const lesson = current(state).taught?.lesson;
  const stepsData = (lesson ? everyStep(lesson) : []).map(({ shown }) => ({
    ...DEFAULTS,
    ...shown,
  }));
  const needed = [...(usesImages ? [state.digits] : []), ...stepsData].map(shippedSet);
  const download = needed.every(({ isInSingleFile }) => isInSingleFile)
    ? undefined
    : words.largeSet;
  const isAddress = page !== "" && (/^https?:/i.test(page) || !/^[a-z][a-z\d+.-]*:/i.test(page));
  const anyLink = (!isAddress && words.noAddress) || (isSingleFile && download) || undefined;
  return {
    download,
    link: anyLink ?? (link.length > LONGEST_LINK ? words.tooLong : undefined),
    element: anyLink ?? (isSingleFile ? words.needsSite : undefined),
  };
}
