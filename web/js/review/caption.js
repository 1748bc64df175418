import { h } from "../dom.js";
import { callsFor } from "../table/calls.js";
import { dealText, wordsFor } from "../table/log.js";

/** @import { Board } from "../table/board.js" */
/** @import { GameEvent, Position } from "../types.js" */

/** A step's play and what it scored, whatever deal or count followed it.
 * @param {Pick<Position, "piles" | "table"> & {events: GameEvent[]}} step @param {Board} board */
export function caption(step, { sitters, ruleset }) {
  const [play, next] = step.events;
  if (play.type !== "card_played")
    return step.events
      .filter((event) => event.type === "cards_dealt")
      .slice(-1)
      .map(dealText);
  const [call] = next?.type === "award" ? callsFor(next, step, ruleset) : [];
  return [
    h("bdi", {}, `${sitters[play.seat].name}: `),
    ...wordsFor(play),
    call && h("strong", {}, ` ${call.title} ${call.points}`),
  ];
}
