import {
  listOf,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/table/sides.js
var SIDES = [0, 1];
var sideOf = (seat) => seat % 2;
var inPairs = (bySeat) => bySeat.length > 2;
var ofSide = (bySeat, side) => bySeat.filter((_, seat) => sideOf(seat) === side);
var namesOf = (some) => listOf(some.map(({ name }) => name));
function placeOf(seat, near, seats) {
  const places = seats > 2 ? ["near", "right", "across", "left"] : ["near", "far"];
  return places[(seat - near + seats) % seats];
}
function sideName(sitters, side) {
  const own = sitters.findIndex(({ isReader }) => isReader);
  if (own < 0 || !inPairs(sitters)) return namesOf(ofSide(sitters, side));
  return t(side === sideOf(own) ? "side.ours" : "side.theirs");
}

export {
  SIDES,
  sideOf,
  inPairs,
  ofSide,
  namesOf,
  placeOf,
  sideName
};
