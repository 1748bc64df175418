import {
  growingList
} from "./chunk-IYZC6BEX.js";
import {
  resultOf
} from "./chunk-WIO5XUOA.js";
import "./chunk-VTVRFLOM.js";
import {
  dailyLimit
} from "./chunk-LQTYUCP5.js";
import {
  causeOf,
  hasEnded
} from "./chunk-UE7OAP26.js";
import {
  companyIn,
  lastSitters
} from "./chunk-YTVBEKQ4.js";
import {
  opponentIn,
  portrait,
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-GTHZ35A3.js";
import {
  sideOf
} from "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  joinPrompt,
  link,
  page
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  username
} from "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  dateOf,
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/history.js
var UNPLAYED = ["cancelled", "expired", "no_show"];
async function matchHistory({ place, signal }) {
  const rivals = await roster();
  const list = h("ol", "matches");
  const limit = username() ? dailyLimit() : Promise.resolve(null);
  function points(summary) {
    if (summary.season_points === null) return null;
    const figure = h("small");
    resultOf(summary, limit, signal).then((result) => {
      if (result)
        fill(
          figure,
          t(result.counted ? "history.points" : "history.over_limit", { n: result.points })
        );
    });
    return figure;
  }
  const more = hasSession() && await growingList(place, {
    step: 20,
    async read(query) {
      const { matches, next } = await api("GET", `/v1/me/matches${query}`);
      return { rows: matches, next };
    },
    keyOf: ({ id }) => id,
    draw: (rows) => fill(
      list,
      rows.map((summary) => entry(summary, rivals, points(summary)))
    )
  });
  const empty = h(
    "div",
    "paper stack",
    h("p", {}, t("history.empty")),
    link("/rivales", t("history.first"), "primary")
  );
  return page(
    t("history.title"),
    "medium",
    list.childElementCount ? list : empty,
    more,
    !username() && joinPrompt(t("history.guest_note"))
  );
}
var wasFull = ({ opponent_kind, players }) => players ? players.every((player) => player?.kind) : !!opponent_kind;
function verdictOn(summary, rivals) {
  if (!hasEnded(summary))
    return h("b", {}, t(summary.status === "waiting" ? "history.waiting" : "history.live"));
  const { outcome, players, seat } = summary;
  const sitters = players ? lastSitters(players, rivals, seat) : Array(2).fill(opponentIn(summary, rivals));
  const result = h("b", {}, t(`history.${outcome.result ?? "none"}`));
  return [result, outcome.cause !== "played" && ` · ${causeOf(summary, sitters)}`];
}
function entry(summary, rivals, points) {
  const { id, seat, scores, started_at, players, ruleset } = summary;
  const who = wasFull(summary) ? (players ? companyIn : opponentIn)(summary, rivals) : { name: t(summary.strangers ? "anyone.searching" : "history.invite"), picture: "friend" };
  const { outcome } = summary;
  const isLive = !outcome;
  const isUnused = !!outcome && (!wasFull(summary) || UNPLAYED.includes(outcome.cause));
  const href = !isUnused && `/${isLive ? "mesa" : "repeticion"}/${id}`;
  const when = dateOf(started_at, {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
    hourCycle: "h23"
  });
  const game = [
    ruleset === "quito" && t("quito.name"),
    summary.strangers && t("match.anyone"),
    summary.tournament && t("match.tournament")
  ].filter(Boolean);
  const score = scores && `${scores[sideOf(seat)]}–${scores[1 - sideOf(seat)]}`;
  return h(
    "li",
    {},
    h(
      href ? "a" : "div",
      { class: `paper ${outcome?.result ?? "live"}`, href },
      portrait(who),
      h(
        "span",
        {},
        h("bdi", {}, who.name),
        h("small", {}, verdictOn(summary, rivals), ` · ${[...game, when].join(" · ")}`)
      ),
      !isUnused && h("span", "figures", h("strong", {}, score ?? t("history.resume")), points)
    )
  );
}
export {
  matchHistory
};
