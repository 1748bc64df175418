// How things stand, and why a line ends as it does. The words retell the server's steps, and judge nothing.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { marked, withChips } from "../table/cards.js";

/** @import { PuzzleLine } from "cuarenta-client" */
/** @import { Attempt } from "./attempt.js" */

/** @param {Attempt} attempt */
export function verdictOn({ view, line, progress, streak, isSolved, isSettled, isLost, isOver }) {
  /** @param {string} look @param {string} title @param {string} text */
  const said = (look, title, text) => [h("strong", look, title), " ", ...withChips(text)];
  if (!line) {
    if (isSolved) return said("right", t("puzzle.solved"), t("puzzle.solved.again"));
    // On a small phone the player's own score is below the fold.
    const scores = `${view.scores[view.seat]}–${view.scores[1 - view.seat]}`;
    const tried = [...new Set(progress.tries.map(({ card }) => card))];
    if (tried.length && !isSettled)
      return withChips(t("puzzle.task.again", { scores, tried: marked(tried) }));
    return [t(streak && !streak.today ? "puzzle.task.counts" : "puzzle.task", { scores })];
  }
  const ending = endingOf(line, view.seat);
  if (isLost) {
    const title = t(progress.winning ? "puzzle.slip" : "puzzle.wrong");
    return said("wrong", title, line.rest.length ? `${t("puzzle.at_best")} ${ending}` : ending);
  }
  if (progress.toTheEnd) {
    const card = marked([progress.plays[0].card]);
    return withChips(`${t("puzzle.solution.is", { card })} ${ending}`);
  }
  if (isOver) return said("right", t("puzzle.won"), ending);
  return said("right", t("puzzle.right"), t("puzzle.right.go_on"));
}

/** Sentences, with their cards as `withChips` reads them.
 * @param {PuzzleLine} line @param {number} seat The player's. */
function endingOf({ steps, rest, winner }, seat) {
  const all = [...steps, ...rest];
  const { awards, play, piles } = all[all.length - 1];
  const own = awards.find((award) => award.seat === seat && award.kind === "carton");
  const shortfall = own
    ? t(own.granted ? "puzzle.why.small" : "puzzle.why.refused", { ...own, pile: piles[seat] })
    : t("puzzle.why.no_carton", { pile: piles[seat] });
  const deciding = awards.findLast(({ granted }) => granted);
  if (winner === null || !deciding || !play) return `${t("puzzle.why.nobody")} ${shortfall}`;
  const whose = winner === seat ? "own" : "rival";
  const values = {
    card: marked([play.card]),
    laid: marked([all[all.length - 2]?.last ?? play.card]),
    pile: piles[winner],
    points: deciding.points,
  };
  const { kind } = deciding;
  if (kind === "caida" && whose === "rival" && rest.length) return t("puzzle.why.cornered", values);
  return t(
    `puzzle.why.${whose}.${kind === "carton" || kind === "limpia" ? kind : "caida"}`,
    values,
  );
}
