/** What a panel says in words. */

import { text } from "../../text.js";

/** @import { PanelData } from "./paint.js" */

/** About the hovered point if there is one, and otherwise about them all. @param {PanelData} panel */
export function describePanel({ points, fit, hovered, working }) {
  const words = text.plane;
  if (!fit) return points.length ? "" : words.empty;
  if (hovered === undefined || hovered >= points.length) {
    const planted = fit.flags.filter((_, index) => points[index].planted);
    const summary = words.flagged(
      fit.flags.filter(Boolean).length,
      fit.flags.length,
      planted.filter(Boolean).length,
      planted.length,
    );
    return [summary, ...fit.notes.map(text.engine.note)].join(" ");
  }
  const row = points[hovered].unseen
    ? -1
    : points.slice(0, hovered).filter((point) => !point.unseen).length;
  const roles =
    working?.roles
      .filter(({ rows }) => rows.includes(row))
      .map(({ name }) => words.roles[name] ?? name) ?? [];
  const figures =
    working?.figures.flatMap(([name, value]) => words.figures[name]?.(value) ?? []) ?? [];
  return [
    words.rank(fit.ranks[hovered], fit.ranks.length, fit.flags[hovered]),
    ...roles,
    ...figures,
  ].join(" ");
}
