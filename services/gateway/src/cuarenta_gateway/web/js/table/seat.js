import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { portrait } from "../players.js";
import { animate } from "./motion.js";

/** @import { Sitter } from "../players.js" */
/** @import { Position } from "../types.js" */

/** The score at which players call "38 que no juega". */
export const NO_JUEGA = 38;

/** A score in spare 8s, 9s and 10s: one face down is 10 points, and one face up 2.
 * @param {number} score */
export function perros(score) {
  const tens = Math.floor(score / 10);
  const twos = (score % 10) / 2;
  return h(
    "span",
    { class: "perros", role: "img", "aria-label": t("table.perros", { tens, twos }) },
    Array.from({ length: tens }, () => h("span", "perro back")),
    Array.from({ length: twos }, (_, index) => h("span", "perro", 8 + (index % 3))),
  );
}

/** One player's plate, with their face and score, and their pile. */
export class Seat {
  #score = h("strong", "score");
  #perros = h("span");
  #tags = h("span", "tags");
  #count = h("b");
  #seat;
  #shownScore = -1;
  /** For a friend's presence and the time left. */
  note = h("span", "seat-note");
  stack = h("span", "stack-of-cards");

  /** @param {number} seat @param {Sitter} sitter @param {"near" | "far"} side */
  constructor(seat, sitter, side) {
    this.#seat = seat;
    this.plate = h(
      "div",
      { class: `seat ${side}`, role: "group", "aria-label": sitter.name },
      portrait(sitter),
      h("div", "seat-name", h("bdi", {}, sitter.name), this.note),
      h("div", "seat-marks", this.#perros, this.#tags),
      h("span", "score-disc", this.#score, h("span", "unseen", t("table.points"))),
    );
    const owner = h("span", "unseen", `${sitter.name}: `);
    this.pile = h(
      "div",
      `heap ${side}`,
      owner,
      this.stack,
      h("span", {}, t("table.pile"), this.#count),
    );
  }

  /** @param {Position} position */
  show({ scores, piles, turn, dealer, muerte_subita }) {
    const score = scores[this.#seat];
    this.plate.classList.toggle("on-turn", turn === this.#seat);
    this.#count.textContent = `${piles[this.#seat]}`;
    stackUp(this.stack, piles[this.#seat]);
    const warning = muerte_subita ? "call.muerte_subita" : score === NO_JUEGA && "call.no_juega";
    fill(
      this.#tags,
      warning
        ? h("span", "tag hot", t(warning))
        : dealer === this.#seat && h("span", "tag", t("table.dealer")),
    );
    if (score === this.#shownScore) return;
    if (this.#shownScore >= 0) animate(this.#score, [{ transform: "scale(1.9)" }, {}]);
    this.#shownScore = score;
    this.#score.textContent = `${score}`;
    fill(this.#perros, perros(score));
  }
}

/** Make a stack look as thick as its cards. @param {HTMLElement} stack @param {number} cards */
export function stackUp(stack, cards) {
  stack.classList.toggle("back", cards > 0);
  stack.style.setProperty("--depth", `${Math.ceil(cards / 7)}px`);
}
