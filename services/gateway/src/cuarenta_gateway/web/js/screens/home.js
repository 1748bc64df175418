import { h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { t } from "../i18n.js";
import { timeLimits } from "../limits.js";
import { startMatch, startTable } from "../match/seating.js";
import {
  asPlayer,
  companyIn,
  opponentIn,
  portrait,
  roster,
  sittersOf,
  tallies,
  threeRivals,
} from "../players.js";
import { hasSession, username } from "../session.js";
import { load } from "../storage.js";
import { cardPicture } from "../table/cards.js";
import { button, joinPrompt, link } from "../widgets.js";

/** @import { Rival, Screen, Summary, Visit } from "../types.js" */

/** @param {Visit} visit @returns {Promise<Screen>} */
export async function home({ signal }) {
  const [rivals, live, met, limits] = await Promise.all([
    roster(),
    optional("/v1/me/matches?status=live"),
    tallies(),
    hasSession() ? timeLimits() : null,
  ]);
  const unbeaten = rivals.find(({ id }) => !met?.get(id)?.wins) ?? rivals[rivals.length - 1];
  const lastMet = rivals.find(({ id }) => id === load("rival", ""));
  const next = username() && met ? unbeaten : (lastMet ?? rivals[0]);
  /** @type {Summary[]} */
  const resumable = live.answer?.matches ?? [];
  const hero = h(
    "div",
    "hero",
    h("div", { class: "fan", "aria-hidden": "true" }, ["AS", "7H", "7D"].map(cardPicture)),
    h("h1", {}, "Cuarenta"),
    h("p", {}, t("home.tagline")),
  );
  const menu = h(
    "div",
    "menu",
    live.failed && failureNote(t("home.live.failed"), signal),
    resumable.map((summary) => resume(summary, rivals, limits)),
    challenge(next, resumable.length || live.failed ? "" : "primary"),
    pairsOffer(next, rivals),
    h(
      "div",
      "other-ways",
      button(t("home.friend"), () => startMatch(null), "ghost"),
      link("/alguien", t("anyone.title"), "ghost"),
      link("/torneos", t("tournaments.title"), "ghost"),
      link("/aprende", t("learn.title"), "ghost"),
    ),
    !username() && joinPrompt(t("home.guest_note")),
  );
  return { title: "Cuarenta", layout: "home", content: h("div", "home", hero, menu) };
}

/** @param {Summary} summary @param {Rival[]} rivals
 * @param {{idle: string, invite: string} | null} limits */
function resume(summary, rivals, limits) {
  const waiting = summary.status === "waiting";
  const pairs = !!summary.players;
  const who = pairs ? companyIn(summary, rivals) : opponentIn(summary, rivals);
  const company = pairs ? who.name : t("home.against", who);
  const wait = summary.strangers ? "anyone.searching" : pairs ? "lobby.title.pairs" : "lobby.title";
  const about = waiting ? t(wait) : company;
  const limit = waiting ? limits?.invite : limits?.idle;
  return h(
    "div",
    "paper seat-offer",
    portrait(who),
    h(
      "p",
      {},
      h("small", {}, t("home.live")),
      h("strong", {}, about),
      h("small", {}, summary.strangers || summary.tournament ? t("limit.idle.unknown") : limit),
    ),
    link(`/mesa/${summary.id}`, t("home.resume"), "primary big"),
  );
}

/** @param {Rival} rival @param {string} look */
function challenge(rival, look) {
  return h(
    "div",
    "paper seat-offer",
    portrait({ picture: `rivals/${rival.id}` }),
    h(
      "p",
      {},
      h("small", {}, t("home.waiting", { level: rival.level })),
      h("strong", {}, rival.name),
      h("a", { href: "/rivales" }, t("home.other_rival")),
    ),
    button(
      t(username() ? "home.play" : "home.play_guest"),
      () => startMatch(rival.id),
      `${look} big`,
    ),
  );
}

/** @param {Rival} next @param {Rival[]} rivals */
function pairsOffer(next, rivals) {
  const others = threeRivals(next.level, rivals);
  const [, partner] = sittersOf(others.map(asPlayer), rivals, -1);
  return h(
    "div",
    "paper seat-offer pairs-offer",
    portrait(partner),
    h(
      "p",
      {},
      h("strong", {}, t("home.partner", partner)),
      h("a", { href: "/armar" }, t("home.other_table")),
    ),
    button(t("home.pairs"), () => startTable({ ruleset: "quito", others })),
  );
}
