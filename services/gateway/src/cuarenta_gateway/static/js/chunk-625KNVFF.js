import {
  load,
  randomText,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/deal/witness.js
var MATCHES_KEPT = 30;
var testimonies = () => load("deals", []);
var testimonyOf = (id) => testimonies().find((testimony) => testimony.id === id);
function keep(testimony) {
  const others = testimonies().filter(({ id }) => id !== testimony.id);
  save("deals", [testimony, ...others].slice(0, MATCHES_KEPT));
}
var playText = ({ card, take = [] }) => [card, ...take.toSorted()].join(" ");
function scoringIn(events) {
  return events.flatMap((event) => {
    switch (event.type) {
      case "award":
        return `${event.seat} ${event.kind} ${event.points} ${event.granted} ${event.score}`;
      case "deck_ended":
        return `piles ${event.piles}`;
      case "match_finished":
        return `won ${event.winner} ${event.scores} ${event.zapatero}`;
      case "match_abandoned":
        return `left ${event.seat}`;
      default:
        return [];
    }
  });
}
var sawDeal = ({ seen }) => Object.keys(seen).length > 0;
function seatingIn(events) {
  const seating = { rivals: {}, cuts: {}, droppedCuts: [], rivalCut: false };
  const { rivals, cuts, droppedCuts } = seating;
  const vacate = (seat) => {
    if (seat in cuts) droppedCuts.push(cuts[seat]);
    delete cuts[seat];
    delete rivals[seat];
  };
  for (const event of events) {
    if (event.type === "match_started" && event.rival) rivals[1] = event.rival;
    else if (event.type === "deck_cut") {
      cuts[event.seat] ??= event.text;
      seating.rivalCut ||= event.seat in rivals;
    } else if (event.type === "rival_seated" || event.type === "player_left") {
      if (event.rival) rivals[event.seat] = event.rival;
      else vacate(event.seat);
    }
  }
  return seating;
}
function witness({ id, seat, commitment, rival, to_cut }, events) {
  const fresh = { id, seat, commitment, friend: rival === null, cut: null, seen: {} };
  const testimony = testimonyOf(id) ?? fresh;
  if (to_cut.includes(seat)) testimony.cut ??= randomText();
  const seating = seatingIn(events);
  testimony.course ??= { ruleset: "", ...seating, plays: [], scoring: [] };
  const { course } = testimony;
  if (sawDeal(testimony)) course.rivals = { ...seating.rivals, ...course.rivals };
  else {
    Object.assign(course, seating);
    testimony.seat = seat;
  }
  let current = { deck: 0, deal: 0, dealer: 0 };
  for (const event of events) {
    if (event.type === "match_started") course.ruleset ||= event.ruleset;
    else if (event.type === "cards_dealt") {
      current = { deck: event.deck, deal: event.deal, dealer: event.dealer };
      testimony.seen[event.seq] ??= { ...current, seat, cards: event.hand };
    } else if (event.type === "card_played" && event.seat !== seat) {
      testimony.seen[event.seq] ??= { ...current, seat: event.seat, cards: [event.card] };
    }
  }
  const plays = events.filter((event) => event.type === "card_played").map(playText);
  course.plays.push(...plays.slice(course.plays.length));
  course.scoring.push(...scoringIn(events).slice(course.scoring.length));
  const end = events.at(-1);
  const nobodyLeft = end?.type === "match_finished" || end?.type === "match_stopped";
  if (course.leaver === void 0 && nobodyLeft) course.leaver = null;
  if (course.leaver === void 0 && end?.type === "match_abandoned") course.leaver = end.seat;
  keep(testimony);
  return testimony;
}
function noteCutAccepted(id) {
  const testimony = testimonyOf(id);
  if (testimony) keep({ ...testimony, cutAccepted: true });
}

export {
  testimonyOf,
  playText,
  scoringIn,
  sawDeal,
  witness,
  noteCutAccepted
};
