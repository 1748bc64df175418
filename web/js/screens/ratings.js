// The ratings among strangers: one table for one against one, and one for pairs.

import { fill, h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { t } from "../i18n.js";
import { growingList } from "../paging.js";
import { profilePath } from "../players.js";
import { server, username } from "../session.js";
import { link, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Paging } from "../paging.js" */
/** @import { OwnRating, RatingRow, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function ratings({ param, place, signal }) {
  const seats = param === "parejas" ? 4 : 2;
  const name = username();
  const asked = name ? optional(() => server.ownRatings(name)) : null;
  /** @type {OwnRating | undefined} */
  let own;
  const body = h("tbody");

  /** The first page and the player's own rating travel together. @param {Paging} paging */
  async function read(paging) {
    const [page, me] = await Promise.all([server.ratings({ ...paging, seats }), asked]);
    own = me?.answer?.ratings.find((each) => each.seats === seats);
    return page;
  }

  /** The player's row waits at the end until its page comes. @param {RatingRow[]} rows */
  function draw(rows) {
    const hasArrived = rows.some((row) => row.username === name);
    fill(
      body,
      rows.map((row) => line(row, rows.findIndex(({ rating }) => rating === row.rating) + 1)),
      name && own?.rank && !hasArrived && line({ ...own, username: name }, own.rank, "early"),
    );
  }

  const more = await growingList(place, {
    step: 25,
    read,
    keyOf: (row) => row.username,
    draw,
  });
  const me = await asked;
  const tabs = /** @type {const} */ ([
    [2, "/puntaje"],
    [4, "/puntaje/parejas"],
  ]).map(([size, href]) => {
    const look = `button ${size === seats ? "primary" : "ghost"}`;
    return h(
      "a",
      { href, class: look, "aria-current": size === seats && "page" },
      t(`ratings.${size}`),
    );
  });
  const heads = [
    h("span", "unseen", t("standings.rank")),
    t("standings.player"),
    t("ratings.rating"),
    t("standings.played"),
  ].map((text) => h("th", { scope: "col" }, text));
  return page(
    t("ratings.title"),
    "medium",
    h("p", "lead", t("ratings.lead")),
    h("div", "actions", tabs),
    me?.failed && failureNote(t("standings.failed"), signal),
    body.childElementCount
      ? h("table", "paper standings", h("thead", {}, h("tr", {}, heads)), body)
      : h("p", "paper", t("ratings.empty")),
    more,
    h("p", "join", t("ratings.note")),
    link("/alguien", t("anyone.title"), "ghost"),
  );
}

/** @param {Pick<RatingRow, "username" | "rating" | "provisional" | "played"> & {bot?: boolean}} row
 * @param {number} rank @param {string} [look] */
function line(row, rank, look) {
  const profile = profilePath(row.username);
  return h(
    "tr",
    { class: look, "aria-current": row.username === username() && "true" },
    h("td", {}, h("span", `rank rank-${rank}`, rank)),
    h(
      "th",
      { scope: "row" },
      h("a", { href: profile }, h("bdi", {}, row.username)),
      row.bot && h("span", "bot", t("standings.bot")),
    ),
    h(
      "td",
      "points",
      row.rating,
      row.provisional && h("small", "provisional", t("ratings.provisional")),
    ),
    h("td", {}, row.played),
  );
}
