// A profile's latest results, and those of its matches that anybody may replay.

import { h } from "../dom.js";
import { dateOf, t } from "../i18n.js";
import { asPlayer, opponentIn, portrait, sitter, sittersOf } from "../players.js";
import { namesOf, ofSide, sideOf } from "../table/sides.js";
import "../text/recent.js";

/** @import { PublicMatches, PublicResult } from "cuarenta-client" */
/** @import { Rival, Summary } from "../types.js" */

/** @param {PublicMatches} latest @param {Rival[]} rivals */
export function recentMatches({ results, matches }, rivals) {
  const title = h("h2", {}, t("profile.results"));
  if (!results.length) return [title, h("p", "paper", t("profile.results.none"))];
  const resultRows = results.map((result) => resultRow(result, rivals));
  const rows = matches.map((summary) => row(summary, rivals));
  return [
    title,
    h("ol", "matches latest-results", resultRows),
    h("h2", {}, t("profile.recent")),
    rows.length ? h("ol", "matches recent", rows) : h("p", "paper", t("profile.recent.none")),
    h("p", "join", t("profile.recent.note")),
  ];
}

/** @param {PublicResult} result @param {Rival[]} rivals */
function resultRow({ result, rival }, rivals) {
  const against = rival
    ? t("home.against", sitter(asPlayer(rival), rivals))
    : t("profile.results.others");
  const verdict = h("b", {}, t(`profile.result.${result}`));
  return h("li", `paper ${result}`, h("p", {}, verdict, ` · ${against}`));
}

/** @param {Summary} summary @param {Rival[]} rivals */
function row(summary, rivals) {
  const { id, seat, scores, outcome, players, started_at, tournament } = summary;
  const side = sideOf(seat);
  const opponents = players
    ? ofSide(sittersOf(players, rivals, -1), 1 - side)
    : [opponentIn(summary, rivals)];
  const result = outcome?.result ?? "none";
  const about = [
    t(tournament ? "match.tournament" : "match.anyone"),
    dateOf(started_at, { day: "numeric", month: "short", year: "numeric" }),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { class: `paper ${result}`, href: `/repeticion/${id}` },
      portrait(opponents[0]),
      h(
        "span",
        {},
        h("bdi", {}, t("home.against", { name: namesOf(opponents) })),
        h("small", {}, h("b", {}, t(`profile.result.${result}`)), ` · ${about.join(" · ")}`),
      ),
      scores && h("span", "figures", h("strong", {}, `${scores[side]}–${scores[1 - side]}`)),
    ),
  );
}
