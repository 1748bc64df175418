// A marked position on a table of its own, which stands in for the replay's until it is closed.

import { fill, h } from "../dom.js";
import { Board } from "../table/board.js";

/** @import { Play, Position, Verdict } from "../types.js" */

export class Study {
  #scene;
  #replayed;
  #onClose;
  #table = new AbortController();

  /** @param {Verdict} slip @param {Play} played
   * @param {{scene: HTMLElement, board: Board, position: Position, signal: AbortSignal,
   *   onClose: () => void}} replay `position` is the one before the slip, with every hand face up. */
  constructor(slip, played, { scene, board, position, signal, onClose }) {
    this.slip = slip;
    this.played = played;
    this.#scene = scene;
    this.#replayed = board;
    this.#onClose = onClose;
    signal.addEventListener("abort", () => this.#table.abort());
    // The server sends lines just where counting gave the other hand.
    this.handsAreKnown = slip.choices?.some(({ line }) => line);
    const hands = position.hands.map((hand, seat) =>
      this.handsAreKnown || seat === board.near ? hand : hand.map(() => null),
    );
    /** What the player could know at that turn. @type {Position} */
    this.position = { ...position, hands };
  }

  /** Put up a new table in place of whatever is on show. @param {{playable: boolean}} options */
  open({ playable }) {
    this.#table.abort();
    this.#table = new AbortController();
    const { sitters, near, ruleset } = this.#replayed;
    const board = new Board(sitters, near, { playable, ruleset });
    const remark = h("div", { class: "remark", "aria-live": "polite" });
    const actions = h("div", "study-actions");
    fill(this.#scene, board.element, h("div", "controls", actions, remark));
    return { board, remark, actions, signal: this.#table.signal };
  }

  close() {
    this.#table.abort();
    this.#onClose();
  }
}
