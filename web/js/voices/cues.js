// When a rival speaks, and which of its lines. That follows from the awards and the result, which
// every spectator sees too, so a line can't give a card away.

import { NO_JUEGA } from "../table/score.js";
import { sideOf } from "../table/sides.js";
import { LINES } from "./lines.js";

/** @import { Sitter } from "../players.js" */
/** @import { GameEvent } from "../types.js" */
/** @typedef {"caida_made" | "caida_suffered" | "own_38" | "your_38" | "zapatero_given"
 *   | "zapatero_suffered" | "won" | "lost"} Cue */

/** After a line, so many plays pass before a caída gets another. A deck has 40. */
const QUIET_PLAYS = 30;
const WINNING_SCORE = 40;

/** What is said in a match, by the event that prompts it. No line comes twice, and the same events
 * always give the same lines, so a page that is opened again goes on where the last one stopped.
 * @param {GameEvent[]} events From the match's start. @param {Sitter[]} firstSitters
 * @param {number} reader The seat that is spoken to. */
export function sayingsIn(events, firstSitters, reader) {
  /** @type {Map<GameEvent, {speaker: Sitter, line: [string, string]}>} */
  const sayings = new Map();
  const said = new Set();
  const sitters = [...firstSitters];
  let [plays, quietUntil, isRivalAt38] = [0, 0, false];
  for (const event of events) {
    if (event.type === "card_played") plays++;
    if (event.type === "takeover") sitters[event.seat] = event.successor;
    const prompt = promptOf(event, reader, sitters.length);
    if (!prompt || (prompt.cue.startsWith("caida") && plays < quietUntil)) continue;
    isRivalAt38 ||= prompt.cue === "own_38";
    // What a rival says of the reader's 38, it says as the one who is behind.
    if (prompt.cue === "your_38" && isRivalAt38) continue;
    const speaker = prompt.seats.map((seat) => sitters[seat]).find(({ rival }) => rival);
    const unsaid = LINES[speaker?.rival ?? ""]?.[prompt.cue].filter((line) => !said.has(line));
    if (!speaker || !unsaid?.length) continue;
    const line = unsaid[plays % unsaid.length];
    said.add(line);
    sayings.set(event, { speaker, line });
    quietUntil = plays + QUIET_PLAYS;
  }
  return sayings;
}

/** An event's cue, and the seats that may answer it. They are the reader's opponents: the lines are
 * not a partner's, who keeps quiet as partners must.
 * @param {GameEvent} event @param {number} reader @param {number} seats
 * @returns {{cue: Cue, seats: number[]} | null} */
function promptOf(event, reader, seats) {
  const [next, previous] = [(reader + 1) % seats, (reader + seats - 1) % seats];
  if (event.type === "match_finished") {
    const hasWon = event.winner !== sideOf(reader);
    const zapatero = hasWon ? "zapatero_given" : "zapatero_suffered";
    return { cue: event.zapatero ? zapatero : hasWon ? "won" : "lost", seats: [next, previous] };
  }
  // The award that wins leaves the word to the end.
  if (event.type !== "award" || !event.granted || event.score >= WINNING_SCORE) return null;
  if (event.score === NO_JUEGA)
    return sideOf(event.seat) === sideOf(reader)
      ? { cue: "your_38", seats: [previous, next] }
      : { cue: "own_38", seats: [event.seat, next, previous] };
  if (event.kind !== "caida" && event.kind !== "caida_de_ronda") return null;
  // A caída falls on the seat before, and only one between the rival and the reader is talked of.
  if (event.seat === next) return { cue: "caida_made", seats: [next] };
  return event.seat === reader ? { cue: "caida_suffered", seats: [previous] } : null;
}
