// A friend's offer of a rematch, for a player who has gone back to the home screen.

import { fill, h } from "../dom.js";
import { optional } from "../failures.js";
import { t } from "../i18n.js";
import { opponentIn, portrait, sittersOf } from "../players.js";
import { server } from "../session.js";
import { button } from "../widgets.js";
import { followRematch, friendsAmong, offerText, stateOf, takeRematch } from "./rematch.js";

/** @import { State } from "./rematch.js" */
/** @import { Rival, Summary } from "../types.js" */

const MATCHES_SEARCHED = 20;
const MOST_OFFERS = 3;
/** An offer is likely only this soon after a match. One for an older match is looked for once. */
const FRESH_SECONDS = 15 * 60;

/** Look for offers that follow the player's latest matches with friends.
 * @param {HTMLElement} place @param {Rival[]} rivals @param {AbortSignal} signal */
export async function showRematchOffers(place, rivals, signal) {
  const { answer } = await optional(() =>
    server.history({ status: "ended", limit: MATCHES_SEARCHED }),
  );
  const ended = signal.aborted ? [] : (answer?.matches ?? []);
  const latest = ended.filter((summary) => friendsIn(summary, rivals).length > 0);
  fill(
    place,
    latest.slice(0, MOST_OFFERS).map((summary) => card(summary, rivals, signal)),
  );
}

/** The people who could offer a rematch. @param {Summary} summary @param {Rival[]} rivals */
function friendsIn(summary, rivals) {
  const { players, seat, opponent_kind, strangers, tournament } = summary;
  const wasFull = players ? players.every(({ kind }) => kind) : opponent_kind;
  if (!wasFull || strangers || tournament) return [];
  return friendsAmong(players ? sittersOf(players, rivals, seat) : [opponentIn(summary, rivals)]);
}

/** @param {Summary} summary @param {Rival[]} rivals @param {AbortSignal} signal */
function card(summary, rivals, signal) {
  const friends = friendsIn(summary, rivals);
  const element = h("div", "paper seat-offer");
  /** @param {State | null} state */
  function show(state) {
    if (state !== "theirs") return fill(element);
    const accept = button(t("rematch.theirs"), () => takeRematch(summary.id), "primary big");
    const text = h("p", {}, h("strong", {}, offerText(friends)));
    return fill(element, portrait(friends[0]), text, accept);
  }
  if (server.now() - (summary.ended_at ?? 0) < FRESH_SECONDS)
    followRematch(summary.id, signal, show);
  else stateOf(summary.id).then(show);
  return element;
}
