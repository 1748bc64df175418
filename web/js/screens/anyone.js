// "Jugar con alguien": choosing the game to wait for.

import { h } from "../dom.js";
import { GAME_NAMES, GAMES, gameChoice } from "../games.js";
import { t } from "../i18n.js";
import { turnLimit } from "../limits.js";
import { startWithAnyone } from "../match/seating.js";
import { username } from "../session.js";
import { load, save } from "../storage.js";
import { button, joinPrompt, page } from "../widgets.js";
// Fetched now, since a wait that nobody follows soon lapses.
import "../strangers/search.js";
import "../text/strangers.js";

export async function anyone() {
  /** @type {string} */
  const last = load("anyone", "");
  let game = GAME_NAMES.find((name) => name === last) ?? "season";
  const about = h("p", "hint");
  /** @param {import("../games.js").GameName} name */
  function choose(name) {
    game = name;
    save("anyone", name);
    about.textContent = t(`game.${name}`);
  }
  choose(game);
  return page(
    t("anyone.title"),
    "narrow",
    h(
      "div",
      "paper stack",
      h("p", {}, t("anyone.lead")),
      gameChoice(game, choose),
      about,
      button(t("anyone.search"), () => startWithAnyone(GAMES[game]), "primary big"),
      h("p", "hint", await turnLimit()),
      h("a", { href: "/puntaje", class: "centred" }, t("ratings.see")),
    ),
    !username() && joinPrompt(t("anyone.guest_note")),
  );
}
