import { setTimeout as pause } from "node:timers/promises";

/** Repeats `attempt` until it no longer throws, for up to a minute. */
export async function eventually(attempt) {
  for (const deadline = Date.now() + 60_000; ; await pause(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
