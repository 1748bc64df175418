// What this browser was shown and sent in each match, kept to check the deal afterwards.

import { randomText } from "cuarenta-client";
import { load, save } from "../storage.js";

/** @import { Card, GameEvent, MatchEvent, Play, View } from "../types.js" */
/** @typedef {{deck: number, deal: number, dealer: number, seat: number, cards: Card[]}} Sighting */
/**
 * @typedef {object} Testimony
 * @property {string} id
 * @property {number} seat
 * @property {boolean} friend
 * @property {string} commitment As first shown.
 * @property {string | null} cut Null if the cut was made in another browser.
 * @property {boolean} [cutAccepted] Whether the server said that it took this `cut`.
 * @property {Record<number, Sighting>} seen By the `seq` of the event that showed the cards.
 * @property {Course} [course] Missing in what an older client stored.
 */
/**
 * @typedef {object} Course How a match went, in a form that can be compared as text.
 * @property {string | null} [rival] Only in what an older client stored, in place of `rivals`.
 * @property {Record<number, string>} [rivals] By seat, with those that took over.
 * @property {boolean} [rivalCut] Whether a cut was shown for a rival's seat, which no honest server does.
 * @property {string} ruleset
 * @property {Record<number, string>} cuts By seat.
 * @property {string[]} [droppedCuts] Those of people who gave up their seat before the deal.
 * @property {string[]} plays
 * @property {string[]} scoring Each award, each count of the piles and the end.
 * @property {number | null} [leaver] The seat that left, or null; missing until the end is seen.
 */

const MATCHES_KEPT = 30;

/** @returns {Testimony[]} */
const testimonies = () => load("deals", []);

/** @param {string} id */
export const testimonyOf = (id) => testimonies().find((testimony) => testimony.id === id);

/** @param {Testimony} testimony */
function keep(testimony) {
  const others = testimonies().filter(({ id }) => id !== testimony.id);
  save("deals", [testimony, ...others].slice(0, MATCHES_KEPT));
}

/** @param {Pick<Play, "card"> & Partial<Play>} play */
export const playText = ({ card, take = [] }) => [card, ...take.toSorted()].join(" ");

/** @param {GameEvent[]} events */
export function scoringIn(events) {
  return events.flatMap((event) => {
    switch (event.type) {
      case "award":
        return `${event.seat} ${event.kind} ${event.points} ${event.granted} ${event.score}`;
      case "deck_ended":
        return `piles ${event.piles}`;
      case "match_finished":
        return `won ${event.winner} ${event.scores} ${event.zapatero}`;
      case "match_abandoned":
        return `left ${event.seat}`;
      default:
        return [];
    }
  });
}

/** Whether this browser saw the first deal. Until then people and rivals come and go, so what it
 * knows of the seats and the cuts may be out of date. @param {Testimony} testimony */
export const sawDeal = ({ seen }) => Object.keys(seen).length > 0;

/** Which seats have rivals, and which cuts stand. @param {MatchEvent[]} events From the first. */
function seatingIn(events) {
  /** @type {Required<Pick<Course, "rivals" | "cuts" | "droppedCuts" | "rivalCut">>} */
  const seating = { rivals: {}, cuts: {}, droppedCuts: [], rivalCut: false };
  const { rivals, cuts, droppedCuts } = seating;
  /** @param {number} seat */
  const vacate = (seat) => {
    if (seat in cuts) droppedCuts.push(cuts[seat]);
    delete cuts[seat];
    delete rivals[seat];
  };
  for (const event of events) {
    if (event.type === "match_started" && event.rival) rivals[1] = event.rival;
    else if (event.type === "deck_cut") {
      cuts[event.seat] ??= event.text;
      seating.rivalCut ||= event.seat in rivals;
    } else if (event.type === "rival_seated" || event.type === "player_left") {
      if (event.rival) rivals[event.seat] = event.rival;
      else vacate(event.seat);
    }
  }
  return seating;
}

/** Note a match's events so far, and choose the cut if one is due. From the deal on, what was
 * noted first stands, whatever the server says later.
 * @param {View} view @param {MatchEvent[]} events From the first. */
export function witness({ id, seat, commitment, rival, ruleset, to_cut }, events) {
  const fresh = { id, seat, commitment, friend: rival === null, cut: null, seen: {} };
  /** @type {Testimony} */
  const testimony = testimonyOf(id) ?? fresh;
  if (to_cut.includes(seat)) testimony.cut ??= randomText();
  const seating = seatingIn(events);
  testimony.course ??= { ruleset, ...seating, plays: [], scoring: [] };
  const { course } = testimony;
  if (sawDeal(testimony)) course.rivals = { ...seating.rivals, ...course.rivals };
  else {
    Object.assign(course, seating);
    testimony.seat = seat;
  }
  let current = { deck: 0, deal: 0, dealer: 0 };
  for (const event of events) {
    if (event.type === "cards_dealt") {
      current = { deck: event.deck, deal: event.deal, dealer: event.dealer };
      testimony.seen[event.seq] ??= { ...current, seat, cards: event.hand };
    } else if (event.type === "card_played" && event.seat !== seat) {
      testimony.seen[event.seq] ??= { ...current, seat: event.seat, cards: [event.card] };
    }
  }
  const plays = events.filter((event) => event.type === "card_played").map(playText);
  course.plays.push(...plays.slice(course.plays.length));
  course.scoring.push(...scoringIn(events).slice(course.scoring.length));
  const end = events.at(-1);
  const nobodyLeft = end?.type === "match_finished" || end?.type === "match_stopped";
  if (course.leaver === undefined && nobodyLeft) course.leaver = null;
  if (course.leaver === undefined && end?.type === "match_abandoned") course.leaver = end.seat;
  keep(testimony);
  return testimony;
}

/** From now on, a record must have this browser's cut, unless its player stands up.
 * @param {string} id */
export function noteCutAccepted(id) {
  const testimony = testimonyOf(id);
  if (testimony) keep({ ...testimony, cutAccepted: true });
}
