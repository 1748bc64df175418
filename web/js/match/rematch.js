// A rematch that keeps the seats, as the ending and the replay offer it.

import { setAlert } from "../alerts.js";
import { every, h } from "../dom.js";
import { t } from "../i18n.js";
import { ASK_IDLE_EVERY_MS, isIdle } from "../idle.js";
import { isSignedOut, refused, server } from "../session.js";
import { button } from "../widgets.js";
import { takeSeat } from "./seating.js";

/** @import { Sitter } from "../players.js" */
/** `none`: one can be offered. `left_out`: a rival has the player's seat in it. `closed`: there
 * can't be one any more.
 * @typedef {"none" | "yours" | "theirs" | "live" | "left_out" | "closed"} State */

const ASK_EVERY_MS = 2500;

/** Offer the rematch, accept it, or go back to it. @param {string} id The ended match's. */
export const takeRematch = (id) => takeSeat((patience) => server.rematch(id, patience));

/** @param {string} id @returns {Promise<State | null>} Null if the server didn't say. */
export async function stateOf(id) {
  try {
    const { offer, status, begun, left_out } = await server.readRematch(id);
    if (left_out) return status ? "left_out" : "closed";
    if (status === "cutting" || status === "playing") return "live";
    return offer ?? (begun ? "closed" : "none");
  } catch (error) {
    return isSignedOut(error) || refused(error, "not_found", "no_rematch") ? "closed" : null;
  }
}

/** @param {string} id @param {AbortSignal} signal @param {(state: State) => void} onChange */
export function followRematch(id, signal, onChange) {
  /** @type {State} */
  let known = "none";
  let asking = false;
  let askedAt = Number.NEGATIVE_INFINITY;
  async function ask() {
    if (asking || known === "closed" || document.hidden) return;
    if (isIdle() && performance.now() - askedAt < ASK_IDLE_EVERY_MS) return;
    [asking, askedAt] = [true, performance.now()];
    const state = await stateOf(id);
    asking = false;
    if (!state || state === known || signal.aborted) return;
    known = state;
    onChange(state);
  }
  every(ASK_EVERY_MS, signal, ask);
  ask();
}

/** The other people at the table. @param {Sitter[]} sitters */
export const friendsAmong = (sitters) =>
  sitters.filter(({ isReader, isRival }) => !isReader && !isRival);

/** @param {Sitter[]} friends */
export const offerText = (friends) =>
  friends.length === 1 ? t("rematch.offered", friends[0]) : t("rematch.offered.table");

/** The ending's button, under a line for a friend's offer.
 * @param {string} id @param {Sitter[]} sitters @param {AbortSignal} signal */
export function rematchButton(id, sitters, signal) {
  const friends = friendsAmong(sitters);
  if (friends.some(({ deleted }) => deleted)) return [];
  const news = h("p", { class: "offered", role: "status" });
  const take = button(t("rematch.none"), () => takeRematch(id), "primary big");
  if (!friends.length) return [take];
  followRematch(id, signal, (state) => {
    news.textContent = state === "theirs" ? offerText(friends) : "";
    if (state === "left_out") news.textContent = t("rematch.left_out");
    take.hidden = state === "closed" || state === "left_out";
    if (state !== "closed" && state !== "left_out") take.textContent = t(`rematch.${state}`);
  });
  return [news, take];
}

/** Raise an alert while a friend's offer is open, on a screen with no such button.
 * @param {string} id @param {Sitter[]} sitters @param {AbortSignal} signal */
export function alertToRematch(id, sitters, signal) {
  const friends = friendsAmong(sitters);
  if (!friends.length || friends.some(({ deleted }) => deleted)) return;
  const text = offerText(friends);
  const control = button(t("rematch.theirs"), () => takeRematch(id));
  followRematch(id, signal, (state) =>
    setAlert("rematch", state === "theirs" ? { text, flag: text, control } : null),
  );
  signal.addEventListener("abort", () => setAlert("rematch", null));
}
