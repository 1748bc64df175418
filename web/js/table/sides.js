// Seats and sides. A seat holds a hand; a side holds a score and a pile.

import { listOf, t } from "../i18n.js";

/** @import { Sitter } from "../players.js" */

export const SIDES = [0, 1];

/** Partners sit opposite. At a table of two, each seat is its own side. @param {number} seat */
export const sideOf = (seat) => seat % 2;

/** @param {unknown[]} bySeat */
export const inPairs = (bySeat) => bySeat.length > 2;

/** @template T @param {T[]} bySeat @param {number} side */
export const ofSide = (bySeat, side) => bySeat.filter((_, seat) => sideOf(seat) === side);

/** "Rosa y Luis". @param {Sitter[]} some */
export const namesOf = (some) => listOf(some.map(({ name }) => name));

/** Where `seat` is drawn for whoever sits at `near`. The turn goes counter-clockwise.
 * @param {number} seat @param {number} near @param {number} seats */
export function placeOf(seat, near, seats) {
  const places = seats > 2 ? ["near", "right", "across", "left"] : ["near", "far"];
  return places[(seat - near + seats) % seats];
}

/** "Nosotros" or "Ellos" for a reader who plays in a pair, and otherwise the players' names.
 * @param {Sitter[]} sitters @param {number} side */
export function sideName(sitters, side) {
  const own = sitters.findIndex(({ isReader }) => isReader);
  if (own < 0 || !inPairs(sitters)) return namesOf(ofSide(sitters, side));
  return t(side === sideOf(own) ? "side.ours" : "side.theirs");
}
