// When somebody leaves a table of four, a rival plays on in their seat.

import { t } from "../i18n.js";
import { asPlayer, firstAtSeat, numbered, sittersOf } from "../players.js";
import { namesOf, ofSide, sideOf } from "../table/sides.js";

/** @import { GameEvent, MatchEvent, Player, Rival, Summary, Takeover } from "../types.js" */

/** The event that the table shows for it. The names follow from those who began the match alone,
 * so every screen gives the same ones, in whatever order people left.
 * @param {{seat: number, rival: string, reason?: Takeover["reason"]}} change
 * @param {Player[]} first By seat, those who began it. @param {Rival[]} rivals
 * @param {number} own The reader's seat, or -1. @returns {Takeover} */
function takeover({ seat, rival, reason }, first, rivals, own) {
  const leaver = sittersOf(first, rivals, own)[seat];
  const alone = first.map((_, at) => (at === seat ? asPlayer(rival) : null));
  const who = sittersOf(alone, rivals, own)[seat];
  // The last person is never replaced, so it takes three for this rival to be called on twice.
  const people = first.filter((player) => !player.rival).length;
  const maySitTwice = people > 2 || first.some((player) => player.rival === rival);
  const successor = maySitTwice ? numbered(who, seat) : who;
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
  #isDealt = false;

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
      return takeover({ seat, rival, reason }, this.#first, this.#rivals, this.#own);
    });
  }

  /** Whether the names must be read again: a guest has signed up, or a rival has taken a seat before
   * the deal, and so is one of those who begin the match.
   * @param {MatchEvent[]} told @param {{seq: number, dealer: number | null}} read The view that
   * was read just before the players were. */
  isOutdatedBy(told, read) {
    return told.some((event) => {
      if (event.seq <= read.seq) return false;
      if (event.type === "player_signed_up") return this.#first[event.seat].kind === "guest";
      this.#isDealt ||= event.type === "dealer_drawn";
      const isEarly = read.dealer === null && !this.#isDealt;
      return event.type === "player_left" && isEarly && !this.#first[event.seat].rival;
    });
  }
}

/** A record's takeovers in order, each with the number of plays made until then.
 * @param {Player[]} players The record's. @param {Rival[]} rivals @param {number} own */
export function takeoversIn(players, rivals, own) {
  const first = players.map(firstAtSeat);
  return players
    .flatMap(({ rival, took_over_from: leaver }, seat) =>
      rival && leaver
        ? { play: leaver.play, change: takeover({ seat, rival }, first, rivals, own) }
        : [],
    )
    .sort((a, b) => a.play - b.play);
}

/** Who sat in each seat at the end, by the names that the table gave them.
 * @param {Player[]} players @param {Rival[]} rivals @param {number} own */
export function lastSitters(players, rivals, own) {
  const sitters = sittersOf(players.map(firstAtSeat), rivals, own);
  for (const { change } of takeoversIn(players, rivals, own))
    sitters[change.seat] = change.successor;
  return sitters;
}

/** "Con Rosa, contra Luis (luego Segundo) y Ana".
 * @param {Summary} summary Of a table of four. @param {Rival[]} rivals */
export function companyIn(summary, rivals) {
  const { seat, players } = summary;
  const sitters = sittersOf((players ?? []).map(firstAtSeat), rivals, seat);
  for (const { change } of takeoversIn(players ?? [], rivals, seat)) {
    const name = t("pairs.replaced", { first: change.leaver.name, next: change.successor.name });
    sitters[change.seat] = { ...change.leaver, name };
  }
  const partner = sitters[(seat + 2) % sitters.length];
  const others = namesOf(ofSide(sitters, 1 - sideOf(seat)));
  return { ...partner, name: t("pairs.company", { partner: partner.name, others }) };
}
