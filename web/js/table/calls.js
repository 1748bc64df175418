// What is called out at the table when something scores, or fails to.

import { t, tryT } from "../i18n.js";
import { NO_JUEGA } from "./score.js";
import { sideName, sideOf } from "./sides.js";

/** @import { Sitter } from "../players.js" */
/** @import { Award, GameEvent, Position } from "../types.js" */
/**
 * @typedef {object} Call
 * @property {string} title
 * @property {string} detail
 * @property {"award" | "refusal" | "news"} tone
 * @property {number} [seat]
 * @property {boolean} [forSide] Whether it is about `seat`'s partner too.
 * @property {string} [points]
 */

/** The name over a call. @param {Call} call @param {Sitter[]} sitters */
export function callerOf({ seat, forSide }, sitters) {
  if (seat === undefined) return "";
  return forSide ? sideName(sitters, sideOf(seat)) : sitters[seat].name;
}

/** @param {GameEvent} event @param {Pick<Position, "piles" | "table">} position The one that the event led to.
 * @param {string} ruleset @returns {Call[]} */
export function callsFor(event, position, ruleset) {
  /** @param {"no_juega" | "muerte_subita" | "zapatero" | "count" | "cuarenta"} name
   * @param {number} [seat] @returns {Call} */
  const news = (name, seat) => ({
    title: t(`call.${name}`),
    detail: t(`call.${name}.detail`),
    tone: "news",
    seat,
    forSide: true,
  });
  switch (event.type) {
    case "award": {
      const stuck = event.granted && event.score === NO_JUEGA;
      const call = awardCall(event, position, ruleset);
      return stuck ? [call, news("no_juega", event.seat)] : [call];
    }
    case "deck_ended":
      return [news("count")];
    case "muerte_subita":
      return [news("muerte_subita")];
    case "takeover": {
      const title = t(event.reason === "idle" ? "call.timed_out" : "call.left", event.leaver);
      return [{ title, detail: t("call.left.detail", event.successor), tone: "news" }];
    }
    case "match_finished":
      // A side's number is also that of one of its seats.
      return [
        ...(ruleset === "quito" ? [news("cuarenta", event.winner)] : []),
        ...(event.zapatero ? [news("zapatero", 1 - event.winner)] : []),
      ];
    default:
      return [];
  }
}

/** @param {Award} award @param {Pick<Position, "piles" | "table">} position @param {string} ruleset
 * @returns {Call} */
function awardCall({ seat, kind, points, granted, reason, score }, { piles, table }, ruleset) {
  const [pile, other] = [piles[sideOf(seat)], piles[1 - sideOf(seat)]];
  const even = pile + (pile % 2);
  const values = { pile, other, even, points, discount: even - points };
  // A ruleset has words of its own only where the season's would not be true.
  const ownDetail = tryT(`${ruleset}.call.${kind}.detail`, values);
  const usual = ownDetail ?? t(`call.${kind}.detail`, values);
  const forSide = kind === "carton" || kind === "dos_por_dar";
  const call = { title: tryT(`${ruleset}.call.${kind}`) ?? t(`call.${kind}`), seat, forSide };
  if (!granted) {
    const why = t(`refusal.${reason ?? "no_juega"}`, { score, points });
    const detail = kind === "carton" ? `${usual} ${why}` : why;
    return { ...call, detail, tone: "refusal", points: t("call.refused") };
  }
  let detail = usual;
  if (kind === "caida" && table.length === 0)
    detail = [ownDetail, t("call.caida.clean")].filter(Boolean).join(" ");
  // The old taunt is worn out if it comes every time.
  else if (kind === "caida" && score % 6 === 0 && !ownDetail) detail = t("call.caida.taunt");
  return { ...call, detail, tone: "award", points: kind === "mesa" ? "" : `+${points}` };
}
