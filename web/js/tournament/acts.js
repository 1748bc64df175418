// What the organiser has done, for all to read.

import { h } from "../dom.js";
import { dateOf, t } from "../i18n.js";
import { roundCalled, together } from "./names.js";

/** @import { Tournament } from "../types.js" */

/** The latest first. @param {Tournament} tournament */
export function actList(tournament) {
  const lines = tournament.acts.map((act) =>
    h("li", {}, h("time", {}, dateOf(act.at, { timeStyle: "short" })), " ", told(tournament, act)),
  );
  if (!lines.length) return [];
  const title = t("acts.title");
  return [
    h("h2", {}, title),
    h("ol", { class: "acts", tabindex: 0, "aria-label": title }, lines.reverse()),
  ];
}

/** @param {Tournament} tournament @param {Tournament["acts"][number]} act */
function told(tournament, { type, round, table, players }) {
  return t(`act.${type}`, {
    round: roundCalled(tournament, round),
    table: table === null ? t("act.all_tables") : t("act.table", { n: table }),
    name: players.length ? together(players) : t("settle.nobody"),
    out: together(players.slice(0, 1)),
    newcomer: together(players.slice(1)),
  });
}
