import {
  server
} from "./chunk-745DHH25.js";

// web/js/table/steps.js
async function stepsOf(record) {
  return (await server.request("POST", "/v1/replays", record)).steps;
}
function eventsOf({ events, hands }, open) {
  const lastDeal = events.findLast(({ type }) => type === "cards_dealt");
  return events.map((event) => {
    if (event.type !== "cards_dealt") return event;
    const shown = event.held.map(
      (size, seat) => event === lastDeal && open.includes(seat) ? hands[seat] : Array(size).fill(null)
    );
    return { ...event, hands: shown };
  });
}

export {
  stepsOf,
  eventsOf
};
