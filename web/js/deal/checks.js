// A record held against its seed, and against all that this browser saw of the match.

import { DECK } from "../table/cards.js";
import { sha256 } from "./sha256.js";
import { playText, sawDeal, scoringIn } from "./witness.js";

/** @import { MatchRecord, Step } from "../types.js" */
/** @import { Course, Sighting, Testimony } from "./witness.js" */

const HAND = 5;

/** Each check is true, false, or null where this browser has too little to compare with. False
 * accuses the server, so it takes a contradiction: no browser can be sure of having seen all.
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
    result: course ? checkResult(record, steps, course, sawDeal(testimony)) : null,
  };
}

/** @param {string} cut @param {Testimony} testimony */
function checkCut(cut, testimony) {
  const { cut: own, cutAccepted, friend, course } = testimony;
  const atDeal = sawDeal(testimony) ? course : undefined;
  // By the first deal every person has cut, and a rival adds nothing.
  if (atDeal && (atDeal.rivalCut || cut !== Object.values(atDeal.cuts).join("|"))) return false;
  if (!own) return null;
  // Against a rival the cut is the player's text alone: any addition could steer the shuffle.
  if (friend ? `|${cut}|`.includes(`|${own}|`) : cut === own) return true;
  // A cut that the server never took may have been lost, and then made on another device.
  if (!cutAccepted) return null;
  // Standing up drops a cut, and the player may have done that on another device too.
  const mayBeDropped = friend && (!atDeal || atDeal.droppedCuts?.includes(own));
  return mayBeDropped ? null : false;
}

/** @param {MatchRecord} record @param {Step[] | null} steps @param {Course} course
 * @param {boolean} knowsSeats */
function checkResult(record, steps, course, knowsSeats) {
  const sameLeaver = course.leaver === undefined || course.leaver === (record.abandoned ?? null);
  if (!steps || record.ruleset !== course.ruleset || !sameLeaver) return false;
  if (knowsSeats && !hasSameRivals(record, course)) return false;
  return compare(scoringIn(steps.flatMap(({ events }) => events)), course.scoring, course);
}

/** A browser that left early has not heard of the rivals that took over later.
 * @param {MatchRecord} record @param {Course} course */
function hasSameRivals({ players, seats = 2 }, course) {
  const rivals = course.rivals ?? (course.rival ? { 1: course.rival } : {});
  return Array.from({ length: seats }, (_, seat) => players?.[seat]).every(
    (player, seat) =>
      (player?.rival ?? undefined) === rivals[seat] ||
      (course.leaver === undefined && !rivals[seat] && player?.took_over_from),
  );
}

/** A browser that left before the end can find a difference, but can't vouch for the whole.
 * @param {string[]} told @param {string[]} seen @param {Course} course */
function compare(told, seen, { leaver }) {
  if (seen.some((entry, index) => entry !== told[index])) return false;
  return leaver === undefined ? null : told.length === seen.length;
}
