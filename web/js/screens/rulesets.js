// How the traditional rules differ from the season's. It is only to be read, and scores nothing.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { link, page } from "../widgets.js";
import "../text/learning.js";
import "../text/friends.js";

const DIFFERENCES = /** @type {const} */ ([
  "players",
  "ronda",
  "caida",
  "carton",
  "tie",
  "limit",
  "points",
]);
const NOTES = /** @type {const} */ (["partners", "turn", "words", "custom"]);

export function rulesets() {
  const heads = [t("rulesets.rule"), t("rulesets.season"), t("quito.name")];
  const rows = DIFFERENCES.map((name) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`rulesets.${name}`)),
      h("td", { "data-ruleset": heads[1] }, t(`rulesets.${name}.season`)),
      h("td", { "data-ruleset": heads[2] }, t(`rulesets.${name}.quito`)),
    ),
  );
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return page(
    t("rulesets.title"),
    "medium",
    h("p", "lead", t("rulesets.lead")),
    h("table", "paper differences", h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
    NOTES.map((name) =>
      h(
        "section",
        "paper stack",
        h("h2", {}, t(`rulesets.${name}`)),
        h("p", {}, t(`rulesets.${name}.text`)),
      ),
    ),
    h(
      "div",
      "actions",
      link("/aprende/parejas", t("lesson.parejas"), "ghost"),
      link("/armar", t("setup.title"), "primary"),
    ),
  );
}
