// Choosing a game: its rules, and who sits at each of the other seats.

import { fill, h } from "../dom.js";
import { GAME_NAMES, GAMES, gameChoice } from "../games.js";
import { t } from "../i18n.js";
import { startTable } from "../match/seating.js";
import { rivalOptions } from "../match/seats.js";
import { roster } from "../players.js";
import { load, save } from "../storage.js";
import { button, page } from "../widgets.js";
import "../text/friends.js";

/** The other seats, with the partner first. The server counts seats from the host's right. */
const PLACES = /** @type {const} */ ({
  2: [[1, "far"]],
  4: [
    [2, "across"],
    [1, "right"],
    [3, "left"],
  ],
});

export async function setup() {
  const rivals = await roster();
  const last = load("setup", { game: "", others: [""] });
  let game = GAME_NAMES.find((name) => name === last.game) ?? "pairs";
  const choices = [1, 2, 3].map((seat) => {
    const friend = h("option", { value: "friend" }, t("setup.friend"));
    const choice = h("select", { onchange: remember }, friend, rivalOptions(rivals));
    choice.value = rivals.find(({ id }) => id === last.others[seat - 1])?.id ?? "friend";
    return choice;
  });
  const others = () => choices.slice(0, GAMES[game].seats - 1).map(({ value }) => value);
  const about = h("p", "hint");
  const fields = h("div", "stack");
  const start = button(
    "",
    () => startTable({ ruleset: GAMES[game].ruleset, others: others() }),
    "primary big",
  );

  function remember() {
    save("setup", { game, others: choices.map(({ value }) => value) });
    start.textContent = t(others().includes("friend") ? "setup.invite" : "home.play");
  }

  /** @param {keyof typeof GAMES} name */
  function choose(name) {
    game = name;
    about.textContent = t(`setup.${game}.about`);
    fill(
      fields,
      PLACES[GAMES[game].seats].map(([seat, place]) =>
        h("label", "field", h("span", {}, t(`setup.seat.${place}`)), choices[seat - 1]),
      ),
    );
    remember();
  }

  choose(game);
  return page(
    t("setup.title"),
    "narrow",
    h(
      "div",
      "paper stack",
      gameChoice(game, choose),
      about,
      fields,
      start,
      h("a", { href: "/reglas", class: "centred" }, t("setup.differences")),
    ),
  );
}
