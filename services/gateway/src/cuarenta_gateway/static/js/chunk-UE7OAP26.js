import {
  inPairs,
  namesOf,
  ofSide
} from "./chunk-OURGPZED.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/outcome.js
function causeOf({ outcome: { cause, result }, seat, abandoned, absent }, sitters) {
  if (cause === "left" || cause === "timed_out") {
    if (abandoned !== seat) return t(`cause.${cause}`, sitters[abandoned ?? 0]);
    return t(`cause.${cause}.${result === "none" ? "early" : "own"}`);
  }
  if (cause !== "no_show") return t(`cause.${cause}`);
  if (seat !== null && absent.includes(seat)) return t("cause.no_show.own");
  const name = namesOf(absent.map((each) => sitters[each]));
  return t(absent.length > 1 ? "cause.no_show.several" : "cause.no_show", { name });
}
function worthOf({ winner, result }, sitters) {
  if (result) return t(`worth.${result}`);
  if (winner === null) return t("worth.none");
  return t("worth.theirs", { name: namesOf(ofSide(sitters, winner)) });
}
function decidedBy(events) {
  const award = events.findLast((event) => event.type === "award");
  if (!award || !events.some(({ type }) => type === "match_finished")) return "";
  return t("end.decided", { award: t(`award.${award.kind}`) });
}
function storyOf(match, sitters) {
  const { outcome, scores } = match;
  const { cause, winner, result } = outcome;
  if (cause !== "played" || winner === null || !scores)
    return `${causeOf(match, sitters)}. ${worthOf(outcome, sitters)}`;
  const name = namesOf(ofSide(sitters, winner));
  const score = `${scores[winner]}–${scores[1 - winner]}`;
  const who = result === "won" ? "story.won.own" : "story.won";
  return t(inPairs(sitters) ? `${who}.pair` : who, { name, score });
}
var hasEnded = (match) => match.outcome !== null;
var wasReplaced = ({ outcome }) => outcome.result === "abandoned" && outcome.winner === null;

export {
  causeOf,
  worthOf,
  decidedBy,
  storyOf,
  hasEnded,
  wasReplaced
};
