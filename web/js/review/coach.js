// The coach's review in plain words. Every sentence states a fact that the server sent.

import { h } from "../dom.js";
import { percent, t, tryT } from "../i18n.js";
import { marked, withChips } from "../table/cards.js";
import "../text/review.js";

/** @import { Fact, Play, Verdict } from "../types.js" */

/** From this loss on, the server sends only the facts that favour its choice. */
const LEAST_LOSS = 0.005;
const FACTS_TOLD = 2;

/** @param {Verdict} verdict */
export const isSlip = ({ loss }) => loss >= LEAST_LOSS;

/** The three plays that gave most away, the worst first. @param {Verdict[]} verdicts */
export function costliest(verdicts) {
  return verdicts
    .filter(isSlip)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, 3);
}

/** None for a kind that is newer than this client. @param {Fact} fact */
function sentence(fact) {
  const values = {
    ...fact,
    chance: "chance" in fact ? percent(fact.chance) : undefined,
    award: "award" in fact ? tryT(`award.${fact.award}`) : undefined,
  };
  return tryT(`fact.${fact.kind}`, values) ?? [];
}

/** @param {"played" | "best"} about @param {Play} play @param {string[]} sentences */
function reasons(about, { card, take }, sentences) {
  const what = take.length
    ? t("coach.taking", { card: marked([card]), take: marked(take) })
    : marked([card]);
  const lead = h("b", {}, withChips(t(`coach.${about}`, { play: what })));
  return h("span", "reasons", lead, " ", sentences.slice(0, FACTS_TOLD).join(" "));
}

/** What was played and why it was good or bad, and the better play if there was one.
 * @param {Verdict} verdict @param {Play} played */
export function explanation(verdict, played) {
  const [own, other] = ["played", "best"].map((about) =>
    (verdict.facts ?? []).filter((fact) => fact.about === about).flatMap(sentence),
  );
  return [
    reasons("played", played, own),
    isSlip(verdict) &&
      reasons("best", verdict.best, own.length + other.length ? other : [t("coach.long_run")]),
  ];
}

/** What a play cost. @param {Verdict} verdict */
export function price(verdict) {
  const { chance, loss } = verdict;
  // One decimal, where whole figures would hide the difference.
  const digits = Math.round(100 * chance) === Math.round(100 * (chance + loss)) ? 1 : 0;
  return isSlip(verdict)
    ? t("coach.cost", { chance: percent(chance, digits), best: percent(chance + loss, digits) })
    : t("coach.sound", { chance: percent(chance) });
}
