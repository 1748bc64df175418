import { fill, h, onGameKey } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { paced } from "../preferences.js";
import { Director } from "../table/director.js";
import { EMPTY } from "../table/position.js";
import { iconButton } from "../widgets.js";

/** @import { Board } from "../table/board.js" */
/** @import { GameEvent, Position } from "../types.js" */

const BETWEEN_PLAYS_MS = 500;
const SHORTEST_GAP_MS = 250;

/** The controls that move a board through a match's steps. */
export class Viewer {
  #events;
  #onStep;
  #start;
  #running = false;
  /** Changes at each move, so that an older one knows that it was overtaken. */
  #move = 0;
  #toggle = iconButton("play", t("replay.play"), () => this.#run(!this.#running));
  /** How many plays have been made on the board. */
  at = 0;

  /** @param {GameEvent[][]} steps Each step's events. @param {Board} board
   * @param {AbortSignal} signal @param {(settled: boolean) => void} onStep
   * @param {Position} [start] Where the first step's events begin. */
  constructor(steps, board, signal, onStep, start = EMPTY) {
    this.#start = start;
    this.#events = steps;
    this.#onStep = onStep;
    this.plays = steps.length - 1;
    this.director = new Director(board, signal);
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      max: this.plays,
      "aria-label": t("replay.slider"),
      oninput: () => this.seek(this.slider.valueAsNumber),
    });
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.at - 1),
      ArrowRight: () => this.#run(false, { once: true }),
      End: () => this.seek(this.plays),
    };
    this.buttons = h(
      "div",
      "transport",
      iconButton("first", t("replay.first"), keys.Home),
      iconButton("back", t("replay.back"), keys.ArrowLeft),
      this.#toggle,
      iconButton("forward", t("replay.forward"), keys.ArrowRight),
      iconButton("last", t("replay.last"), keys.End),
    );
    onGameKey(signal, (event) => {
      if (!Object.hasOwn(keys, event.key) || !this.buttons.isConnected) return;
      event.preventDefault();
      keys[/** @type {keyof typeof keys} */ (event.key)]();
    });
    signal.addEventListener("abort", () => this.#move++);
  }

  /** Give the keyboard the button that runs it. */
  focus() {
    this.#toggle.focus({ preventScroll: true });
  }

  /** Show the plays that follow, one after another. */
  run() {
    this.#run(true);
  }

  /** Go at once to the position after `plays` plays. @param {number} plays */
  seek(plays) {
    this.#setRunning(false);
    this.#jump(plays);
    this.#stand(this.at, true);
  }

  /** @param {number} plays */
  #jump(plays) {
    this.#move++;
    this.at = Math.max(0, Math.min(this.plays, Math.trunc(plays) || 0));
    this.director.jump(this.#start, this.#events.slice(0, this.at + 1).flat());
  }

  /** @param {boolean} running @param {{once?: boolean}} [options] */
  async #run(running, { once = false } = {}) {
    this.seek(running && this.at === this.plays ? 0 : this.at);
    this.#setRunning(running);
    const move = this.#move;
    while ((running || once) && move === this.#move && this.at < this.plays) {
      this.#stand(this.at + 1, false);
      if (!(await this.director.perform(this.#events[this.at]))) return;
      this.#stand(this.at, true);
      if (once) return;
      const gap = Math.max(paced(BETWEEN_PLAYS_MS), SHORTEST_GAP_MS);
      await new Promise((resolve) => setTimeout(resolve, gap));
    }
    if (move === this.#move) this.#setRunning(false);
  }

  /** @param {number} at @param {boolean} settled Whether the cards have stopped moving. */
  #stand(at, settled) {
    this.at = at;
    this.slider.value = `${at}`;
    this.slider.ariaValueText = t("replay.position", { n: at, of: this.plays });
    this.#onStep(settled);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    const name = running ? "pause" : "play";
    this.#toggle.ariaLabel = this.#toggle.title = t(`replay.${name}`);
    fill(this.#toggle, icon(name));
  }
}
