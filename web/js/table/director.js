// The server never pauses for effect, so this shows its events one at a time, at a human pace.

import { paced } from "../preferences.js";
import { sound } from "../sound.js";
import { SWEEP_GAP_MS } from "./board.js";
import { callsFor } from "./calls.js";
import { Log } from "./log.js";
import { FLIGHT_MS } from "./motion.js";
import { advance, EMPTY, landed } from "./position.js";

/** @import { Card, GameEvent, Position } from "../types.js" */
/** @import { Board } from "./board.js" */

const THINK_MS = 450;
const LOOK_MS = 480;
const DEAL_MS = 950;
const CALL_MS = 1500;
const SHORTEST_CALL_MS = 1100;

/** Thrown into a performance that `jump` has overtaken. */
const OVERTAKEN = Symbol();

export class Director {
  #board;
  /** Changes at each jump. */
  #take = 0;
  #queue = Promise.resolve(true);
  position = EMPTY;
  /** Told of each event as it is acted out, and of none that a jump passes over.
   * @type {(event: GameEvent) => void} */
  onShown = () => {};

  /** @param {Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.#board = board;
    this.log = new Log();
    board.element.append(this.log.voice);
    board.show(EMPTY);
    signal.addEventListener("abort", () => this.#take++);
  }

  /** Drop whatever is being shown, and draw at once where `events` lead from `start`.
   * @param {Position} start @param {GameEvent[]} events */
  jump(start, events) {
    this.#take++;
    this.#queue = Promise.resolve(true);
    this.log.clear();
    this.position = start;
    for (const event of events) this.#apply(event, { aloud: false });
    this.#board.hush();
    this.#board.show(this.position);
    this.#board.highlight([]);
  }

  /** Show events after those already queued.
   * @param {GameEvent[]} events @returns {Promise<boolean>} False if a jump cut it short. */
  perform(events) {
    const take = this.#take;
    /** @param {number} ms */
    const pause = async (ms) => {
      // Nobody watches a hidden tab, and its timers crawl.
      const wait = document.hidden ? 0 : paced(ms);
      if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
      if (take !== this.#take) throw OVERTAKEN;
    };
    this.#queue = this.#queue.then(async () => {
      try {
        await pause(0);
        for (const event of events) await this.#show(event, pause);
        return true;
      } catch (error) {
        if (error !== OVERTAKEN) throw error;
        return false;
      }
    });
    return this.#queue;
  }

  /** @param {GameEvent} event @param {{aloud: boolean}} options */
  #apply(event, options) {
    this.position = advance(this.position, event, this.#board.near);
    const calls = callsFor(event, this.position, this.#board.ruleset);
    this.log.add(event, calls, this.#board.sittersAt(this.position), options);
    return calls;
  }

  /** @param {GameEvent} event @param {(ms: number) => Promise<void>} pause */
  async #show(event, pause) {
    const board = this.#board;
    await pause(0);
    if (event.type === "card_played") {
      if (this.position.hands[event.seat].includes(null)) await pause(THINK_MS);
      // Whoever plays on has done with the calls, which would otherwise pile up over the cards.
      if (event.seat === board.near) board.hush();
      board.highlight([]);
      board.show(landed(this.position, event), { moving: true });
      sound("card");
      await pause(FLIGHT_MS);
      if (event.take.length) {
        board.highlight([event.card, ...event.take]);
        await this.#sweep([...event.take, event.card], event.seat, pause);
      }
    } else if (event.type === "deck_ended" && event.cleared.length) {
      await this.#sweep(event.cleared, null, pause);
    }
    const calls = this.#apply(event, { aloud: true });
    board.show(this.position, { moving: event.type === "cards_dealt" });
    this.onShown(event);
    if (event.type === "cards_dealt") {
      sound("deal");
      await pause(DEAL_MS);
    }
    for (const call of calls) {
      // A longer call takes longer to read.
      const ms = CALL_MS + Math.max(0, call.detail.length - 30) * 20;
      // Calls that are up together take longer to read than one.
      board.announce(call, Math.max(paced(ms), SHORTEST_CALL_MS * (board.callsUp + 1)));
      if (call.tone === "award" || call.tone === "refusal") sound(call.tone);
      await pause(ms);
    }
  }

  /** @param {Card[]} cards @param {number | null} seat @param {(ms: number) => Promise<void>} pause */
  async #sweep(cards, seat, pause) {
    await pause(LOOK_MS);
    this.#board.sweep(cards, seat);
    sound("capture");
    await pause(FLIGHT_MS + cards.length * SWEEP_GAP_MS);
  }
}
