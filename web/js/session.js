// Who is playing in this browser, and the one connection that they use.

import { ApiError, Connection } from "cuarenta-client";
import { PREFIX } from "./address.js";
import { load, save } from "./storage.js";

/** @typedef {{token: string, username: string | null}} Session */
/**
 * @typedef {object} Change
 * @property {"chosen" | "ended" | "renamed" | "other_tab"} cause A guest who signs up is `renamed`.
 * @property {string | null} before The username until now.
 */

/** @returns {Session | null} */
const stored = () => load("session", null);
let session = stored();
let endedElsewhere = load("ended", false);
/** @type {((change: Change) => unknown)[]} */
const listeners = [];

/** Forgets a token that the server no longer takes. */
class PlayersConnection extends Connection {
  /** @type {Connection["request"]} */
  async request(...call) {
    const token = this.token;
    try {
      return await super.request(...call);
    } catch (error) {
      // Another tab may have just stored a new session, which must not be wiped with the old.
      if (isSignedOut(error)) rereadSession();
      if (isSignedOut(error) && token && token === this.token) setSession(null, "ended");
      throw error;
    }
  }
}

/** It has a typed method for each route, such as `server.standings("current", { limit: 10 })`. */
export const server = new PlayersConnection(location.origin + PREFIX, session?.token);

/** A connection whose token, and whose refusals, are not the session's.
 * @param {string | null} [token] */
export const apart = (token) =>
  Object.assign(new Connection(server.origin, token), { onTrouble: server.onTrouble });

export const hasSession = () => session !== null;

/** Null for a guest or a visitor. */
export const username = () => session?.username ?? null;

/** Whether an account's session ended away from this page, and the player has yet to choose
 * between signing in and going on as a guest. */
export const sessionEnded = () => endedElsewhere;

/** @param {(change: Change) => unknown} listener */
export function onSessionChange(listener) {
  listeners.push(listener);
}

/** @param {Session | null} next @param {Change["cause"]} [cause] */
export function setSession(next, cause = "chosen") {
  const before = username();
  session = next;
  server.token = next?.token ?? null;
  endedElsewhere = next === null && before !== null && cause !== "chosen";
  if (cause !== "other_tab") {
    save("ended", endedElsewhere);
    save("session", next);
  }
  for (const listener of listeners) listener({ cause, before });
}

/** Take up a session that another tab began or ended. */
export function rereadSession() {
  const next = stored();
  if (JSON.stringify(next) !== JSON.stringify(session)) setSession(next, "other_tab");
}

/** Ask whether the name on show still holds: a session can end, and an account be renamed. */
export async function checkSession() {
  const checked = session;
  if (!checked?.username) return;
  // `server` deals with a session that has ended, and any other failure says nothing about it.
  const me = await server.profile().catch(() => null);
  if (me && session === checked && me.username !== checked.username)
    setSession({ ...checked, username: me.username }, "renamed");
}

/** @param {unknown} error @param {...string} codes */
export function refused(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Whether the player called the request off, which is no failure. @param {unknown} error */
export const isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export const isSignedOut = (error) => refused(error, "unauthorized", "banned");
