// One player's work on one puzzle, kept in the browser. The server judges and plays the rival.

import { isSignedOut, server, username } from "../session.js";
import { load, save } from "../storage.js";

/** @import { Play, Puzzle, PuzzleLine, Streak } from "cuarenta-client" */

/**
 * @typedef {object} Progress
 * @property {string} id The puzzle's.
 * @property {string | null} player What a guest has seen is not shown to an account.
 * @property {(Play & {correct: boolean})[]} tries First plays, until a right one or giving up.
 * @property {boolean} gaveUp
 * @property {Play[]} plays The player's own in the line that is on the table.
 * @property {number} winning How many of those, from the first, have kept the win.
 * @property {boolean} toTheEnd Whether the server has played the rest of that line.
 */

const UNTRIED = { tries: [], gaveUp: false, plays: [], winning: 0, toTheEnd: false };

export class Attempt {
  /** Null without an account. @type {Streak | null} */
  streak = null;
  /** Null before the first play. @type {PuzzleLine | null} */
  line = null;

  /** @param {Puzzle} puzzle */
  constructor({ id, view }) {
    this.view = view;
    /** @type {Progress} */
    const fresh = { id, player: username(), ...UNTRIED };
    const kept = load("puzzle", fresh);
    this.progress = kept.id === id && kept.player === fresh.player ? kept : fresh;
  }

  get isSolved() {
    return this.progress.tries.some(({ correct }) => correct);
  }

  /** Whether there is a result, which further tries don't change. */
  get isSettled() {
    return this.isSolved || this.progress.gaveUp;
  }

  /** Whether the line on the table no longer wins. */
  get isLost() {
    return this.line !== null && this.line.winner !== this.view.seat;
  }

  /** Whether the player has no more to play in it. */
  get isOver() {
    return this.progress.toTheEnd || this.line?.rest.length === 0;
  }

  /** Take it up where it was left. */
  async resume() {
    await this.#readStreak();
    // An account of the same name may have been deleted since, and this one has yet to answer.
    if (this.streak && !this.streak.today) this.#keep(UNTRIED);
    if (this.progress.plays.length) await this.#follow(this.progress.plays, this.progress.toTheEnd);
  }

  /** @param {Play} play */
  async play(play) {
    const { plays, tries } = this.progress;
    if (!plays.length && !this.isSettled) {
      const { correct } = await this.#answer(play);
      if (!tries.some((tried) => isSame(tried, play))) {
        this.#keep({ tries: [...tries, { ...play, correct }] });
      }
      if (!this.streak?.today) await this.#readStreak();
    }
    await this.#follow([...plays, play], false);
  }

  /** Let the server play both seats from here. */
  playToTheEnd() {
    this.#keep({ toTheEnd: true });
  }

  /** Go back to where the win slipped away, or else to the start. */
  async goBack() {
    const { plays, winning } = this.progress;
    if (this.isLost && winning) return this.#follow(plays.slice(0, winning), false);
    this.line = null;
    this.#keep({ plays: [], winning: 0, toTheEnd: false });
  }

  /** Only after a try, which is sent again: the reply to any answer names the best play. */
  async showSolution() {
    const [{ card, take }] = this.progress.tries;
    const { best } = await this.#answer({ card, take });
    await this.#follow([best], true);
    this.#keep({ gaveUp: !this.isSolved });
  }

  /** @param {Play[]} plays @param {boolean} toTheEnd */
  async #follow(plays, toTheEnd) {
    this.line = await this.#ask(() => server.playPuzzle(this.progress.id, { plays }));
    const winning = this.line.winner === this.view.seat ? plays.length : this.progress.winning;
    this.#keep({ plays, winning, toTheEnd });
  }

  /** @param {Play} play */
  #answer(play) {
    return this.#ask(() => server.answerPuzzle(this.progress.id, play));
  }

  /** A guest whose token has ended has no streak to lose, and goes on without one.
   * @template Reply @param {() => Promise<Reply>} send */
  #ask(send) {
    return send().catch((error) => {
      if (!isSignedOut(error) || this.progress.player) throw error;
      return send();
    });
  }

  /** The answer that counted may have been given on another device, and then it comes first. */
  async #readStreak() {
    if (!username()) return;
    this.streak = await server.streak();
    const first = this.streak.today;
    if (first?.puzzle !== this.progress.id) return;
    const { card, take, correct } = first;
    const later = correct ? [] : this.progress.tries.filter((tried) => !isSame(tried, first));
    this.#keep({ tries: [{ card, take, correct }, ...later] });
  }

  /** @param {Partial<Progress>} changes */
  #keep(changes) {
    this.progress = { ...this.progress, ...changes };
    save("puzzle", this.progress);
  }
}

/** @param {Play} one @param {Play} other Both as the view's `legal` has them. */
const isSame = (one, other) => one.card === other.card && `${one.take}` === `${other.take}`;
