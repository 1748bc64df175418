import { h } from "../dom.js";
import { t } from "../i18n.js";
import { fetched } from "../lazy.js";
import { liveMatches } from "../match/live.js";
import { startMatch, startTable } from "../match/seating.js";
import { asPlayer, portrait, roster, sittersOf, tallies, threeRivals } from "../players.js";
import { hasSession, username } from "../session.js";
import { load } from "../storage.js";
import { cardPicture } from "../table/cards.js";
import { button, joinPrompt, link } from "../widgets.js";

/** @import { Rival, Screen, Visit } from "../types.js" */

/** @param {Visit} visit @returns {Promise<Screen>} */
export async function home({ signal }) {
  const [rivals, live, met] = await Promise.all([roster(), liveMatches(signal), tallies()]);
  const unbeaten = rivals.find(({ id }) => !met?.get(id)?.wins) ?? rivals[rivals.length - 1];
  const lastMet = rivals.find(({ id }) => id === load("rival", ""));
  const next = username() && met ? unbeaten : (lastMet ?? rivals[0]);
  const hero = h(
    "div",
    "hero",
    h("div", { class: "fan", "aria-hidden": "true" }, ["AS", "7H", "7D"].map(cardPicture)),
    h("h1", {}, "Cuarenta"),
    h("p", {}, t("home.tagline")),
  );
  const offers = h("div", { class: "rematch-offers", "aria-live": "polite" });
  // Home doesn't wait for these, and an outage is reported elsewhere.
  if (hasSession())
    fetched(import("../match/offers.js"))
      .then(({ showRematchOffers }) => showRematchOffers(offers, rivals, signal))
      .catch(() => {});
  const menu = h(
    "div",
    "menu",
    live.offers,
    offers,
    challenge(next, live.offers.length ? "" : "primary"),
    pairsOffer(next, rivals),
    h(
      "div",
      "other-ways",
      button(t("home.friend"), () => startMatch(null), "ghost"),
      link("/alguien", t("anyone.title"), "ghost"),
      link("/torneos", t("tournaments.title"), "ghost"),
      link("/aprende", t("learn.title"), "ghost"),
    ),
    h("a", { href: "/invitacion", class: "quiet-way" }, t("home.paste_or_challenge")),
    h("a", { href: "/reto", class: "quiet-way" }, t("puzzle.title")),
    !username() && joinPrompt(t("home.guest_note")),
  );
  return { title: "Cuarenta", layout: "home", content: h("div", "home", hero, menu) };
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
