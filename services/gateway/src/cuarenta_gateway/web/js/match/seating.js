// Every way into a match goes through here, so that a player takes one seat at a time.

import { ApiError, randomText } from "../connection.js";
import { t } from "../i18n.js";
import { go } from "../router.js";
import { api, hasSession, isSignedOut, server, sessionEnded, setSession } from "../session.js";
import { save } from "../storage.js";
import { agrees, signInLink } from "../widgets.js";
import { isOver, watch } from "./watch.js";

/** @import { Game, Setup, View } from "../types.js" */

let sittingDown = false;

/** By request, the idempotency key of a start whose answer was lost: the match may exist.
 * @type {Map<string, string>} */
const unanswered = new Map();

/** Ask for a seat and go to its table. Until that is on screen, further calls do nothing: they
 * would start a match that nobody sees, and that ends as abandoned.
 * @param {() => Promise<View | null>} ask Gives null if the player backs out.
 * @param {{replace?: boolean}} [options] */
export async function takeSeat(ask, options) {
  if (sittingDown) return;
  sittingDown = true;
  try {
    const view = await ask();
    if (!view) return;
    watch(view);
    if (view.rival && view.ruleset === "temporada") save("rival", view.rival);
    await go(`/mesa/${view.id}`, options);
  } finally {
    sittingDown = false;
  }
}

/** POST as the player. A visitor becomes a guest, but one whose session has ended is asked first.
 * @param {string} path @param {unknown} [body] @param {string} [key]
 * @returns {Promise<View | null>} */
export async function postAsAnyone(path, body, key) {
  if (hasSession()) {
    try {
      return await api("POST", path, body, key);
    } catch (error) {
      if (!isSignedOut(error)) throw error;
    }
  }
  if (sessionEnded()) {
    const [title, text] = [t("session.ended"), t("session.ended.choose")];
    if (!(await agrees(title, text, t("session.as_guest"), signInLink()))) return null;
  }
  setSession({ token: (await server.request("POST", "/v1/guests")).token, username: null });
  return api("POST", path, body, key);
}

/** The season's game with a rival, or with null a wait for a friend. @param {string | null} rival */
export const startMatch = (rival) =>
  takeSeat(() => askForMatch(rival ? { rival } : { friend: true }));

/** @param {Setup} setup */
export const startTable = (setup) => takeSeat(() => askForMatch(setup));

/** Wait for strangers who want the same game. They are dealt with no cut.
 * @param {Game} game */
export const startWithAnyone = (game) =>
  takeSeat(() => askForMatch({ anyone: true, ...game, cut: false }));

/** @param {object} wanted @returns {Promise<View | null>} */
async function askForMatch(wanted) {
  const request = JSON.stringify(wanted);
  const key = unanswered.get(request) ?? randomText();
  const isRetry = unanswered.delete(request);
  try {
    const view = await postAsAnyone("/v1/matches", { cut: true, ...wanted }, key);
    // The player may have found that match on the home screen, and played it out since.
    const isSpent = isRetry && view && isOver(await api("GET", `/v1/matches/${view.id}`));
    if (!isSpent) return view;
  } catch (error) {
    if (error instanceof ApiError && (error.status === 0 || error.status >= 500))
      unanswered.set(request, key);
    throw error;
  }
  return askForMatch(wanted);
}
