// When somebody leaves a table of four, a rival plays on in their seat.

import { asPlayer, firstAtSeat, sittersOf } from "../players.js";

/** @import { Player, Rival, Takeover } from "../types.js" */

/** The event that the table shows for it.
 * @param {{seat: number, rival: string, reason?: Takeover["reason"]}} change
 * @param {Player[]} players @param {Rival[]} rivals @param {number} own The reader's seat, or -1.
 * @returns {Takeover} */
export function takeover({ seat, rival, reason }, players, rivals, own) {
  const leaver = sittersOf(players.map(firstAtSeat), rivals, own)[seat];
  const successor = sittersOf(players.with(seat, asPlayer(rival)), rivals, own)[seat];
  // The reader's side stays "ours" in a replay of what was played after they left.
  const isReader = seat === own;
  return { type: "takeover", seat, reason, leaver, successor: { ...successor, isReader } };
}
