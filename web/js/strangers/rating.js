// One of an account's ratings, with a graph of its latest matches.

import { h, svg } from "../dom.js";
import { dateOf, t } from "../i18n.js";
import "../text/lists.js";

/** @import { OwnRating } from "../types.js" */

/** The graph's edges are multiples of this, so that a small change looks small. */
const STEP = 50;

/** @param {OwnRating} own */
export function ratingCard({ seats, rating, provisional, played, history }) {
  const href = seats > 2 ? "/puntaje/parejas" : "/puntaje";
  return h(
    "section",
    "paper stack rating",
    h(
      "header",
      {},
      h("h3", {}, h("a", { href }, t(seats > 2 ? "ratings.4" : "ratings.2"))),
      h("strong", {}, rating),
      h("span", "hint", t("ratings.played", { n: played })),
      provisional && h("small", "provisional", t("ratings.provisional")),
    ),
    history.length > 0 && graph(history),
  );
}

/** @param {OwnRating["history"]} history */
function graph(history) {
  const ratings = history.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const [bottom, top] = [Math.floor(low / STEP) * STEP, (Math.floor(high / STEP) + 1) * STEP];
  const points = ratings.map((rating, index) => [
    ratings.length > 1 ? (100 * index) / (ratings.length - 1) : 50,
    (100 * (top - rating)) / (top - bottom),
  ]);
  const [first, last] = [history[0], history[history.length - 1]];
  const label = t("ratings.graph", {
    n: ratings.length,
    first: first.rating,
    last: last.rating,
    low,
    high,
  });
  const days = [first, last].map(({ at }) => dateOf(at, { day: "numeric", month: "short" }));
  return h(
    "div",
    { class: "rating-graph", role: "img", "aria-label": label },
    h("div", "scale", h("span", {}, top), h("span", {}, bottom)),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { d: `M${points.join(" ")}` }),
      // A line of no length is drawn as its round cap, which the stretched picture doesn't distort.
      svg("path", {
        class: "dots",
        d: points
          .slice(-30)
          .map((point) => `M${point}h0`)
          .join(""),
      }),
    ),
    h(
      "div",
      "days",
      [...new Set(days)].map((day) => h("span", {}, day)),
    ),
  );
}
