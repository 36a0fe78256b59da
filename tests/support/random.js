/** A seeded source of choices for property tests (Park and Miller's generator). */
export function seeded(seed) {
  let state = (seed * 7919 + 104729) % 2147483647;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  next();
  return {
    next,
    pick: (list) => list[Math.floor(next() * list.length)],
    some: (list, chance) => list.filter(() => next() < chance),
  };
}
