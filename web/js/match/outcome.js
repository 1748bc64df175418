// How a match ended, in words. The server decides the outcome, and every screen tells it from here.

import { t } from "../i18n.js";
import { inPairs, namesOf, ofSide } from "../table/sides.js";

/** @import { Sitter } from "../players.js" */
/** @import { Ended, GameEvent, Outcome } from "../types.js" */

/** What ended a match that was not played out, and whose doing it was.
 * @param {Ended} match @param {Sitter[]} sitters As they sat at the end. */
export function causeOf(
  { outcome: { cause, result }, seat, abandoned, absent, declined },
  sitters,
) {
  if (declined && seat !== null) return t("cause.declined", sitters[1 - seat]);
  if (cause === "left" || cause === "timed_out") {
    if (abandoned !== seat) return t(`cause.${cause}`, sitters[abandoned ?? 0]);
    return t(`cause.${cause}.${result === "none" ? "early" : "own"}`);
  }
  if (cause !== "no_show") return t(`cause.${cause}`);
  if (seat !== null && absent.includes(seat)) return t("cause.no_show.own");
  const name = namesOf(absent.map((each) => sitters[each]));
  return t(absent.length > 1 ? "cause.no_show.several" : "cause.no_show", { name });
}

/** Whom such a match counts for. @param {Outcome} outcome @param {Sitter[]} sitters */
export function worthOf({ winner, result }, sitters) {
  if (result) return t(`worth.${result}`);
  if (winner === null) return t("worth.none");
  return t("worth.theirs", { name: namesOf(ofSide(sitters, winner)) });
}

/** The award that won the match; "" if no play won it. @param {GameEvent[]} events The last ones. */
export function decidedBy(events) {
  const award = events.findLast((event) => event.type === "award");
  if (!award || !events.some(({ type }) => type === "match_finished")) return "";
  return t("end.decided", { award: t(`award.${award.kind}`) });
}

/** The whole of it, in a sentence or two. @param {Ended} match @param {Sitter[]} sitters */
export function storyOf(match, sitters) {
  const { outcome, scores } = match;
  const { cause, winner, result } = outcome;
  if (cause !== "played" || winner === null || !scores)
    return `${causeOf(match, sitters)}. ${worthOf(outcome, sitters)}`;
  const name = namesOf(ofSide(sitters, winner));
  const score = `${scores[winner]}–${scores[1 - winner]}`;
  const who = result === "won" ? "story.won.own" : "story.won";
  return t(inPairs(sitters) ? `${who}.pair` : who, { name, score });
}

/** @template {{outcome: Outcome | null}} Match
 * @param {Match} match @returns {match is Match & {outcome: Outcome}} */
export const hasEnded = (match) => match.outcome !== null;

/** Whether the reader left a table of four that went on without them. @param {Ended} match */
export const wasReplaced = ({ outcome }) =>
  outcome.result === "abandoned" && outcome.winner === null;
