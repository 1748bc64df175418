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
const isDrawback = ({ kind }) => /^(risks_|refused$|reaches_38$)/.test(kind);

/** Whether a fact is a reason to prefer its play. @param {Fact} fact @param {Fact[]} others The other play's. */
function speaksFor(fact, others) {
  const like = others.find(({ kind }) => kind === fact.kind);
  if (isDrawback(fact)) return !!like && like.chance > fact.chance;
  return fact.kind !== "takes" || !like || fact.count > like.count;
}

/** None for a kind that is newer than this client. @param {Fact} fact */
function sentence(fact) {
  const values = {
    ...fact,
    chance: percent(Number(fact.chance)),
    award: tryT(`award.${fact.award}`),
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
    (verdict.facts ?? []).filter((fact) => fact.about === about),
  );
  if (!isSlip(verdict)) return [reasons("played", played, own.flatMap(sentence))];
  // To explain a difference: what was wrong with the one play, and what speaks for the other.
  const faults = own.filter(isDrawback);
  const merits = other.filter((fact) => speaksFor(fact, own)).flatMap(sentence);
  const against = (faults.length ? faults : own.slice(0, 1)).flatMap(sentence);
  const telling = merits.filter((words) => !against.includes(words));
  return [
    reasons("played", played, against),
    reasons("best", verdict.best, telling.length ? telling : [t("coach.long_run")]),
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
