import "./chunk-VTVRFLOM.js";
import {
  portrait,
  roster,
  tallyText
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  link,
  message,
  page
} from "./chunk-KP67M3JX.js";
import {
  openly,
  refused
} from "./chunk-745DHH25.js";
import {
  h,
  svg
} from "./chunk-ZA4XNTCA.js";
import {
  dateOf,
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/strangers/rating.js
var STEP = 50;
function ratingCard({ seats, rating, provisional, played, history }) {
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
      provisional && h("small", "provisional", t("ratings.provisional"))
    ),
    history.length > 0 && graph(history)
  );
}
function graph(history) {
  const ratings = history.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const [bottom, top] = [Math.floor(low / STEP) * STEP, (Math.floor(high / STEP) + 1) * STEP];
  const points = ratings.map((rating, index) => [
    ratings.length > 1 ? 100 * index / (ratings.length - 1) : 50,
    100 * (top - rating) / (top - bottom)
  ]);
  const [first, last] = [history[0], history[history.length - 1]];
  const label = t("ratings.graph", {
    n: ratings.length,
    first: first.rating,
    last: last.rating,
    low,
    high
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
        d: points.slice(-30).map((point) => `M${point}h0`).join("")
      })
    ),
    h(
      "div",
      "days",
      [...new Set(days)].map((day) => h("span", {}, day))
    )
  );
}

// web/js/screens/profile.js
async function profile({ query }) {
  const name = query.get("nombre")?.trim() ?? "";
  const [rivals, found] = await Promise.all([roster(), statisticsOf(name)]);
  const toTable = link("/tabla", t("standings.title"));
  if (!found) return message(t("profile.title"), t("profile.unknown"), toTable);
  const { ratings } = await openly(`/v1/players/${encodeURIComponent(name)}/ratings`);
  const { awards } = found;
  const totals = (
    /** @type {const} */
    [
      ["matches", found.matches],
      ["wins", found.wins],
      ["losses", found.losses],
      ["abandoned", found.abandoned],
      ["zapateros", found.zapateros],
      ["caidas", awards.caida + awards.caida_de_ronda],
      ["limpias", awards.limpia],
      ["rondas", awards.ronda]
    ]
  );
  const met = rivals.flatMap(
    (rival) => found.rivals.filter(({ id }) => id === rival.id).map((tally) => record(rival, tally))
  );
  return page(
    found.username,
    "medium profile",
    found.bot && h("p", "lead", t("profile.bot")),
    h(
      "dl",
      "paper totals",
      totals.map(
        ([key, count]) => h("div", {}, h("dt", {}, t(`profile.${key}`)), h("dd", {}, count))
      )
    ),
    h("p", "join", t("profile.note")),
    ratings.length > 0 && h("h2", {}, t("ratings.rating")),
    ratings.map(ratingCard),
    h("h2", {}, t("profile.rivals")),
    met.length ? h("ol", "matches", met) : h("p", "paper", t("profile.unmet")),
    h("div", "actions", toTable)
  );
}
async function statisticsOf(name) {
  try {
    return name ? await openly(`/v1/players/${encodeURIComponent(name)}`) : null;
  } catch (error) {
    if (refused(error, "not_found")) return null;
    throw error;
  }
}
function record({ id, name }, tally) {
  return h(
    "li",
    "paper",
    portrait({ picture: `rivals/${id}` }),
    h("span", {}, h("bdi", {}, name), h("small", {}, tallyText(tally)))
  );
}
export {
  profile
};
