// Keeping up with the lobby, for as long as somebody can see it.

import { every } from "../dom.js";
import { server } from "../session.js";

/** @import { Lobby } from "cuarenta-client" */

const ASK_EVERY_MS = 2000;

/** Null if it could not be loaded. @returns {Promise<Lobby | null>} */
export const readLobby = () => server.lobby().catch(() => null);

/** A hidden tab asks nothing, and catches up as it comes back.
 * @param {AbortSignal} signal @param {(lobby: Lobby | null) => void} show */
export function followLobby(signal, show) {
  let isAsking = false;
  async function ask() {
    if (isAsking || document.hidden) return;
    isAsking = true;
    const lobby = await readLobby();
    isAsking = false;
    if (!signal.aborted) show(lobby);
  }
  every(ASK_EVERY_MS, signal, ask);
  document.addEventListener("visibilitychange", ask, { signal });
}
