// What a match among strangers did to the player's rating, which season works out just after it.

import { fill, h } from "../dom.js";
import { locale, t } from "../i18n.js";
import { askUntil } from "../match/points.js";
import { openly, username } from "../session.js";

/** @import { OwnRating, View } from "../types.js" */

/** @param {string} name */
export const ratingsPath = (name) => `/v1/players/${encodeURIComponent(name)}/ratings`;

/** A line for the ending, if the match is rated.
 * @param {View} view @param {AbortSignal} signal */
export function ratingChange(view, signal) {
  const name = username();
  if (!name || !view.rated) return null;
  const href = view.held.length > 2 ? "/puntaje/parejas" : "/puntaje";
  const badge = h("a", { class: "earned", href, "aria-live": "polite" }, t("end.rating.counting"));
  askUntil(() => pointOf(view, name), signal).then((point) => {
    if (!point) return;
    const change = point.change.toLocaleString(locale(), { signDisplay: "always" });
    fill(badge, t("end.rating", { rating: point.rating, change }));
  });
  return badge;
}

/** @param {View} view @param {string} name */
async function pointOf({ id }, name) {
  /** @type {{ratings: OwnRating[]}} */
  const { ratings } = await openly(ratingsPath(name));
  return ratings.flatMap(({ history }) => history).find(({ match }) => match === id);
}
