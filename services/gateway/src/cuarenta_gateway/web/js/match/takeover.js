// When somebody leaves a table of four, a rival plays on in their seat.

import { asPlayer, firstAtSeat, numbered, sittersOf } from "../players.js";

/** @import { Player, Rival, Takeover } from "../types.js" */

/** The event that the table shows for it.
 * @param {{seat: number, rival: string, reason?: Takeover["reason"]}} change
 * @param {Player[]} players As they sat just before. @param {Rival[]} rivals
 * @param {number} own The reader's seat, or -1. @returns {Takeover} */
export function takeover({ seat, rival, reason }, players, rivals, own) {
  const leaver = sittersOf(players, rivals, own)[seat];
  const alone = players.map((_, at) => (at === seat ? asPlayer(rival) : null));
  const who = sittersOf(alone, rivals, own)[seat];
  // Whoever sat first keeps the plain name, whatever their seat.
  const successor = players.some((player) => player.rival === rival) ? numbered(who, seat) : who;
  // The reader's side stays "ours" in a replay of what was played after they left.
  const isReader = seat === own;
  return { type: "takeover", seat, reason, leaver, successor: { ...successor, isReader } };
}

/** A record's takeovers in order, each with the number of plays made until then.
 * @param {Player[]} players The record's. @param {Rival[]} rivals @param {number} own */
export function takeoversIn(players, rivals, own) {
  const seated = players.map(firstAtSeat);
  return players
    .flatMap(({ rival, took_over_from: leaver }, seat) =>
      rival && leaver ? { seat, rival, play: leaver.play } : [],
    )
    .sort((a, b) => a.play - b.play)
    .map(({ seat, rival, play }) => {
      const change = takeover({ seat, rival }, seated, rivals, own);
      seated[seat] = asPlayer(rival);
      return { play, change };
    });
}
