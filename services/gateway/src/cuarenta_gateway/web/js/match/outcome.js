// How a match ended, in words, for its last screen and its replay alike.

import { t } from "../i18n.js";
import { inPairs, namesOf, ofSide, sideOf } from "../table/sides.js";

/** @import { Sitter } from "../players.js" */
/** @import { GameEvent } from "../types.js" */

/** The award that won the match; "" if nobody won it. @param {GameEvent[]} events The last ones. */
export function decidedBy(events) {
  const award = events.findLast((event) => event.type === "award");
  if (!award || events.at(-1)?.type !== "match_finished") return "";
  return t("end.decided", { award: t(`award.${award.kind}`) });
}

/** Who won or who left; "" if the events don't end the match. A record doesn't tell a time-out from
 * leaving, so the words fit both.
 * @param {GameEvent[]} events The last ones. @param {Sitter[]} sitters
 * @param {number} own The reader's seat, or -1. */
export function outcomeOf(events, sitters, own) {
  const end = events.at(-1);
  if (end?.type === "match_abandoned")
    return end.seat === own ? t("replay.left.own") : t("replay.left", sitters[end.seat]);
  if (end?.type !== "match_finished") return "";
  const { winner, scores } = end;
  const name = namesOf(ofSide(sitters, winner));
  const score = `${scores[winner]}–${scores[1 - winner]}`;
  const who = own >= 0 && winner === sideOf(own) ? "replay.won.own" : "replay.won";
  return `${t(inPairs(sitters) ? `${who}.pair` : who, { name, score })} ${decidedBy(events)}`;
}
