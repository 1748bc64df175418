// "Jugar con alguien" is the lobby: who waits for each game, the live tables and the tournaments.

import { h } from "../dom.js";
import { GAMES, nameOfGame } from "../games.js";
import { t } from "../i18n.js";
import { turnLimit } from "../limits.js";
import { followLobby, readLobby } from "../lobby/following.js";
import { lobbyLists } from "../lobby/lists.js";
import { startWithAnyone } from "../match/seating.js";
import { username } from "../session.js";
import { button, joinPrompt, page } from "../widgets.js";
// Fetched now, since a wait that nobody follows soon lapses.
import "../strangers/search.js";
import "../text/strangers.js";

/** @import { Lobby } from "cuarenta-client" */

/** @param {import("../types.js").Visit} visit */
export async function anyone({ signal }) {
  const [first, clockRule] = await Promise.all([readLobby(), turnLimit()]);
  const offers = /** @type {const} */ (["season", "single", "pairs"]).map(gameOffer);
  const lists = lobbyLists();
  /** @param {Lobby | null} lobby */
  function show(lobby) {
    for (const part of [...offers, lists]) part.show(lobby);
  }
  show(first);
  followLobby(signal, show);
  return page(
    t("anyone.title"),
    "hall",
    h("p", "lead", t("anyone.lead")),
    h(
      "ul",
      "games",
      offers.map(({ row }) => row),
    ),
    h("div", "goings-on", lists.sections),
    h("p", "hint centred", t("anyone.terms"), " ", clockRule),
    h("a", { href: "/puntaje", class: "aside-link" }, t("ratings.see")),
    !username() && joinPrompt(t("anyone.guest_note")),
  );
}

/** One button serves whether or not anybody waits, so nothing moves when somebody comes.
 * @param {import("../games.js").GameName} name */
function gameOffer(name) {
  const title = t(`setup.${name}`);
  const count = h("p", "count");
  const sit = button(null, () => startWithAnyone(GAMES[name]));
  const about = h("p", "hint", t(`game.${name}`));
  const row = h("li", "paper", h("h2", {}, title), about, count, sit);
  /** @param {Lobby | null} lobby */
  function show(lobby) {
    const n = lobby?.waiting.find((each) => nameOfGame(each) === name)?.players ?? 0;
    const text = n ? t("anyone.waiting", { n }) : lobby ? t("anyone.nobody") : "";
    if (sit.hasChildNodes() && count.textContent === text) return;
    count.textContent = text;
    sit.textContent = t(n ? "anyone.join" : "anyone.search");
    sit.ariaLabel = `${sit.textContent}: ${title}`;
    row.classList.toggle("awaited", n > 0);
    sit.classList.toggle("primary", n > 0);
  }
  return { row, show };
}
