// A tournament's entries: as a list while it is open, and as the table of a Swiss.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { username } from "../session.js";
import { together } from "./names.js";

/** @import { Standing, Tournament } from "../types.js" */

const FIGURES = /** @type {const} */ (["points", "losses", "buchholz", "sonneborn_berger"]);

/** @param {Tournament} tournament */
export function entryList({ standings, proposals }) {
  const entered = standings.map(({ players }) => h("li", {}, h("bdi", {}, together(players))));
  const waiting = proposals.map(({ player, partner }) =>
    h(
      "li",
      "waiting",
      t("entries.waiting", { name: together([player]), partner: together([partner]) }),
    ),
  );
  return h(
    "section",
    "paper stack",
    h("h2", {}, t("entries.count", { n: standings.length })),
    entered.length + waiting.length
      ? h("ol", "entrants", entered, waiting)
      : h("p", {}, t("entries.none")),
  );
}

/** @param {Tournament} tournament */
export function swissTable({ standings, seats, tie_breaks }) {
  const figures = FIGURES.map((name) =>
    h(
      "th",
      { scope: "col", title: t(`swiss.${name}`) },
      h("span", { "aria-hidden": "true" }, t(`swiss.${name}.short`)),
      h("span", "unseen", t(`swiss.${name}`)),
    ),
  );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", "unseen", t("swiss.rank"))),
    h("th", { scope: "col" }, t(seats > 2 ? "swiss.pair" : "swiss.player")),
    figures,
  );
  return h(
    "section",
    "stack",
    h("h2", {}, t("swiss.title")),
    h("table", "paper standings", h("thead", {}, head), h("tbody", {}, standings.map(line))),
    h(
      "p",
      "join",
      t("swiss.order"),
      tie_breaks === "fide_2023" && ` ${t("swiss.order.fide_2023")}`,
    ),
  );
}

/** @param {Standing} row */
function line(row) {
  return h(
    "tr",
    { "aria-current": !!username() && row.players.includes(username()) && "true" },
    h("td", {}, h("span", `rank ${row.points ? `rank-${row.rank}` : ""}`, row.rank)),
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, together(row.players)),
      row.state !== "in" && h("small", {}, ` · ${t(`entry.${row.state}`)}`),
    ),
    FIGURES.map((name) => h("td", name, row[name])),
  );
}
