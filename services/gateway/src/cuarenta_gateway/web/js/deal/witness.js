// What this browser was shown and sent in each match, kept to check the deal afterwards.

import { randomText } from "../connection.js";
import { load, save } from "../storage.js";

/** @import { Card, MatchEvent, View } from "../types.js" */
/** @typedef {{deck: number, deal: number, dealer: number, seat: number, cards: Card[]}} Sighting */
/**
 * @typedef {object} Testimony
 * @property {string} id
 * @property {number} seat
 * @property {boolean} friend
 * @property {string} commitment As first shown.
 * @property {string | null} cut Null if the cut was made in another browser.
 * @property {Record<number, Sighting>} seen By the `seq` of the event that showed the cards.
 */

const MATCHES_KEPT = 30;

/** @returns {Testimony[]} */
const testimonies = () => load("deals", []);

/** @param {string} id */
export const testimonyOf = (id) => testimonies().find((testimony) => testimony.id === id);

/** Note a live match's events so far, and choose the cut if one is due. What was noted
 * first stands, whatever the server says later.
 * @param {View} view @param {MatchEvent[]} events From the first. */
export function witness({ id, seat, commitment, rival, to_cut }, events) {
  const fresh = { id, seat, commitment, friend: rival === null, cut: null, seen: {} };
  /** @type {Testimony} */
  const testimony = testimonyOf(id) ?? fresh;
  if (to_cut.includes(seat)) testimony.cut ??= randomText();
  let current = { deck: 0, deal: 0, dealer: 0 };
  for (const event of events) {
    if (event.type === "cards_dealt") {
      current = { deck: event.deck, deal: event.deal, dealer: event.dealer };
      testimony.seen[event.seq] ??= { ...current, seat, cards: event.hand };
    } else if (event.type === "card_played" && event.seat !== seat) {
      testimony.seen[event.seq] ??= { ...current, seat: event.seat, cards: [event.card] };
    }
  }
  const others = testimonies().filter((other) => other.id !== id);
  save("deals", [testimony, ...others].slice(0, MATCHES_KEPT));
  return testimony;
}
