import {
  cardName,
  cardNames,
  chip,
  marked,
  withChips
} from "./chunk-43D3BCHR.js";
import {
  fill,
  h,
  onGameKey
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/table/picker.js
var SLOW_PLAY_MS = 1e3;
var Picker = class {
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
    const onCard = (type, listener) => board.hand.addEventListener(type, (event) => {
      const card = event.target instanceof Element && event.target.closest("button")?.dataset.card;
      if (card && this.#legal.length) listener(card, event);
    });
    onCard("pointerdown", (_, event) => {
      this.#touched = event.pointerType !== "mouse";
    });
    onCard("pointerover", (card, event) => {
      if (event.pointerType === "mouse" && !this.#selected) this.#point(card);
    });
    onCard("pointermove", (card, event) => event.pointerType === "mouse" && this.#point(card));
    onCard("focusin", (card, event) => {
      if (event.target.matches(":focus-visible")) this.#select(card, { inPassing: true });
    });
    onCard(
      "click",
      (card, event) => this.#touched && event.detail && this.#selected !== card ? this.#select(card) : this.#press(card)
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
  /** Take no play for now, and say why. @param {string} status */
  wait(status) {
    this.#reset([], status);
  }
  /** @param {Play[]} legal @param {string} status */
  #reset(legal, status) {
    clearTimeout(this.#slowTimer);
    this.#legal = legal;
    this.#board.element.classList.toggle("asking", legal.length > 0);
    if (this.#status.textContent !== status) this.#status.textContent = status;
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
    if ((card ?? this.#selected) !== shown) this.#preview(card ?? this.#selected);
  }
  /** @param {Card | null} card */
  #preview(card) {
    const plays = this.#playsOf(card);
    const taken = plays.flatMap((play) => play.take);
    if (this.#legal.length) this.#board.highlight(taken, card ?? void 0);
    if (!card || !plays.length) fill(this.#offer);
    else if (card !== this.#selected || plays.length > 1 && !this.#choosing) {
      const words = plays.length > 1 ? this.#outcome(card) : describe(plays[0], marked);
      fill(this.#offer, h("p", {}, chip(card), " ", withChips(words)));
    } else {
      const title = plays.length > 1 && h("p", {}, t("pick.choose"));
      fill(
        this.#offer,
        title,
        plays.map((play) => this.#option(play, plays.length > 1))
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
        onclick: () => this.#play(play)
      },
      oneOfSeveral ? play.take.map(chip) : withChips(label)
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
    this.#buttons().find(([card]) => card === play.card)?.[1].classList.add("selected");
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
};
function describe({ take }, write) {
  return take.length ? t("pick.takes", { take: write(take) }) : t("pick.stays");
}

export {
  Picker
};
