import {
  rivalOptions
} from "./chunk-IUH7TSMN.js";
import {
  GAMES,
  GAME_NAMES,
  gameChoice
} from "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import {
  startTable
} from "./chunk-YCRKEJNZ.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  button,
  page
} from "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  load,
  save
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/setup.js
var PLACES = (
  /** @type {const} */
  {
    2: [[1, "far"]],
    4: [
      [2, "across"],
      [1, "right"],
      [3, "left"]
    ]
  }
);
async function setup() {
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
    "primary big"
  );
  function remember() {
    save("setup", { game, others: choices.map(({ value }) => value) });
    start.textContent = t(others().includes("friend") ? "setup.invite" : "home.play");
  }
  function choose(name) {
    game = name;
    about.textContent = t(`setup.${game}.about`);
    fill(
      fields,
      PLACES[GAMES[game].seats].map(
        ([seat, place]) => h("label", "field", h("span", {}, t(`setup.seat.${place}`)), choices[seat - 1])
      )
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
      h("a", { href: "/reglas", class: "centred" }, t("setup.differences"))
    )
  );
}
export {
  setup
};
