// A search outlasts its seat: that is lost to a reload, to a table that somebody never came to,
// and to the merging of two tables.

import { hasSession, server } from "../session.js";
import { load, save } from "../storage.js";

/** After this long away from the search, the player is asked before it is taken up again. */
const MOST_ABSENT_MS = 60_000;

/** The tables that this browser has lately been searching at, each with when it last was.
 * @returns {Record<string, number>} */
function searches() {
  /** @type {Record<string, number>} */
  const stored = load("searches", {});
  return Object.fromEntries(
    Object.entries(stored).filter(([, at]) => Date.now() - at < MOST_ABSENT_MS),
  );
}

/** @param {string} id */
export const noteSearching = (id) => save("searches", { ...searches(), [id]: Date.now() });

/** The player has stopped, so no tab takes that search up again. @param {string} id */
export const noteStopped = (id) => save("searches", { ...searches(), [id]: 0 });

/** @param {string} id */
export const wasSearching = (id) => hasSession() && id in searches();

/** A match among strangers that has begun for the player, which ends their other searches. */
export async function dealtElsewhere() {
  const { matches } = await server.history({ status: "live" });
  return matches.find(({ strangers, status }) => strangers && status !== "waiting");
}
