// Choosing one of the server's legal plays, by mouse, touch or keyboard.

import { fill, h, onGameKey } from "../dom.js";
import { t } from "../i18n.js";
import { cardName, cardNames, chip, marked, withChips } from "./cards.js";

/** @import { Card, Play } from "../types.js" */
/** @import { Board } from "./board.js" */

const SLOW_PLAY_MS = 1000;

export class Picker {
  #board;
  #onPlay;
  /** @type {Play[]} */
  #legal = [];
  /** @type {Card | null} */
  #selected = null;
  /** Whether the selected card's several captures are on offer. */
  #choosing = false;
  /** The card under the mouse. Its preview is on show, since a click would play it.
   * @type {Card | null} */
  #pointed = null;
  #touched = false;
  #slowTimer = 0;
  #status = h("p", { class: "status", role: "status" });
  #offer = h("div", "offer");

  /** @param {Board} board @param {AbortSignal} signal @param {(play: Play) => void} onPlay */
  constructor(board, signal, onPlay) {
    this.#board = board;
    this.#onPlay = onPlay;
    fill(board.prompt, this.#status, this.#offer);
    /** @param {string} type @param {(card: Card, event: any) => void} listener */
    const onCard = (type, listener) =>
      board.hand.addEventListener(type, (event) => {
        const card =
          event.target instanceof Element && event.target.closest("button")?.dataset.card;
        if (card && this.#legal.length) listener(card, event);
      });
    onCard("pointerdown", (_, event) => {
      this.#touched = event.pointerType !== "mouse";
    });
    onCard("pointerover", (card, event) => {
      if (event.pointerType === "mouse" && !this.#selected) this.#point(card);
    });
    // A card that comes under a resting mouse must not override the keyboard's choice.
    onCard("pointermove", (card, event) => event.pointerType === "mouse" && this.#point(card));
    onCard("focusin", (card, event) => {
      // The arrows must be able to pass over a card that has several captures.
      if (event.target.matches(":focus-visible")) this.#select(card, { inPassing: true });
    });
    // A finger can't point, so its first tap only shows what the card would take.
    onCard("click", (card, event) =>
      this.#touched && event.detail && this.#selected !== card
        ? this.#select(card)
        : this.#press(card),
    );
    board.hand.addEventListener("pointerleave", () => this.#point(null));
    onGameKey(signal, (event) => this.#onKey(event));
  }

  /** Let the player choose among `legal`. @param {Play[]} legal */
  ask(legal) {
    this.#reset(legal, t("table.your_turn"));
    const focused = document.activeElement;
    if (focused === document.body) this.#board.hand.focus({ preventScroll: true });
  }

  /** Take no play for now, and say why. @param {string | Element} status */
  wait(status) {
    this.#reset([], status);
  }

  /** @param {Play[]} legal @param {string | Element} status */
  #reset(legal, status) {
    clearTimeout(this.#slowTimer);
    this.#legal = legal;
    this.#board.element.classList.toggle("asking", legal.length > 0);
    // A screen reader would say the same words again if they were written anew.
    const words = typeof status === "string" ? status : status.textContent;
    if (this.#status.textContent !== words) fill(this.#status, status);
    for (const [card, button] of this.#buttons()) {
      button.ariaDisabled = `${legal.length === 0}`;
      const name = [cardName(card), this.#outcome(card)].filter(Boolean).join(": ");
      button.querySelector(".unseen")?.replaceChildren(name);
    }
    this.#select(null);
  }

  /** @returns {[Card, HTMLButtonElement][]} */
  #buttons() {
    const buttons = [...this.#board.hand.querySelectorAll("button")];
    return buttons.map((button) => [button.dataset.card ?? "", button]);
  }

  /** @param {Card | null} card */
  #playsOf(card) {
    return this.#legal.filter((play) => play.card === card);
  }

  /** @param {Card} card */
  #outcome(card) {
    const plays = this.#playsOf(card);
    if (plays.length > 1) return t("pick.several", { n: plays.length });
    return plays.length ? describe(plays[0], cardNames) : "";
  }

  /** @param {Card | null} card @param {{inPassing?: boolean}} [options] */
  #select(card, { inPassing = false } = {}) {
    this.#selected = card;
    this.#pointed = null;
    this.#choosing = !inPassing && this.#playsOf(card).length > 1;
    for (const [own, button] of this.#buttons()) button.classList.toggle("selected", own === card);
    this.#preview(card);
  }

  /** The selected card's preview returns when the mouse leaves the hand.
   * @param {Card | null} card */
  #point(card) {
    if (card === this.#pointed) return;
    const shown = this.#pointed ?? this.#selected;
    this.#pointed = card;
    // The selected card's buttons are not drawn again for nothing, or they would lose the focus.
    if ((card ?? this.#selected) !== shown) this.#preview(card ?? this.#selected);
  }

  /** @param {Card | null} card */
  #preview(card) {
    const plays = this.#playsOf(card);
    const taken = plays.flatMap((play) => play.take);
    if (this.#legal.length) this.#board.highlight(taken, card ?? undefined);
    if (!card || !plays.length) fill(this.#offer);
    else if (card !== this.#selected || (plays.length > 1 && !this.#choosing)) {
      const words = plays.length > 1 ? this.#outcome(card) : describe(plays[0], marked);
      fill(this.#offer, h("p", {}, chip(card), " ", withChips(words)));
    } else {
      const title = plays.length > 1 && h("p", {}, t("pick.choose"));
      fill(
        this.#offer,
        title,
        plays.map((play) => this.#option(play, plays.length > 1)),
      );
    }
  }

  /** @param {Play} play @param {boolean} oneOfSeveral */
  #option(play, oneOfSeveral) {
    const show = () => this.#board.highlight(play.take, play.card);
    const label = play.take.length ? t("pick.take", { take: marked(play.take) }) : t("pick.lay");
    return h(
      "button",
      {
        type: "button",
        class: "button primary option",
        // A button that appears under a resting mouse must not override the keyboard's choice.
        onpointermove: show,
        onfocus: show,
        onclick: () => this.#play(play),
      },
      oneOfSeveral ? play.take.map(chip) : withChips(label),
    );
  }

  /** @param {Card} card */
  #press(card) {
    const plays = this.#playsOf(card);
    if (plays.length === 1) return this.#play(plays[0]);
    this.#select(card);
    this.#offer.querySelector("button")?.focus();
  }

  /** @param {Play} play */
  #play(play) {
    this.wait("");
    this.#buttons()
      .find(([card]) => card === play.card)?.[1]
      .classList.add("selected");
    this.#slowTimer = setTimeout(() => {
      this.#status.textContent = t("table.sending");
    }, SLOW_PLAY_MS);
    this.#onPlay(play);
  }

  #pointsElsewhere() {
    return this.#pointed !== null && this.#pointed !== this.#selected;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#legal.length) return;
    // A key acts on the selected card, so a first Enter only brings that card's preview back.
    if (event.key === "Enter" && this.#selected && this.#pointsElsewhere()) event.preventDefault();
    this.#point(null);
    const picked = this.#buttons()[Number(event.key) - 1];
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (picked) {
      picked[1].focus();
      this.#select(picked[0]);
    } else if (step) {
      const choosing = this.#choosing || this.#offer.contains(document.activeElement);
      const row = [...(choosing ? this.#offer : this.#board.hand).querySelectorAll("button")];
      const at = row.findIndex((button) => button.matches(":focus"));
      row.at(at < 0 ? Math.min(step, 0) : (at + step) % row.length)?.focus();
      event.preventDefault();
    } else if (event.key === "Escape") {
      this.#board.hand.focus();
      this.#select(null);
    }
  }
}

/** @param {Play} play @param {(cards: Card[]) => string} write */
function describe({ take }, write) {
  return take.length ? t("pick.takes", { take: write(take) }) : t("pick.stays");
}
