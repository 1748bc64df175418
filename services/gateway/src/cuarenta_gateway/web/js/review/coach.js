// The coach's review in plain words. Every sentence states a fact that the server sent.

import { h } from "../dom.js";
import { percent, t, tryT } from "../i18n.js";
import { marked, withChips } from "../table/cards.js";

/** @import { Fact, Play, Verdict } from "../types.js" */

/** A smaller loss would be shown as 0 %. */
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

/** @param {Fact} fact */
function sentence(fact) {
  const values = {
    ...fact,
    chance: percent(Number(fact.chance)),
    award: tryT(`award.${fact.award}`),
  };
  return tryT(`fact.${fact.kind}`, values);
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
  const [own, better] = ["played", "best"].map((about) =>
    (verdict.facts ?? []).flatMap((fact) => (fact.about === about && sentence(fact)) || []),
  );
  if (!isSlip(verdict)) return [reasons("played", played, own)];
  // What is true of both plays explains least, so it is said once, and last.
  const shared = own.filter((words) => better.includes(words));
  /** @param {string[]} sentences */
  const telling = (sentences) => sentences.filter((words) => !shared.includes(words));
  return [
    reasons("played", played, telling(own)),
    reasons("best", verdict.best, [...telling(better), ...shared]),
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
