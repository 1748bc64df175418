// Each of the coach's facts as a sentence.

import { listOf, locale, percent, t, tryT } from "../i18n.js";
import "../text/review.js";

/** @import { Fact } from "../types.js" */

/** "1,3 puntos". @param {"points" | "cards"} unit @param {number} amount */
function quantity(unit, amount) {
  const size = Math.abs(amount);
  return t(`coach.${unit}`, { n: size === 1 ? size : size.toLocaleString(locale()) });
}

/** @param {Extract<Fact, {kind: "gains"}>} fact */
function gains(fact) {
  /** @param {number} sign */
  const amounts = (sign) =>
    /** @type {const} */ (["points", "cards"]).flatMap((unit) => {
      const amount = fact[unit] ?? 0;
      return Math.sign(amount) === sign ? quantity(unit, amount) : [];
    });
  const [price] = amounts(-1);
  return t(fact.exact ? "fact.gains.exact" : `fact.gains.${fact.until}`, {
    gain: listOf(amounts(1)),
    price: price ? t("fact.gains.price", { price }) : "",
  });
}

/** Null for a kind that is newer than this client. @param {Fact} fact */
export function sentence(fact) {
  if (fact.kind === "gains") return gains(fact);
  if (fact.kind === "gains_at_count")
    return t("fact.gains_at_count", { points: quantity("points", fact.points) });
  if (fact.kind === "ends_deck")
    return t("fact.ends_deck", { scores: fact.scores.join("–"), instead: fact.instead.join("–") });
  if ("instead" in fact) {
    const isSure = Math.abs(fact.chance - fact.instead) === 1;
    return tryT(`fact.${fact.kind}${isSure ? ".sure" : ""}`, {
      chance: percent(fact.chance),
      instead: percent(fact.instead),
      until: tryT(`coach.within.${fact.until}`),
    });
  }
  return tryT(`fact.${fact.kind}`, {
    ...fact,
    chance: "chance" in fact ? percent(fact.chance) : undefined,
    award: "award" in fact ? tryT(`award.${fact.award}`) : undefined,
  });
}
