// The player's tournaments, and the form for a new one.

import { h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { dateOf, t } from "../i18n.js";
import { server, username } from "../session.js";
import { creationForm } from "../tournament/creation.js";
import { accountNeeded } from "../tournament/entering.js";
import { titleOf } from "../tournament/names.js";
import { page } from "../widgets.js";
import "../text/tournaments.js";

/** @import { TournamentSummary, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function tournaments({ signal }) {
  const own = username() ? await optional(() => server.ownTournaments()) : null;
  const all = own?.answer?.tournaments ?? [];
  const going = all.filter(({ status }) => status === "open" || status === "running");
  const past = all.filter((each) => !going.includes(each));
  return page(
    t("tournaments.title"),
    "narrow",
    h("p", "lead", t("tournaments.lead")),
    own?.failed && failureNote(t("tournaments.failed"), signal),
    going.length > 0 && h("ol", "matches", going.map(row)),
    username() ? creationForm() : h("div", "paper stack", accountNeeded(t("tournaments.account"))),
    past.length > 0 && h("h2", {}, t("tournaments.past")),
    past.length > 0 && h("ol", "matches", past.map(row)),
  );
}

/** @param {TournamentSummary} summary */
function row(summary) {
  const { id, status, created_at } = summary;
  const about = `${t(`tournament.${status}`)} · ${dateOf(created_at, { dateStyle: "medium" })}`;
  const words = h("span", {}, h("bdi", {}, titleOf(summary)), h("small", {}, about));
  return h("li", {}, h("a", { class: "paper", href: `/torneo/${id}` }, words));
}
