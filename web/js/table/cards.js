// Drawing and naming the cards.

import { h, svg } from "../dom.js";
import { listOf, tryT } from "../i18n.js";

/** @import { Card } from "../types.js" */

export const RANKS = [..."A234567JQK"];
export const DECK = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** Each suit's outline, 20 units across and centred on the origin. @type {Record<string, string>} */
const SUITS = {
  C: "M0-10a4.8 4.8 0 013.9 7.6A4.8 4.8 0 111.2 4Q1.5 8 4 10h-8q2.5-2 2.8-6a4.8 4.8 0 11-2.7-6.4A4.8 4.8 0 010-10z",
  D: "M0-11Q3.5-4.5 8.5 0 3.5 4.5 0 11-3.5 4.5-8.5 0-3.5-4.5 0-11z",
  H: "M0 10C-3 5-9.5 1.5-9.5-4c0-6.5 8-7.5 9.5-1.5C1.5-11.5 9.5-10.5 9.5-4 9.5 1.5 3 5 0 10z",
  S: "M0-11C3-6 9.5-3 9.5 2c0 5-6 6-8.3 2.3Q1.5 8 4 10h-8q2.5-2 2.8-5.7C-3.5 8-9.5 7-9.5 2-9.5-3-3-6 0-11z",
};

/** Where a number card's pips go, as "x,y" on a 100 by 140 face. @type {Record<string, string>} */
const PIPS = {
  2: "50,44 50,96",
  3: "50,36 50,70 50,104",
  4: "39,44 61,44 39,96 61,96",
  5: "39,42 61,42 50,70 39,98 61,98",
  6: "39,40 61,40 39,70 61,70 39,100 61,100",
  7: "39,40 61,40 28,70 50,70 72,70 39,100 61,100",
};

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale) {
  return svg("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank in PIPS) {
    return PIPS[rank].split(" ").map((place) => {
      const [x, y] = place.split(",").map(Number);
      return pip(suit, x, y, Number(rank) < 4 ? 1.4 : 1.02);
    });
  }
  /** @param {string} name @param {number[]} box */
  const picture = (name, [x, y, width, height]) =>
    svg("image", { href: `/static/art/${name}.svg`, x, y, width, height });
  if (rank === "A") return [picture("sun", [11, 33, 78, 78]), pip(suit, 50, 72, 1.5)];
  return [
    svg("path", { class: "niche", d: "M30 133V42a31.5 31.5 0 0163 0v91z" }),
    picture(`court-${rank.toLowerCase()}`, [23, 13, 77, 120]),
  ];
}

/** A card's face, or with null its back. It has no name: the caller gives that.
 * @param {Card | null} card */
export function face(card) {
  if (card === null) return h("span", "face back");
  const [rank, suit] = card;
  const corner = (transform = "") =>
    svg(
      "g",
      { transform: transform || null },
      svg("text", { x: 15, y: 28 }, rank),
      pip(suit, 15, 40, rank in PIPS ? 0.55 : 0.72),
    );
  return svg(
    "svg",
    { class: `face suit-${suit}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    middle(rank, suit),
    corner(),
    !"JQK".includes(rank) && corner("rotate(180 50 70)"),
  );
}

/** @param {Card | null} card */
export function cardPicture(card) {
  const named = card && { role: "img", "aria-label": cardName(card), "data-card": card };
  return h("span", { class: "card", ...named }, face(card));
}

/** "7 de corazones". @param {Card} card */
export function cardName([rank, suit]) {
  return `${tryT(`suit.${suit}`, { rank: tryT(`rank.${rank}`) ?? rank })}`;
}

/** @param {Card[]} cards */
export const cardNames = (cards) => listOf(cards.map(cardName));

/** @param {string} suit */
export const suitMark = (suit) => svg("svg", { viewBox: "-11 -11 22 22" }, pip(suit, 0, 0, 1));

/** A card within a line of text: seen as "7♥", read out in full. @param {Card} card */
export function chip(card) {
  const [rank, suit] = card;
  return h(
    "span",
    { class: `chip suit-${suit}`, role: "img", "aria-label": cardName(card) },
    rank,
    suitMark(suit),
  );
}

/** A sentence in which each `[7H]` becomes a chip. Never give it a player's own text.
 * @param {string} text */
export function withChips(text) {
  return text.split(/\[(\w[CDHS])\]/).map((part, index) => (index % 2 ? chip(part) : part));
}

/** Cards as `withChips` reads them. @param {Card[]} cards */
export const marked = (cards) => cards.map((card) => `[${card}]`).join(" ");
