import {
  marked,
  withChips
} from "./chunk-43D3BCHR.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  percent,
  t,
  tryT
} from "./chunk-U5YY6NGM.js";

// web/js/review/coach.js
var LEAST_LOSS = 5e-3;
var FACTS_TOLD = 2;
var isSlip = ({ loss }) => loss >= LEAST_LOSS;
function costliest(verdicts) {
  return verdicts.filter(isSlip).sort((a, b) => b.loss - a.loss).slice(0, 3);
}
function sentence(fact) {
  const values = {
    ...fact,
    chance: "chance" in fact ? percent(fact.chance) : void 0,
    award: "award" in fact ? tryT(`award.${fact.award}`) : void 0
  };
  return tryT(`fact.${fact.kind}`, values) ?? [];
}
function reasons(about, { card, take }, sentences) {
  const what = take.length ? t("coach.taking", { card: marked([card]), take: marked(take) }) : marked([card]);
  const lead = h("b", {}, withChips(t(`coach.${about}`, { play: what })));
  return h("span", "reasons", lead, " ", sentences.slice(0, FACTS_TOLD).join(" "));
}
function explanation(verdict, played) {
  const [own, other] = ["played", "best"].map(
    (about) => (verdict.facts ?? []).filter((fact) => fact.about === about).flatMap(sentence)
  );
  return [
    reasons("played", played, own),
    isSlip(verdict) && reasons("best", verdict.best, own.length + other.length ? other : [t("coach.long_run")])
  ];
}
function price(verdict) {
  const { chance, loss } = verdict;
  const digits = Math.round(100 * chance) === Math.round(100 * (chance + loss)) ? 1 : 0;
  return isSlip(verdict) ? t("coach.cost", { chance: percent(chance, digits), best: percent(chance + loss, digits) }) : t("coach.sound", { chance: percent(chance) });
}

export {
  isSlip,
  costliest,
  explanation,
  price
};
