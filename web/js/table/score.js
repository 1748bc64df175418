// What a side holds: its score, in figures and in perros, and its pile.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { animate } from "./motion.js";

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

export class Score {
  #side;
  #figure = h("strong", "score");
  #count = h("b");
  #owner = h("span", "owner");
  #shown = -1;
  perros = h("span");
  warning = h("span", "tags");
  disc = h("span", "score-disc", this.#figure, h("span", "unseen", t("table.points")));
  stack = h("span", "stack-of-cards");

  /** @param {number} side @param {"near" | "far"} place */
  constructor(side, place) {
    this.#side = side;
    const size = h("span", {}, t("table.pile"), this.#count);
    this.pile = h("div", `heap ${place}`, this.#owner, this.stack, size);
  }

  /** @param {Position} position @param {string} name The side's. */
  show({ scores, piles, muerte_subita }, name) {
    const score = scores[this.#side];
    this.#owner.textContent = name;
    this.#count.textContent = `${piles[this.#side]}`;
    stackUp(this.stack, piles[this.#side]);
    const warning = muerte_subita ? "call.muerte_subita" : score === NO_JUEGA && "call.no_juega";
    fill(this.warning, warning && h("span", "tag hot", t(warning)));
    if (score === this.#shown) return;
    if (this.#shown >= 0) animate(this.#figure, [{ transform: "scale(1.9)" }, {}]);
    this.#shown = score;
    this.#figure.textContent = `${score}`;
    fill(this.perros, perros(score));
  }
}

/** Make a stack look as thick as its cards. @param {HTMLElement} stack @param {number} cards */
export function stackUp(stack, cards) {
  stack.classList.toggle("back", cards > 0);
  stack.style.setProperty("--depth", `${Math.ceil(cards / 7)}px`);
}
