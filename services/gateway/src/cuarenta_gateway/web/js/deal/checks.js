// A record held against its seed, and against all that this browser saw of the match.

import { DECK } from "../table/cards.js";
import { sha256 } from "./sha256.js";
import { playText, scoringIn } from "./witness.js";

/** @import { MatchRecord, Step } from "../types.js" */
/** @import { Course, Sighting, Testimony } from "./witness.js" */

const HAND = 5;

/** Each check is true, false, or null where this browser has too little to compare with.
 * @param {MatchRecord} record @param {Step[] | null} steps Its replay; null if the rules refuse it.
 * @param {Testimony} [testimony] */
export function checkDeal(record, steps, testimony) {
  const { seed = "", cut = "", commitment, dealer, decks, start = [], seats = 2 } = record;
  /** @param {string} subject */
  const hash = (subject) => sha256(`${seed}:${cut}:${subject}`);
  const firstDealer = Number.parseInt(hash("dealer").slice(0, 2), 16) % seats;
  const shuffled = decks.map((_, number) =>
    DECK.map((card) => hash(`${number}:${card}`) + card)
      .sort()
      .map((entry) => entry.slice(-2)),
  );
  /** @param {Sighting} sighting */
  const wasDealt = ({ deck, deal, dealer, seat, cards }) => {
    const fromLeader = (seat - dealer - 1 + seats) % seats;
    const top = (seats * deal + fromLeader) * HAND;
    const hand = shuffled[deck]?.slice(top, top + HAND) ?? [];
    return dealer === (firstDealer + deck) % seats && cards.every((card) => hand.includes(card));
  };
  const sightings = Object.values(testimony?.seen ?? {});
  const course = testimony?.course;
  const ends = !!steps && steps[steps.length - 1].status !== "playing";
  return {
    seed: sha256(seed) === commitment,
    decks: dealer === firstDealer && shuffled.join() === decks.join(),
    rules: ends && start.every((score) => score === 0),
    commitment: testimony ? sha256(seed) === testimony.commitment : null,
    cut: testimony ? checkCut(cut, testimony) : null,
    cards: sightings.length ? sightings.every(wasDealt) : null,
    plays: course ? compare(record.plays.map(playText), course.plays, course) : null,
    result: course ? checkResult(record, steps, course) : null,
  };
}

/** @param {string} cut @param {Testimony} testimony */
function checkCut(cut, { cut: own, cutAccepted, friend, seen, course }) {
  /** Against a rival the cut is the player's text alone: any addition could steer the shuffle.
   * @param {string} text */
  const holds = (text) => (friend ? `|${cut}|`.includes(`|${text}|`) : cut === text);
  const shown = Object.values(course?.cuts ?? {});
  // By the first deal every person has cut, and a rival adds nothing.
  const isWhole = course && Object.keys(seen).length > 0;
  if (!shown.every(holds) || (isWhole && cut !== shown.join("|")) || course?.rivalCut) return false;
  if (own && holds(own)) return true;
  // A cut that the server never took may have been lost, and then made on another device.
  return cutAccepted ? false : null;
}

/** @param {MatchRecord} record @param {Step[] | null} steps @param {Course} course */
function checkResult({ ruleset, abandoned, players, seats = 2 }, steps, course) {
  const rivals = course.rivals ?? (course.rival ? { 1: course.rival } : {});
  // A browser that left early has not heard of the rivals that took over later.
  const sameRivals = Array.from({ length: seats }, (_, seat) => players?.[seat]).every(
    (player, seat) =>
      (player?.rival ?? undefined) === rivals[seat] ||
      (course.leaver === undefined && !rivals[seat] && player?.took_over_from),
  );
  const sameLeaver = course.leaver === undefined || course.leaver === (abandoned ?? null);
  if (!steps || ruleset !== course.ruleset || !sameRivals || !sameLeaver) return false;
  return compare(scoringIn(steps.flatMap(({ events }) => events)), course.scoring, course);
}

/** A browser that left before the end can find a difference, but can't vouch for the whole.
 * @param {string[]} told @param {string[]} seen @param {Course} course */
function compare(told, seen, { leaver }) {
  if (seen.some((entry, index) => entry !== told[index])) return false;
  return leaver === undefined ? null : told.length === seen.length;
}
