// The rivals' talk at one table, in a place above the board that is kept for it.

import { fill, h } from "../dom.js";
import { portrait } from "../players.js";
import { preference } from "../preferences.js";
import { load, save } from "../storage.js";
import { inPairs } from "../table/sides.js";

/** @import { Sitter } from "../players.js" */
/** @import { GameEvent } from "../types.js" */

/** Time to read a line, which holds up no play and so is the same at every speed. */
const SAYING_MS = 5000;
const GREETINGS_REMEMBERED = 10;

export class Voices {
  #sitters;
  #reader;
  #heardUpTo;
  #timer = 0;
  element = h("div", { class: "saying", role: "status" });

  /** @param {Sitter[]} sitters Those who began the match.
   * @param {{seat: number, seq: number}} view The first: what came before it is old news. */
  constructor(sitters, { seat, seq }) {
    this.#sitters = sitters;
    this.#reader = seat;
    this.#heardUpTo = seq;
    if (sitters.some(({ rival }) => rival)) cues();
  }

  /** At a table of two the rival opens with its own motto, once. @param {string} match Its id. */
  greet(match) {
    const speaker = this.#sitters[1 - this.#reader];
    /** @type {string[]} */
    const greeted = load("greeted", []);
    if (inPairs(this.#sitters) || !speaker.greeting || greeted.includes(match)) return;
    save("greeted", [...greeted, match].slice(-GREETINGS_REMEMBERED));
    this.#say(speaker, speaker.greeting, SAYING_MS);
  }

  /** @param {GameEvent} event The one that the table has just shown.
   * @param {GameEvent[]} events All of the match's so far. @param {Sitter[]} seated Now. */
  async hear(event, events, seated) {
    if (event.type !== "award" && event.type !== "match_finished") return;
    if (!("seq" in event) || event.seq <= this.#heardUpTo) return;
    this.#heardUpTo = event.seq;
    if (!seated.some(({ rival }) => rival)) return;
    const saying = (await cues())?.sayingsIn(events, this.#sitters, this.#reader).get(event);
    if (!saying) return;
    const [es, en] = saying.line;
    const ms = event.type === "match_finished" ? null : SAYING_MS;
    this.#say(saying.speaker, { es, en }[preference("language")], ms);
  }

  /** @param {Sitter} speaker @param {string} line @param {number | null} ms Null to leave it up. */
  #say(speaker, line, ms) {
    if (preference("voices") === "off") return;
    const name = h("span", "unseen", `${speaker.name}: `);
    fill(this.element, h("p", {}, portrait(speaker), name, h("span", {}, line)));
    clearTimeout(this.#timer);
    if (ms) this.#timer = setTimeout(() => fill(this.element), ms);
  }
}

/** Nothing, if the voices are off or could not be fetched: the game is whole without them. */
async function cues() {
  return preference("voices") === "on" ? import("./cues.js").catch(() => null) : null;
}
