// A stand-in of Cuarenta's size: 40 cards, hidden hands of five, captures by rank, 110 plays.
// It has no sums, escalera or awards to work out, which is to boardgame.io's advantage.
const { INVALID_MOVE } = require("boardgame.io/core");

const DECK = [..."A234567JQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const PLAYS_A_MATCH = 110;

function deal(G, random) {
  if (G.stock.length === 0) {
    Object.assign(G, { stock: random.Shuffle(DECK), table: [], piles: [[], []] });
  }
  G.hands = [G.stock.splice(0, 5), G.stock.splice(0, 5)];
  return G;
}

function play({ G, playerID, random }, card) {
  const hand = G.hands[playerID];
  if (!hand.includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  const twin = G.table.findIndex((lying) => lying[0] === card[0]);
  if (twin < 0) G.table.push(card);
  else G.piles[playerID].push(card, ...G.table.splice(twin, 1));
  G.plays += 1;
  if (G.hands.every((held) => held.length === 0)) deal(G, random);
}

exports.game = {
  name: "stand-in",
  disableUndo: true,
  setup: ({ random }) => deal({ stock: [], plays: 0 }, random),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => G.plays >= PLAYS_A_MATCH,
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    table: G.table,
    piles: G.piles.map((pile) => pile.length),
    stock: G.stock.length,
  }),
};
