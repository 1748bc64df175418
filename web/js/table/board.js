// The table as it is drawn, for a match, a lesson and a replay alike.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { callerOf } from "./calls.js";
import { cardName, cardPicture, DECK, face, RANKS } from "./cards.js";
import { flyAway, flyFrom, isAnimated } from "./motion.js";
import { Score, stackUp } from "./score.js";
import { Seat } from "./seat.js";
import { inPairs, placeOf, SIDES, sideName, sideOf } from "./sides.js";

/** @import { Sitter } from "../players.js" */
/** @import { Card, Position } from "../types.js" */
/** @import { Call } from "./calls.js" */

const DEAL_GAP_MS = 55;
export const SWEEP_GAP_MS = 45;

export class Board {
  /** The cards on show, by zone and card, so that each is patched and not rebuilt.
   * @type {Map<string, HTMLElement>} */
  #cards = new Map();
  // The table never holds two of a rank, so each rank has its own place on the cloth.
  #places = RANKS.map((rank) => h("div", { class: "place", "data-rank": rank }));
  #stock = h("span", "stack-of-cards");
  #stockCount = h("b");
  #banner = h("div", { class: "banner", "aria-hidden": "true" });
  #sideNames = SIDES.map(() => h("bdi"));
  #playable;
  #firstSitters;
  #scores;
  /** What the player is asked or told, under the table's cards. */
  prompt = h("div", "prompt");

