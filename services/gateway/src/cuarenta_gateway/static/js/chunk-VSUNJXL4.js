import {
  playText,
  sawDeal,
  scoringIn
} from "./chunk-625KNVFF.js";
import {
  DECK
} from "./chunk-43D3BCHR.js";
import {
  sha256
} from "./chunk-75KWKUJ3.js";

// web/js/deal/checks.js
var HAND = 5;
function checkDeal(record, steps, testimony) {
  const { seed = "", cut = "", commitment, dealer, decks, start = [], seats = 2 } = record;
  const hash = (subject) => sha256(`${seed}:${cut}:${subject}`);
  const firstDealer = Number.parseInt(hash("dealer").slice(0, 2), 16) % seats;
  const shuffled = decks.map(
    (_, number) => DECK.map((card) => hash(`${number}:${card}`) + card).sort().map((entry) => entry.slice(-2))
  );
  const wasDealt = ({ deck, deal, dealer: dealer2, seat, cards }) => {
    const fromLeader = (seat - dealer2 - 1 + seats) % seats;
    const top = (seats * deal + fromLeader) * HAND;
    const hand = shuffled[deck]?.slice(top, top + HAND) ?? [];
    return dealer2 === (firstDealer + deck) % seats && cards.every((card) => hand.includes(card));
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
    result: course ? checkResult(record, steps, course, sawDeal(testimony)) : null
  };
}
function checkCut(cut, testimony) {
  const { cut: own, cutAccepted, friend, course } = testimony;
  const atDeal = sawDeal(testimony) ? course : void 0;
  if (atDeal && (atDeal.rivalCut || cut !== Object.values(atDeal.cuts).join("|"))) return false;
  if (!own) return null;
  if (friend ? `|${cut}|`.includes(`|${own}|`) : cut === own) return true;
  if (!cutAccepted) return null;
  const mayBeDropped = friend && (!atDeal || atDeal.droppedCuts?.includes(own));
  return mayBeDropped ? null : false;
}
function checkResult(record, steps, course, knowsSeats) {
  const sameLeaver = course.leaver === void 0 || course.leaver === (record.abandoned ?? null);
  if (!steps || record.ruleset !== course.ruleset || !sameLeaver) return false;
  if (knowsSeats && !hasSameRivals(record, course)) return false;
  return compare(scoringIn(steps.flatMap(({ events }) => events)), course.scoring, course);
}
function hasSameRivals({ players, seats = 2 }, course) {
  const rivals = course.rivals ?? (course.rival ? { 1: course.rival } : {});
  return Array.from({ length: seats }, (_, seat) => players?.[seat]).every(
    (player, seat) => (player?.rival ?? void 0) === rivals[seat] || course.leaver === void 0 && !rivals[seat] && player?.took_over_from
  );
}
function compare(told, seen, { leaver }) {
  if (seen.some((entry, index) => entry !== told[index])) return false;
  return leaver === void 0 ? null : told.length === seen.length;
}

export {
  checkDeal
};
