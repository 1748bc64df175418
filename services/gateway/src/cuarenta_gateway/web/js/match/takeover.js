// When somebody leaves a table of four, a rival plays on in their seat.

import { asPlayer, firstAtSeat, numbered, sittersOf } from "../players.js";

/** @import { GameEvent, MatchEvent, Player, Rival, Takeover } from "../types.js" */

/** The event that the table shows for it.
 * @param {{seat: number, rival: string, reason?: Takeover["reason"]}} change
 * @param {Player[]} players As they sat just before. @param {Rival[]} rivals
 * @param {number} own The reader's seat, or -1. @returns {Takeover} */
function takeover({ seat, rival, reason }, players, rivals, own) {
  const leaver = sittersOf(players, rivals, own)[seat];
  const alone = players.map((_, at) => (at === seat ? asPlayer(rival) : null));
  const who = sittersOf(alone, rivals, own)[seat];
  // Whoever sat first keeps the plain name, whatever their seat.
  const successor = players.some((player) => player.rival === rival) ? numbered(who, seat) : who;
  // The reader's side stays "ours" in a replay of what was played after they left.
  const isReader = seat === own;
  return { type: "takeover", seat, reason, leaver, successor: { ...successor, isReader } };
}

/** Who sits where in a live match. It starts from those who began it, as the events tell of each
 * takeover in its turn. */
export class Lineup {
  #first;
  #rivals;
  #own;

  /** @param {Player[]} players @param {Rival[]} rivals @param {number} own The reader's seat, or -1. */
  constructor(players, rivals, own) {
    this.#first = players.map(firstAtSeat);
    this.#rivals = rivals;
    this.#own = own;
    /** By seat, after the takeovers told so far. */
    this.players = players;
    this.firstSitters = sittersOf(this.#first, rivals, own);
  }

  /** The events as the table shows them.
   * @param {MatchEvent[]} told @param {boolean} fromStart @returns {GameEvent[]} */
  toShow(told, fromStart) {
    if (fromStart) this.players = this.#first;
    return told.map((event) => {
      if (event.type !== "player_left" || !event.rival) return event;
      const { seat, rival, reason } = event;
      const before = this.players;
      this.players = before.with(seat, asPlayer(rival));
      // The players don't say who left before the deal, and the rival is there from the start.
      if (before[seat].rival) return event;
      return takeover({ seat, rival, reason }, before, this.#rivals, this.#own);
    });
  }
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