  /** @param {Sitter[]} sitters By seat. @param {number} near The seat at the bottom.
   * @param {{playable: boolean, ruleset: string}} options */
  constructor(sitters, near, { playable, ruleset }) {
    this.near = near;
    this.ruleset = ruleset;
    this.sitters = sitters;
    this.#firstSitters = sitters;
    this.#playable = playable;
    const [ours, theirs] = [sideOf(near), 1 - sideOf(near)];
    const pairs = inPairs(sitters);
    const scores = SIDES.map((side) => new Score(side, side === ours ? "near" : "far"));
    this.#scores = scores;
    this.seats = sitters.map(
      (_, seat) =>
        new Seat(seat, placeOf(seat, near, sitters.length), pairs ? undefined : scores[seat]),
    );
    const [own, ...others] = [...this.seats.slice(near), ...this.seats.slice(0, near)];
    this.hand = own.hand;
    const stock = h(
      "div",
      "heap stock",
      this.#stock,
      h("span", {}, t("table.stock"), this.#stockCount),
    );
    /** @param {number} side */
    const entry = (side) => {
      const { perros, disc, warning } = scores[side];
      const look = `side ${side === ours ? "near" : "far"}`;
      return h("div", look, this.#sideNames[side], disc, perros, warning);
    };
    this.element = h(
      "div",
      pairs ? "board pairs" : "board",
      pairs ? h("div", "scoreboard", entry(ours), entry(theirs)) : others[0].plate,
      h(
        "div",
        "cloth",
        scores[theirs].pile,
        pairs ? others.map(({ plate }) => plate) : others[0].hand,
        stock,
        h("div", { class: "places", role: "group", "aria-label": t("table.cards") }, this.#places),
        scores[ours].pile,
        this.prompt,
        this.hand,
        this.#banner,
      ),
      own.plate,
    );
  }

  /** Draw a position. With `moving`, cards travel from where they were, or from the stock.
   * @param {Position} position @param {{moving?: boolean}} [options] */
  show(position, { moving = false } = {}) {
    const before = this.#cards;
    const travels = moving && isAnimated();
    const origins = new Map(
      travels ? [...before].map(([key, card]) => [key, card.getBoundingClientRect()]) : [],
    );
    this.#cards = new Map();
    this.sitters = this.sittersAt(position);
    const layer = this.#layerOf(position);
    for (const [at, seat] of this.seats.entries()) {
      this.#layHand(at, position.hands[at] ?? [], before);
      seat.show(position, this.sitters[at], at === layer ? position.last : null);
    }
    const laidBy = layer === null ? null : (position.leavers[layer] ?? this.sitters[layer]);
    this.#layTable(position, laidBy, before);
    for (const [key, card] of before) if (!this.#cards.has(key)) card.remove();
    for (const side of SIDES) {
      const name = sideName(this.sitters, side);
      this.#sideNames[side].textContent = name;
      this.#scores[side].show(position, name);
    }
    this.#stockCount.textContent = `${position.stock}`;
    stackUp(this.#stock, position.stock);
    if (travels) this.#travel(origins);
  }

  /** Who sits at each seat, once rivals have taken over from those who left.
   * @param {Position} position */
  sittersAt({ successors }) {
    return this.#firstSitters.map((sitter, seat) => successors[seat] ?? sitter);
  }

  /** Light up the table's cards that a play takes, and the place where `card` would land.
   * @param {Card[]} take @param {Card} [card] */
  highlight(take, card) {
    for (const place of this.#places) {
      place.classList.toggle("aimed", place.dataset.rank === card?.[0]);
      for (const lying of place.children) {
        lying.classList.toggle("taken", take.includes(lying.getAttribute("data-card") ?? ""));
      }
    }
  }

  /** Send table cards to the pile of a seat's side, or with null to the stock.
   * @param {Card[]} cards @param {number | null} seat */
  sweep(cards, seat) {
    if (!isAnimated()) return;
    const heap = seat === null ? this.#stock : this.#scores[sideOf(seat)].stack;
    const target = heap.getBoundingClientRect();
    for (const [index, card] of cards.entries()) {
      const element = this.#cards.get(`table ${card}`);
      if (element) flyAway(element, target, index * SWEEP_GAP_MS);
    }
  }

  /** Lay a sheet over the whole table, for good. @param {HTMLElement} sheet */
  cover(sheet) {
    for (const part of this.element.querySelectorAll(":scope > :is(.seat, .scoreboard, .cloth)")) {
      part.setAttribute("inert", "");
    }
    this.element.append(sheet);
  }

  /** Point out cards in the near hand, each with a word. @param {Record<Card, string>} notes */
  label(notes) {
    for (const card of this.hand.children) {
      const note = notes[card.getAttribute("data-card") ?? ""];
      card.classList.toggle("noted", !!note);
      card.setAttribute("data-note", note ?? "");
    }
  }

  /** Shout a call across the table for a while, under any that are still up.
   * @param {Call} call @param {number} ms */
  announce(call, ms) {
    const theirs = call.seat !== undefined && sideOf(call.seat) !== sideOf(this.near);
    const caller = callerOf(call, this.sitters);
    const element = h(
      "div",
      `call ${call.tone} ${theirs ? "theirs" : ""}`,
      caller && h("bdi", {}, caller),
      h("strong", {}, call.title, call.points && h("span", "worth", call.points)),
      h("span", {}, call.detail),
    );
    this.#banner.append(element);
    setTimeout(() => element.remove(), ms);
  }

  get callsUp() {
    return this.#banner.childElementCount;
  }

  /** Take every call down. */
  hush() {
    fill(this.#banner);
  }

  /** @param {number} seat @param {(Card | null)[]} hand @param {Map<string, HTMLElement>} before */
  #layHand(seat, hand, before) {
    const zone = this.seats[seat].hand;
    const pressable = this.#playable && seat === this.near;
    const label = pressable ? "table.your_hand" : "table.hand";
    zone.ariaLabel = t(label, { name: this.sitters[seat].name, n: hand.length });
    const sorted = hand.toSorted((a, b) => DECK.indexOf(a ?? "") - DECK.indexOf(b ?? ""));
    const cards = sorted.map((card, index) => {
      const key = `${seat} ${card ?? index}`;
      const element = before.get(key) ?? (card && pressable ? cardButton(card) : cardPicture(card));
      element.style.setProperty("--fan", `${index - (hand.length - 1) / 2}`);
      element.dataset.key = `${index + 1}`;
      this.#cards.set(key, element);
      return element;
    });
    // Putting an element back would take the keyboard's focus from it.
    if (cards.some((card) => card.parentNode !== zone)) fill(zone, cards);
  }

  /** The seat that laid the open card. At a table of two that needs no saying.
   * @param {Position} position */
  #layerOf({ last, turn }) {
    const seats = this.seats.length;
    return last && turn !== null && inPairs(this.seats) ? (turn + seats - 1) % seats : null;
  }

  /** @param {Position} position @param {Sitter | null} layer @param {Map<string, HTMLElement>} before */
  #layTable({ table, last }, layer, before) {
    for (const card of table) {
      const element = before.get(`table ${card}`) ?? cardPicture(card);
      const open = card === last;
      element.style.setProperty("--tilt", `${((DECK.indexOf(card) * 5) % 7) - 3}`);
      element.classList.toggle("open", open);
      element.dataset.note = layer?.name ?? t("table.open_tag");
      const values = { card: cardName(card), name: layer?.name };
      element.ariaLabel = open ? t(layer ? "table.open.by" : "table.open", values) : values.card;
      if (isAnimated()) for (const animation of element.getAnimations()) animation.finish();
      if (!element.parentNode) this.#places[RANKS.indexOf(card[0])].append(element);
      this.#cards.set(`table ${card}`, element);
    }
  }

  /** @param {Map<string, DOMRect>} origins */
  #travel(origins) {
    const left = [...origins].find(([key]) => !this.#cards.has(key))?.[1];
    const stock = this.#stock.getBoundingClientRect();
    let dealt = 0;
    for (const [key, card] of this.#cards) {
      const origin = origins.get(key) ?? (key.startsWith("table") ? left : undefined);
      if (origin) flyFrom(card, origin);
      else flyFrom(card, stock, ++dealt * DEAL_GAP_MS);
    }
  }
}

/** @param {Card} card */
function cardButton(card) {
  const props = { "data-card": card, "aria-disabled": "true" };
  const name = h("span", "unseen", cardName(card));
  return h("button", { type: "button", class: "card", ...props }, face(card), name);
}
