// What an ended match really earned. Under a daily limit, only the season knows.

import { server } from "../session.js";

/** @import { Result as Counted } from "cuarenta-client" */
/** @typedef {Pick<Counted, "points" | "counted">} Result */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;

/** A stored result never changes. @type {Map<string, Result>} */
const results = new Map();

/** Waits for as long as the season takes to count the match; null if `signal` aborts first.
 * @param {{id: string, season_points: number | null}} match A view or a summary.
 * @param {Promise<number | null | undefined>} limit From `dailyLimit`.
 * @param {AbortSignal} signal @returns {Promise<Result | null>} */
export async function resultOf({ id, season_points }, limit, signal) {
  if ((await limit) === null) return { points: season_points ?? 0, counted: true };
  const result = results.get(id) ?? (await askUntil(() => server.result(id), signal));
  if (result) results.set(id, result);
  return result;
}

/** The first answer that is neither a failure nor empty; null if `signal` aborts first.
 * @template Answer @param {() => Promise<Answer | undefined>} ask @param {AbortSignal} signal */
export async function askUntil(ask, signal) {
  for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause *= 1.5) {
    const answer = await ask().catch(() => null);
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, LONGEST_PAUSE_MS)));
  }
  return null;
}
