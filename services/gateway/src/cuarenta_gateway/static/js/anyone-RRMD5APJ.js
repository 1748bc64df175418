import "./chunk-DSZ6O3KS.js";
import {
  GAMES,
  GAME_NAMES,
  gameChoice
} from "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-ERIPMBPE.js";
import {
  turnLimit
} from "./chunk-LQTYUCP5.js";
import "./chunk-3YK2OVWL.js";
import {
  startWithAnyone
} from "./chunk-YCRKEJNZ.js";
import "./chunk-ZLMMUTXD.js";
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
  joinPrompt,
  page
} from "./chunk-KP67M3JX.js";
import {
  username
} from "./chunk-745DHH25.js";
import "./chunk-625KNVFF.js";
import "./chunk-43D3BCHR.js";
import {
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

// web/js/screens/anyone.js
async function anyone() {
  const last = load("anyone", "");
  let game = GAME_NAMES.find((name) => name === last) ?? "season";
  const about = h("p", "hint");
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
      h("a", { href: "/puntaje", class: "centred" }, t("ratings.see"))
    ),
    !username() && joinPrompt(t("anyone.guest_note"))
  );
}
export {
  anyone
};
