// What a match among strangers did to the player's rating, which season works out just after it.

import { locale, t } from "../i18n.js";
import { askUntil } from "../match/points.js";
import { server, username } from "../session.js";

/** @import { View } from "../types.js" */

/** "Tu puntaje: 1532 (+32)", once season has it; empty if `signal` aborts first.
 * @param {View} view Of a rated match that has ended. @param {AbortSignal} signal */
export async function ratingChange(view, signal) {
  const name = username();
  const point = name && (await askUntil(() => pointOf(view, name), signal));
  if (!point) return "";
  const change = point.change.toLocaleString(locale(), { signDisplay: "always" });
  return t("end.rating", { rating: point.rating, change });
}

/** @param {View} view @param {string} name */
async function pointOf({ id }, name) {
  const { ratings } = await server.ownRatings(name);
  return ratings.flatMap(({ history }) => history).find(({ match }) => match === id);
}
