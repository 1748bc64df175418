// The coach's review in plain words. Every sentence states a verdict or a fact that the server sent.

import { h } from "../dom.js";
import { listOf, percent, t, tryT } from "../i18n.js";
import { marked, withChips } from "../table/cards.js";
import { sentence } from "./facts.js";
import "../text/review.js";

/** @import { Choice, Fact, Play, Verdict } from "../types.js" */

/** How many of the facts about each play are told, and never fewer than reach the expected gain. */
const FACTS_TOLD = { played: 1, best: 2 };
const VERDICTS = /** @type {const} */ (["sound", "slip", "unclear", "forced", "lost", "won"]);

/** @param {Verdict | Choice} weighed */
export const isSlip = ({ verdict }) => verdict === "slip";

/** The three plays that gave most away, the worst first. @param {Verdict[]} verdicts */
export function costliest(verdicts) {
  return verdicts
    .filter(isSlip)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, 3);
}

/** How many plays got each verdict. @param {Verdict[]} verdicts */
export function tally(verdicts) {
  const counts = VERDICTS.flatMap((kind) => {
    const n = verdicts.filter(({ verdict }) => verdict === kind).length;
    return n ? t(`coach.count.${kind}`, { n }) : [];
  });
  return t("coach.tally", { counts: listOf(counts) });
}

/** The one of a slip's choices that is `play`. @param {Verdict} slip @param {Play} play */
export function choiceOf({ choices }, { card, take }) {
  const taken = `${take.toSorted()}`;
  const found = choices?.find((each) => each.card === card && `${each.take.toSorted()}` === taken);
  return /** @type {Choice} */ (found);
}

/** A play, with its cards as `withChips` reads them. @param {Play} play */
export function playText({ card, take }) {
  return take.length
    ? t("coach.taking", { card: marked([card]), take: marked(take) })
    : marked([card]);
}

/** @param {Fact[]} facts @param {"played" | "best"} about */
function sentences(facts, about) {
  const known = facts.filter((fact) => fact.about === about && sentence(fact));
  const toTheGain = known.findIndex(({ kind }) => kind === "gains") + 1;
  // With no better play to explain, the one that was made has its room.
  const room = facts.some((fact) => fact.about === "best") ? FACTS_TOLD[about] : FACTS_TOLD.best;
  return known.slice(0, Math.max(room, toTheGain)).map(sentence);
}

/** @param {"played" | "tried" | "best"} lead @param {Play} play
 * @param {(string | null)[]} told */
function reasons(lead, play, told) {
  const words = h("b", {}, withChips(t(`coach.${lead}`, { play: playText(play) })));
  return h("span", "reasons", words, " ", told.join(" "));
}

/** What was played and why it was good or bad, and the better play if there was one.
 * @param {Verdict | Choice} weighed @param {Play} played @param {Play} best
 * @param {"played" | "tried"} [lead] */
export function explanation({ verdict, facts }, played, best, lead = "played") {
  // In a match that is all but decided, a play's merits would read as praise.
  const isDecided = verdict === "lost" || verdict === "won";
  const told = isDecided ? facts.filter(({ kind }) => kind === "passes_up") : facts;
  if (verdict === "unclear") return [reasons(lead, played, [t("coach.not_borne_out")])];
  const [own, other] = [sentences(told, "played"), sentences(told, "best")];
  return [
    reasons(lead, played, own),
    verdict === "slip" &&
      reasons("best", best, own.length + other.length ? other : [t("coach.no_reason")]),
  ];
}

/** Why a slip's better play is better. @param {Verdict} slip @param {Play} tried One as good. */
export function merits({ facts }, tried) {
  return reasons("tried", tried, sentences(facts, "best"));
}

/** Two chances, with one decimal where whole figures would hide the difference.
 * @param {number} chance @param {number} other */
export function sideBySide(chance, other) {
  const digits = Math.round(100 * chance) === Math.round(100 * other) && chance !== other ? 1 : 0;
  return { chance: percent(chance, digits), other: percent(other, digits) };
}

/** The verdict, with the chance that the play left.
 * @param {Verdict | Choice} weighed @param {"played" | "tried"} [lead] */
export function headline({ verdict, chance, loss }, lead = "played") {
  const figures =
    verdict === "slip"
      ? sideBySide(chance, Math.min(chance + loss, 1))
      : { chance: percent(chance) };
  if (verdict === "slip" && lead === "tried") return t("coach.retry.slip", figures);
  return tryT(`coach.verdict.${verdict}`, figures) ?? t("coach.verdict.other", figures);
}
