// What is called out at the table when something scores, or fails to.

import { t } from "../i18n.js";
import { NO_JUEGA } from "./seat.js";

/** @import { Award, GameEvent, Position } from "../types.js" */
/** @typedef {{title: string, detail: string, tone: "award" | "refusal" | "news" | "greeting", seat?: number, points?: string}} Call */

/** @param {GameEvent} event @param {Position} position The one that the event led to.
 * @returns {Call[]} */
export function callsFor(event, position) {
  /** @param {"no_juega" | "muerte_subita" | "zapatero" | "count"} name
   * @param {number} [seat] @param {Record<string, number>} [values] @returns {Call} */
  const news = (name, seat, values) => ({
    title: t(`call.${name}`),
    detail: t(`call.${name}.detail`, values),
    tone: "news",
    seat,
  });
  switch (event.type) {
    case "award": {
      const stuck = event.granted && event.score === NO_JUEGA;
      return [awardCall(event, position), ...(stuck ? [news("no_juega", event.seat)] : [])];
    }
    case "deck_ended":
      return [news("count", undefined, { n: event.cleared.length })];
    case "muerte_subita":
      return [news("muerte_subita")];
    case "match_finished":
      return event.zapatero ? [news("zapatero", 1 - event.winner)] : [];
    default:
      return [];
  }
}

/** @param {Award} award @param {Position} position @returns {Call} */
function awardCall({ seat, kind, points, granted, reason, score }, { piles, table }) {
  const pile = piles[seat];
  const even = pile + (pile % 2);
  const sum = { pile, even, points, discount: even - points };
  const title = t(`call.${kind}`);
  if (!granted) {
    const why = t(`refusal.${reason ?? "no_juega"}`, { score, points });
    const detail = kind === "carton" ? `${t("call.carton.detail", sum)} ${why}` : why;
    return { title, detail, tone: "refusal", seat, points: t("call.refused") };
  }
  const swept = kind === "caida" && table.length === 0;
  // The old taunt is worn out if it comes every time.
  const taunt = kind === "caida" && score % 6 === 0 && "call.caida.taunt";
  const detail = t(swept ? "call.caida.clean" : taunt || `call.${kind}.detail`, sum);
  return { title, detail, tone: "award", seat, points: kind === "mesa" ? "" : `+${points}` };
}
