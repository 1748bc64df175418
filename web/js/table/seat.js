import { fill, h } from "../dom.js";
import { t, tryT } from "../i18n.js";
import { portrait } from "../players.js";
import { marked, withChips } from "./cards.js";

/** @import { Sitter } from "../players.js" */
/** @import { Card, Position } from "../types.js" */
/** @import { Score } from "./score.js" */

/** One player's plate and hand. */
export class Seat {
  #seat;
  #place;
  #face = h("span", "seat-face");
  #name = h("bdi");
  #tags = h("span", "tags");
  /** @type {Sitter | undefined} */
  #sitter;
  /** For a friend's presence and the time left. */
  note = h("span", "seat-note");

  /** @param {number} seat @param {string} place From `placeOf`.
   * @param {Score} [score] On the plate of a seat that is a whole side. */
  constructor(seat, place, score) {
    this.#seat = seat;
    this.#place = place;
    const isNear = place === "near";
    this.hand = h("div", {
      class: `hand ${isNear ? "near" : "far"}`,
      role: "group",
      tabindex: isNear && -1,
    });
    const parts = score
      ? [
          h("div", "seat-name", this.#name, this.note),
          h("div", "seat-marks", score.perros, score.warning, this.#tags),
          score.disc,
        ]
      : [
          h("div", "seat-name", this.#name),
          !isNear && this.hand,
          h("div", "seat-marks", this.note, this.#tags),
        ];
    this.plate = h("div", { class: `seat ${place}`, role: "group" }, this.#face, parts);
  }

  /** @param {Position} position @param {Sitter} sitter
   * @param {Card | null} laid The card that this seat has left open to a caída, if it is to be said. */
  show({ turn, dealer }, sitter, laid) {
    this.plate.classList.toggle("on-turn", turn === this.#seat);
    fill(
      this.#tags,
      laid
        ? h("span", "tag laid", withChips(t("table.laid", { card: marked([laid]) })))
        : dealer === this.#seat && h("span", "tag", t("table.dealer")),
    );
    if (sitter === this.#sitter) return;
    this.#sitter = sitter;
    this.#name.textContent = sitter.name;
    this.plate.ariaLabel = tryT(`table.seat.${this.#place}`, sitter) ?? sitter.name;
    fill(this.#face, portrait(sitter));
  }
}

/** The words that say whose turn it is, with the name in an element of its own.
 * @param {Sitter} sitter */
export function turnOf({ name }) {
  const [before, after] = t("table.their_turn", { name: "\n" }).split("\n");
  return h("span", {}, before, h("bdi", {}, name), after);
}
