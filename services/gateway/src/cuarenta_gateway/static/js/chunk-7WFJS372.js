import {
  askUntil
} from "./chunk-WIO5XUOA.js";
import {
  openly,
  username
} from "./chunk-745DHH25.js";
import {
  locale,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/strangers/change.js
var ratingsPath = (name) => `/v1/players/${encodeURIComponent(name)}/ratings`;
async function ratingChange(view, signal) {
  const name = username();
  const point = name && await askUntil(() => pointOf(view, name), signal);
  if (!point) return "";
  const change = point.change.toLocaleString(locale(), { signDisplay: "always" });
  return t("end.rating", { rating: point.rating, change });
}
async function pointOf({ id }, name) {
  const { ratings } = await openly(ratingsPath(name));
  return ratings.flatMap(({ history }) => history).find(({ match }) => match === id);
}

export {
  ratingsPath,
  ratingChange
};
