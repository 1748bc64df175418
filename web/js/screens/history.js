import { challengeButton } from "../challenges/button.js";
import { fill, h } from "../dom.js";
import { dateOf, t } from "../i18n.js";
import { dailyLimit } from "../limits.js";
import { causeOf, hasEnded } from "../match/outcome.js";
import { resultOf } from "../match/points.js";
import { companyIn, lastSitters } from "../match/takeover.js";
import { growingList } from "../paging.js";
import { opponentIn, portrait, roster } from "../players.js";
import { hasSession, server, username } from "../session.js";
import { sideOf } from "../table/sides.js";
import { joinPrompt, link, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Rival, Summary, Visit } from "../types.js" */

const UNPLAYED = ["cancelled", "expired", "no_show"];

/** @param {Visit} visit */
export async function matchHistory({ place, signal }) {
  const rivals = await roster();
  const list = h("ol", "matches");
  const limit = username() ? dailyLimit() : Promise.resolve(null);
  /** @param {Summary} summary */
  function points(summary) {
    if (summary.season_points === null) return null;
    const figure = h("small");
    resultOf(summary, limit, signal).then((result) => {
      if (result)
        fill(
          figure,
          t(result.counted ? "history.points" : "history.over_limit", { n: result.points }),
        );
    });
    return figure;
  }
  const more =
    hasSession() &&
    (await growingList(place, {
      step: 20,
      async read(query) {
        const { matches, next } = await server.history(query);
        return { rows: matches.filter((summary) => !isDroppedSearch(summary)), next };
      },
      keyOf: ({ id }) => id,
      draw: (rows) =>
        fill(
          list,
          rows.map((summary) => entry(summary, rivals, points(summary))),
        ),
    }));
  const empty = h(
    "div",
    "paper stack",
    h("p", {}, t("history.empty")),
    link("/rivales", t("history.first"), "primary"),
  );
  return page(
    t("history.title"),
    "medium",
    list.childElementCount ? list : empty,
    more,
    !username() && joinPrompt(t("history.guest_note")),
  );
}

/** @param {Summary} summary */
const wasFull = ({ opponent_kind, players }) =>
  players ? players.every((player) => player?.kind) : !!opponent_kind;

/** A search for a table that ended before it found one. Each change of game in the lobby leaves
 * one, and so does a merge of two tables. @param {Summary} summary */
const isDroppedSearch = (summary) => summary.strangers && hasEnded(summary) && !wasFull(summary);

/** The reader's result, and what ended the match unless a play did.
 * @param {Summary} summary @param {Rival[]} rivals */
function verdictOn(summary, rivals) {
  if (!hasEnded(summary))
    return h("b", {}, t(summary.status === "waiting" ? "history.waiting" : "history.live"));
  const { outcome, players, seat } = summary;
  // At a table of two, the only one to be named is the opponent.
  const sitters = players
    ? lastSitters(players, rivals, seat)
    : Array(2).fill(opponentIn(summary, rivals));
  const result = h("b", {}, t(`history.${outcome.result ?? "none"}`));
  return [result, outcome.cause !== "played" && ` · ${causeOf(summary, sitters)}`];
}

/** @param {Summary} summary @param {Rival[]} rivals @param {HTMLElement | null} points */
function entry(summary, rivals, points) {
  const { id, seat, scores, started_at, players, ruleset } = summary;
  const isNamed = wasFull(summary) || summary.declined;
  const who = isNamed
    ? (players ? companyIn : opponentIn)(summary, rivals)
    : { name: t(summary.strangers ? "history.search" : "history.invite"), picture: "friend" };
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
    hourCycle: "h23",
  });
  const game = [
    ruleset === "quito" && t("quito.name"),
    summary.strangers && t("match.anyone"),
    summary.tournament && t("match.tournament"),
  ].filter(Boolean);
  const score = scores && `${scores[sideOf(seat)]}–${scores[1 - sideOf(seat)]}`;
  return h(
    "li",
    "with-challenge",
    h(
      href ? "a" : "div",
      { class: `paper ${outcome?.result ?? "live"}`, href },
      portrait(who),
      h(
        "span",
        {},
        h("bdi", {}, who.name),
        h("small", {}, verdictOn(summary, rivals), ` · ${[...game, when].join(" · ")}`),
      ),
      !isUnused && h("span", "figures", h("strong", {}, score ?? t("history.resume")), points),
    ),
    !isLive && wasFull(summary) && challengeButton(summary.opponent, ruleset, { brief: true }),
  );
}
