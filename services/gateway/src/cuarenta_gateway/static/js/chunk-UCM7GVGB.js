import {
  sideOf
} from "./chunk-OURGPZED.js";

// web/js/table/position.js
var EMPTY = {
  hands: [[], []],
  table: [],
  last: null,
  piles: [0, 0],
  stock: 40,
  scores: [0, 0],
  turn: null,
  dealer: null,
  muerte_subita: false,
  successors: {},
  leavers: {}
};
function landed(position, { seat, card }) {
  const hand = position.hands[seat];
  const rest = hand.includes(card) ? hand.filter((held) => held !== card) : hand.slice(1);
  return { ...position, hands: position.hands.with(seat, rest), table: [...position.table, card] };
}
function advance(position, event, reader) {
  switch (event.type) {
    case "dealer_drawn":
      return { ...position, dealer: event.dealer };
    case "cards_dealt": {
      const { dealer, stock, held, hand } = event;
      const hands = event.hands ?? held.map((size, seat) => seat === reader && hand.length ? hand : Array(size).fill(null));
      const piles = event.deal === 0 ? [0, 0] : position.piles;
      const turn = (dealer + 1) % held.length;
      return { ...position, hands, piles, dealer, stock, last: null, turn };
    }
    case "card_played": {
      const { seat, card, take } = event;
      const { hands, table } = landed(position, event);
      const gone = take.length ? [card, ...take] : [];
      const [side, next] = [sideOf(seat), (seat + 1) % hands.length];
      return {
        ...position,
        hands,
        table: table.filter((lying) => !gone.includes(lying)),
        piles: position.piles.with(side, position.piles[side] + gone.length),
        last: take.length || !hands[next].length ? null : card,
        turn: hands[next].length ? next : null,
        leavers: {}
      };
    }
    case "award":
      return { ...position, scores: position.scores.with(sideOf(event.seat), event.score) };
    case "takeover":
      return {
        ...position,
        successors: { ...position.successors, [event.seat]: event.successor },
        leavers: { ...position.leavers, [event.seat]: event.leaver }
      };
    case "deck_ended":
      return { ...position, table: [], last: null };
    case "muerte_subita": {
      const { scores, dealer, successors } = position;
      return { ...EMPTY, scores, dealer, successors, muerte_subita: true };
    }
    case "match_finished":
    case "match_abandoned":
    case "match_stopped":
      return { ...position, turn: null, last: null };
    default:
      return position;
  }
}

export {
  EMPTY,
  landed,
  advance
};
