// The three games, for the forms that choose one.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import "./text/friends.js";

export const GAMES = /** @type {const} */ ({
  pairs: { ruleset: "quito", seats: 4 },
  single: { ruleset: "quito", seats: 2 },
  season: { ruleset: "temporada", seats: 2 },
});
/** @typedef {keyof typeof GAMES} GameName */
export const GAME_NAMES = /** @type {GameName[]} */ (Object.keys(GAMES));

/** @param {import("./types.js").Game} game @returns {GameName} */
export const nameOfGame = ({ ruleset, seats }) =>
  seats > 2 ? "pairs" : ruleset === "temporada" ? "season" : "single";

/** @param {GameName} chosen @param {(name: GameName) => void} choose */
export const gameChoice = (chosen, choose) =>
  segments("game", t("setup.game"), GAME_NAMES, (name) => t(`setup.${name}`), chosen, choose);

/** Radio buttons side by side.
 * @template Value @param {string} name @param {string} legend @param {readonly Value[]} values
 * @param {(value: Value) => string} labelOf @param {Value} chosen @param {(value: Value) => void} choose */
export function segments(name, legend, values, labelOf, chosen, choose) {
  const options = values.map((value) => {
    const props = { type: "radio", name, checked: value === chosen, onchange: () => choose(value) };
    return h("label", {}, h("input", props), h("span", {}, labelOf(value)));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", "segments", options));
}
