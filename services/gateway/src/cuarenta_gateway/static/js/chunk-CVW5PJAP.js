import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/games.js
var GAMES = (
  /** @type {const} */
  {
    pairs: { ruleset: "quito", seats: 4 },
    single: { ruleset: "quito", seats: 2 },
    season: { ruleset: "temporada", seats: 2 }
  }
);
var GAME_NAMES = (
  /** @type {GameName[]} */
  Object.keys(GAMES)
);
var nameOfGame = ({ ruleset, seats }) => seats > 2 ? "pairs" : ruleset === "temporada" ? "season" : "single";
var gameChoice = (chosen, choose) => segments("game", t("setup.game"), GAME_NAMES, (name) => t(`setup.${name}`), chosen, choose);
function segments(name, legend, values, labelOf, chosen, choose) {
  const options = values.map((value) => {
    const props = { type: "radio", name, checked: value === chosen, onchange: () => choose(value) };
    return h("label", {}, h("input", props), h("span", {}, labelOf(value)));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", "segments", options));
}

export {
  GAMES,
  GAME_NAMES,
  nameOfGame,
  gameChoice,
  segments
};
