import {
  asPlayer,
  firstAtSeat,
  numbered,
  sittersOf
} from "./chunk-ZLMMUTXD.js";
import {
  namesOf,
  ofSide,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/takeover.js
function takeover({ seat, rival, reason }, first, rivals, own) {
  const leaver = sittersOf(first, rivals, own)[seat];
  const alone = first.map((_, at) => at === seat ? asPlayer(rival) : null);
  const who = sittersOf(alone, rivals, own)[seat];
  const people = first.filter((player) => !player.rival).length;
  const maySitTwice = people > 2 || first.some((player) => player.rival === rival);
  const successor = maySitTwice ? numbered(who, seat) : who;
  const isReader = seat === own;
  return { type: "takeover", seat, reason, leaver, successor: { ...successor, isReader } };
}
var Lineup = class {
  #first;
  #rivals;
  #own;
  #isDealt = false;
  /** @param {Player[]} players @param {Rival[]} rivals @param {number} own The reader's seat, or -1. */
  constructor(players, rivals, own) {
    this.#first = players.map(firstAtSeat);
    this.#rivals = rivals;
    this.#own = own;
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
};
function takeoversIn(players, rivals, own) {
  const first = players.map(firstAtSeat);
  return players.flatMap(
    ({ rival, took_over_from: leaver }, seat) => rival && leaver ? { play: leaver.play, change: takeover({ seat, rival }, first, rivals, own) } : []
  ).sort((a, b) => a.play - b.play);
}
function lastSitters(players, rivals, own) {
  const sitters = sittersOf(players.map(firstAtSeat), rivals, own);
  for (const { change } of takeoversIn(players, rivals, own))
    sitters[change.seat] = change.successor;
  return sitters;
}
function companyIn(summary, rivals) {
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

export {
  Lineup,
  takeoversIn,
  lastSitters,
  companyIn
};
