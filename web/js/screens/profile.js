import { challengeButton } from "../challenges/button.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { recentMatches } from "../match/recent.js";
import { portrait, roster, tallyText } from "../players.js";
import { refused, server } from "../session.js";
import { ratingCard } from "../strangers/rating.js";
import { link, message, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Rival, Tally, Visit } from "../types.js" */

/** An account's statistics, ratings and public matches.
 * @param {Visit} visit */
export async function profile({ query }) {
  const name = query.get("nombre")?.trim() ?? "";
  const [rivals, account] = await Promise.all([roster(), accountOf(name)]);
  const toTable = link("/tabla", t("standings.title"));
  if (!account) return message(t("profile.title"), t("profile.unknown"), toTable);
  const [found, { ratings }, latest] = account;
  const { awards } = found;
  const totals = /** @type {const} */ ([
    ["matches", found.matches],
    ["wins", found.wins],
    ["losses", found.losses],
    ["abandoned", found.abandoned],
    ["zapateros", found.zapateros],
    ["caidas", awards.caida + awards.caida_de_ronda],
    ["limpias", awards.limpia],
    ["rondas", awards.ronda],
  ]);
  const met = rivals.flatMap((rival) =>
    found.rivals.filter(({ id }) => id === rival.id).map((tally) => record(rival, tally)),
  );
  return page(
    found.username,
    "medium profile",
    found.bot && h("p", "lead", t("profile.bot")),
    challengeButton(found.username, "temporada", { look: "primary" }),
    h(
      "dl",
      "paper totals",
      totals.map(([key, count]) =>
        h("div", {}, h("dt", {}, t(`profile.${key}`)), h("dd", {}, count)),
      ),
    ),
    h("p", "join", t("profile.note")),
    ratings.length > 0 && h("h2", {}, t("ratings.rating")),
    ratings.map(ratingCard),
    recentMatches(latest, rivals),
    h("h2", {}, t("profile.rivals")),
    met.length ? h("ol", "matches", met) : h("p", "paper", t("profile.unmet")),
    h("div", "actions", toTable),
  );
}

/** Null if no account has that name. @param {string} name */
async function accountOf(name) {
  // In a path, these would lead to other routes.
  if (["", ".", ".."].includes(name)) return null;
  try {
    return await Promise.all([
      server.statistics(name),
      server.ownRatings(name),
      server.publicMatches(name),
    ]);
  } catch (error) {
    if (refused(error, "not_found")) return null;
    throw error;
  }
}

/** @param {Rival} rival @param {Tally} tally */
function record({ id, name }, tally) {
  return h(
    "li",
    "paper",
    portrait({ picture: `rivals/${id}` }),
    h("span", {}, h("bdi", {}, name), h("small", {}, tallyText(tally))),
  );
}
