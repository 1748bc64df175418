// Every way into a match goes through here, so that a player takes one seat at a time.

import { ApiError, randomText } from "cuarenta-client";
import { t } from "../i18n.js";
import { go, untilLeft } from "../router.js";
import {
  apart,
  hasSession,
  isCalledOff,
  isSignedOut,
  server,
  sessionEnded,
  setSession,
} from "../session.js";
import { save } from "../storage.js";
import { agrees, signInLink } from "../widgets.js";
import { isOver, watch } from "./watch.js";

/** @import { NewMatch, Patience } from "cuarenta-client" */
/** @import { Game, Setup, View } from "../types.js" */

/** The last request for a seat. `seated` says, once it has ended, whether it got one.
 * @type {{retries: AbortController, seated: Promise<boolean>} | null} */
let latest = null;

/** By request, the idempotency key of a start whose answer was lost: the match may exist.
 * @type {Map<string, string>} */
const unanswered = new Map();

/** The view that came with the last seat, until its table has taken it. @type {View | null} */
let justSeated = null;

/** Spares a new table the request for a view that has only just come. @param {string} id */
export function takeFirstView(id) {
  const view = justSeated?.id === id ? justSeated : null;
  justSeated = null;
  return view;
}

/** Ask for a seat and go to its table. A request that can't reach the server gives way to the next
 * one, and ends with its screen. One that gets its seat stands, and the next does nothing: it
 * would start a match that nobody sees, and that ends as abandoned.
 * @param {(patience: Patience) => Promise<View | null>} ask Gives null if the player backs out.
 * @param {{replace?: boolean}} [options] */
export async function takeSeat(ask, options) {
  const [earlier, retries] = [latest, new AbortController()];
  earlier?.retries.abort();
  untilLeft().addEventListener("abort", () => retries.abort());
  async function sitDown() {
    if (await earlier?.seated) return true;
    const view = await ask({ retryUntil: retries.signal });
    if (!view) return false;
    watch(view);
    if (view.rival && view.ruleset === "temporada") save("rival", view.rival);
    justSeated = view;
    await go(`/mesa/${view.id}`, options);
    return true;
  }
  const sitting = sitDown();
  latest = { retries, seated: sitting.catch(() => false) };
  try {
    await sitting;
  } finally {
    if (latest?.retries === retries) latest = null;
  }
}

/** Ask for a seat as the player. A visitor becomes a guest, but one whose session has ended is asked first.
 * @param {() => Promise<View>} ask @param {Patience} patience
 * @returns {Promise<View | null>} */
export async function askAsAnyone(ask, patience) {
  if (hasSession()) {
    try {
      return await ask();
    } catch (error) {
      if (!isSignedOut(error)) throw error;
    }
  }
  if (sessionEnded()) {
    const [title, text] = [t("session.ended"), t("session.ended.choose")];
    if (!(await agrees(title, text, t("session.as_guest"), signInLink()))) return null;
  }
  const { token } = await apart().guest(patience);
  setSession({ token, username: null });
  return ask();
}

/** The season's game with a rival, or with null a wait for a friend. @param {string | null} rival */
export const startMatch = (rival) => startWith(rival ? { rival } : { friend: true });

/** @param {Setup} setup */
export const startTable = (setup) => startWith(setup);

/** Wait for strangers who want the same game. They are dealt with no cut.
 * @param {Game} game */
export const startWithAnyone = (game) => startWith({ anyone: true, ...game, cut: false });

/** Wait for one account. @param {string} invitee @param {string} ruleset
 * @param {AbortSignal} [signal] Calls the request off. */
export const startChallenge = (invitee, ruleset, signal) =>
  takeSeat((patience) => askForMatch({ friend: true, invitee, ruleset }, { ...patience, signal }));

/** @param {NewMatch} wanted */
const startWith = (wanted) => takeSeat((patience) => askForMatch(wanted, patience));

/** @param {NewMatch} wanted @param {Patience} patience @returns {Promise<View | null>} */
async function askForMatch(wanted, patience) {
  const request = JSON.stringify(wanted);
  const key = unanswered.get(request) ?? randomText();
  const isRetry = unanswered.delete(request);
  try {
    const start = () => server.startMatch({ cut: true, ...wanted }, { key, ...patience });
    const view = await askAsAnyone(start, patience);
    // The player may have found that match on the home screen, and played it out since.
    const isSpent = isRetry && view && isOver(await server.view(view.id));
    if (!isSpent) return view;
  } catch (error) {
    const isLost = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    if (isLost || isCalledOff(error)) unanswered.set(request, key);
    throw error;
  }
  return askForMatch(wanted, patience);
}
