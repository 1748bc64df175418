// A puzzle's table: one to play at, or one on which the server's line is stepped through.

import { fill, h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { Viewer } from "../review/viewer.js";
import { Board } from "../table/board.js";
import { Director } from "../table/director.js";
import { Picker } from "../table/picker.js";
import { EMPTY } from "../table/position.js";
import { button, notify } from "../widgets.js";
import { verdictOn } from "./reasons.js";
import { seenByRank } from "./seen.js";
import { dayOf, openSharing } from "./sharing.js";

/** @import { PuzzleLine } from "cuarenta-client" */
/** @import { Card, Position, Step } from "../types.js" */
/** @import { Attempt } from "./attempt.js" */

export class PuzzleTable {
  #attempt;
  /** Aborts when another board is put up. */
  #onShow = new AbortController();
  /** @type {Picker | null} */
  #picker = null;
  #words = h("p", { role: "status" });
  #seen = h("ol", { class: "seen", "aria-label": t("puzzle.seen") });
  #actions = h("div", "actions");
  #scene = h("div", "puzzle-scene");
  parts = [h("div", "paper advice", this.#words, this.#seen, this.#actions), this.#scene];
  /** The day, and an account's streak. */
  note = h("span");
  log = h("div");

  /** @param {Attempt} attempt @param {AbortSignal} signal */
  constructor(attempt, signal) {
    this.#attempt = attempt;
    signal.addEventListener("abort", () => this.#onShow.abort());
    this.#open();
  }

  /** Put up a board for the attempt as it stands.
   * @param {number} [runFrom] The play from which a line runs. Without it, its end is shown. */
  #open(runFrom) {
    this.#onShow.abort();
    this.#onShow = new AbortController();
    const { view, line, progress } = this.#attempt;
    const you = { name: t("you"), picture: "player", isReader: true };
    const rival = { name: "Mama Rosa", picture: "rivals/mama-rosa" };
    const options = { playable: !progress.toTheEnd, ruleset: view.ruleset };
    const board = new Board(view.seat === 0 ? [you, rival] : [rival, you], view.seat, options);
    fill(this.#scene, board.element);
    if (line && progress.toTheEnd) this.#watch(board, line, runFrom);
    else this.#sitAt(board);
    this.#settle();
  }

  /** @param {Board} board */
  #sitAt(board) {
    const attempt = this.#attempt;
    const director = new Director(board, this.#onShow.signal);
    fill(this.log, director.log.list);
    director.jump(this.#start(), eventsIn(attempt.line?.steps ?? []));
    this.#picker = new Picker(board, this.#onShow.signal, async (play) => {
      const shown = attempt.line?.steps.length;
      if (!(await this.#ask(() => attempt.play(play)))) return;
      this.#picker?.wait("");
      const performed = director.perform(eventsIn(attempt.line?.steps.slice(shown) ?? []));
      if (await performed) this.#settle();
    });
  }

  /** @param {Board} board @param {PuzzleLine} line @param {number} [runFrom] */
  #watch(board, { steps, rest }, runFrom) {
    this.#picker = null;
    const events = [[], ...[...steps, ...rest].map((step) => step.events)];
    const start = this.#start(steps[0].hands[1 - board.near]);
    const tell = () => fill(board.prompt, h("p", "status", viewer.slider.ariaValueText));
    const viewer = new Viewer(events, board, this.#onShow.signal, tell, start);
    fill(this.log, viewer.director.log.list);
    this.#scene.prepend(viewer.buttons);
    viewer.seek(runFrom ?? viewer.plays);
    if (runFrom === undefined) return;
    viewer.run();
    viewer.focus();
  }

  /** @param {Card[]} [rivals] The rival's hand, to lay it face up. @returns {Position} */
  #start(rivals) {
    const { seat, hand, held, table, last, piles, stock, scores, turn, dealer } =
      this.#attempt.view;
    const hands = held.map((n, at) => (at === seat ? hand : (rivals ?? Array(n).fill(null))));
    return { ...EMPTY, hands, table, last, piles, stock, scores, turn, dealer };
  }

  /** Offer nothing while the server is asked.
   * @param {() => unknown} request @returns {Promise<boolean>} Whether to show what came of it. */
  async #ask(request) {
    const { signal } = this.#onShow;
    fill(this.#actions);
    try {
      await request();
      return !signal.aborted;
    } catch (error) {
      notify(explain(error));
      if (!signal.aborted) this.#settle();
      return false;
    }
  }

  /** Say how things stand, and offer what can be done next. */
  #settle() {
    const { view, line, progress, streak, isLost, isOver } = this.#attempt;
    const days = streak && t("puzzle.streak", { n: streak.days });
    this.note.textContent = [dayOf(progress.id), days].filter(Boolean).join(" · ");
    fill(this.#words, verdictOn(this.#attempt));
    const played = line?.steps.flatMap(({ play }) => (play ? [play.card] : [])) ?? [];
    fill(this.#seen, seenByRank([...view.seen, ...view.hand, ...view.table, ...played]));
    this.#seen.hidden = isLost || isOver;
    fill(this.#actions, this.#choices());
    // On a short screen the player may have scrolled down to the hand.
    if (isLost || isOver) this.#words.scrollIntoView({ block: "nearest" });
    if (!isOver) return this.#picker?.ask(line?.steps.at(-1)?.legal ?? view.legal);
    this.#picker?.wait("");
    if (!progress.toTheEnd) this.#actions.querySelector("button")?.focus({ preventScroll: true });
  }

  #choices() {
    const attempt = this.#attempt;
    const { line, isSettled, isLost, isOver } = attempt;
    /** @param {() => unknown} change @param {number} [runFrom] */
    const reopen = (change, runFrom) => async () => {
      this.#picker?.wait("");
      if (await this.#ask(change)) this.#open(runFrom);
    };
    const watch = reopen(() => attempt.playToTheEnd(), line?.steps.length);
    const again = reopen(() => attempt.goBack());
    const solution = reopen(() => attempt.showSolution(), 0);
    const mayShare = isSettled && !isLost && (isOver || !line);
    return [
      mayShare && button(t("puzzle.share"), () => openSharing(attempt), "primary"),
      isLost && !isOver && button(t("puzzle.watch"), watch, "primary"),
      (isLost || isOver) && button(t("puzzle.again"), again, isLost && isOver ? "primary" : ""),
      isLost && button(t("puzzle.solution"), solution),
    ];
  }
}

/** @param {Step[]} steps */
const eventsIn = (steps) => steps.flatMap(({ events }) => events);
