// Code that doesn't come with the page: every screen but home and the table.

import { ApiError } from "cuarenta-client";
import { reloadSoon } from "./reload.js";
import { loadScreensFile, Outdated } from "./screens-file.js";
import { hasSession, refused, server } from "./session.js";
import { isSaved } from "./storage.js";

/** @import { Builder } from "./router.js" */

/** Time enough for the first screen's pictures, which go first. */
const FETCH_AHEAD_AFTER_MS = 500;

/** Code that is on its way, whose failure is told as any other request's.
 * @template Code @param {Promise<Code>} coming */
export function fetched(coming) {
  return coming.catch((error) => {
    if (error instanceof Outdated) throw new ApiError({ code: "outdated" });
    server.onTrouble?.();
    throw new ApiError({ code: "offline" });
  });
}

/** @template {string} Name
 * @param {Name} name @param {() => Promise<Record<NoInfer<Name>, Builder>>} load
 * @returns {Builder} */
export function lazy(name, load) {
  return async (visit) => (await fetched(load()))[name](visit);
}

/** Fetch that code while the player reads the first screen. The next screen then opens at once,
 * and an upgrade of the server no longer concerns this page. */
export function fetchAhead() {
  // Whatever needs the code asks again, and reports the failure.
  setTimeout(() => loadScreensFile().catch(() => {}), FETCH_AHEAD_AFTER_MS);
}

/** Reload the page if `error` says that only a newer one can go on. Call it only where nothing
 * typed or played can be lost.
 * @param {unknown} error @param {AbortSignal} signal Calls the reload off. */
export function reloadIfOutdated(error, signal) {
  // Where the browser allows no storage, a guest's seats would go with the page.
  const wouldLoseSession = hasSession() && !isSaved("session");
  if (refused(error, "outdated") && !wouldLoseSession) reloadSoon(signal);
}
