import { server } from "../session.js";

/** @import { GameEvent, PartialRecord, Step } from "../types.js" */

/** The server's account of a record, position by position.
 * @param {PartialRecord} record @returns {Promise<Step[]>} */
export async function stepsOf(record) {
  return (await server.replayRecord(record)).steps;
}

/** A step's events, with the dealt cards of the `open` seats face up.
 * @param {Step} step @param {number[]} open @returns {GameEvent[]} */
export function eventsOf({ events, hands }, open) {
  const lastDeal = events.findLast(({ type }) => type === "cards_dealt");
  return events.map((event) => {
    if (event.type !== "cards_dealt") return event;
    // A step has the hands of its last deal only; muerte súbita gathers any before it.
    const shown = event.held.map((size, seat) =>
      event === lastDeal && open.includes(seat) ? hands[seat] : Array(size).fill(null),
    );
    return { ...event, hands: shown };
  });
}
