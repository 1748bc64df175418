// Keeping up with the lobby, for as long as somebody can see it.

import { every } from "../dom.js";
import { nameOfGame } from "../games.js";
import { server } from "../session.js";

/** @import { Lobby } from "cuarenta-client" */

const ASK_EVERY_MS = 2000;
/** A gateway's answer may be a second old. */
const STILL_COUNTED_MS = 1500;

let left = { game: "", at: Number.NEGATIVE_INFINITY };

/** The player has stopped waiting, and must not be offered their own seat as somebody else's.
 * @param {import("../types.js").Game} game */
export function noteLeft(game) {
  left = { game: nameOfGame(game), at: performance.now() };
}

/** Null if it could not be loaded. @returns {Promise<Lobby | null>} */
export async function readLobby() {
  const own = performance.now() - left.at < STILL_COUNTED_MS && left.game;
  const lobby = await server.lobby().catch(() => null);
  const waiting = (lobby?.waiting ?? [])
    .map((each) => (nameOfGame(each) === own ? { ...each, players: each.players - 1 } : each))
    .filter(({ players }) => players > 0);
  return lobby && { ...lobby, waiting };
}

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
