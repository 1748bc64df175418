import "./chunk-SWW3JV5X.js";
import "./chunk-6THMKYFE.js";
import {
  link,
  page
} from "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/rulesets.js
var DIFFERENCES = (
  /** @type {const} */
  [
    "players",
    "ronda",
    "caida",
    "carton",
    "tie",
    "limit",
    "points"
  ]
);
var NOTES = (
  /** @type {const} */
  ["partners", "turn", "words", "custom"]
);
function rulesets() {
  const heads = [t("rulesets.rule"), t("rulesets.season"), t("quito.name")];
  const rows = DIFFERENCES.map(
    (name) => h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`rulesets.${name}`)),
      h("td", {}, t(`rulesets.${name}.season`)),
      h("td", {}, t(`rulesets.${name}.quito`))
    )
  );
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return page(
    t("rulesets.title"),
    "medium",
    h("p", "lead", t("rulesets.lead")),
    h("table", "paper differences", h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
    NOTES.map(
      (name) => h(
        "section",
        "paper stack",
        h("h2", {}, t(`rulesets.${name}`)),
        h("p", {}, t(`rulesets.${name}.text`))
      )
    ),
    h(
      "div",
      "actions",
      link("/aprende/parejas", t("lesson.parejas"), "ghost"),
      link("/armar", t("setup.title"), "primary")
    )
  );
}
export {
  rulesets
};
