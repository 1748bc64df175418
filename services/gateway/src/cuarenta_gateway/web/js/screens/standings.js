import { h } from "../dom.js";
import { dateOf, locale, t } from "../i18n.js";
import { openly, optional, server, username } from "../session.js";
import { joinPrompt, link, moreButton, page } from "../widgets.js";

/** @import { Row, Season, Visit } from "../types.js" */

const FIGURES = /** @type {const} */ (["points", "wins", "losses", "abandoned", "played"]);
const PAGE = "standings?limit=25";
const DAY_SECONDS = 86_400;

/** @param {Visit} visit */
export async function standings({ param }) {
  const first = await openly(`/v1/seasons/${param || "current"}/${PAGE}`);
  // By its id from here on, so that paging stays in this season if another begins.
  const season = { ...first, id: first.season };
  const [{ seasons }, me] = await Promise.all([
    openly("/v1/seasons"),
    username() && optional(`/v1/seasons/${season.id}/me`),
  ]);
  const body = h("tbody");
  const own = me?.row && line(me.row);

  /** The player's row waits at the end until its page comes.
   * @param {{rows: Row[], next: string | null}} answer */
  function add({ rows, next }) {
    const early = own?.classList.contains("early") || !own?.parentNode;
    body.append(...rows.map((row) => (own && row.username === me.row.username ? own : line(row))));
    const arrived = rows.some((row) => row.username === me?.row?.username);
    own?.classList.toggle("early", early && !arrived);
    if (own && early && !arrived) body.append(own);
    return next;
  }

  const more = moreButton(add(first), async (cursor) =>
    add(await openly(`/v1/seasons/${season.id}/${PAGE}${cursor}`)),
  );
  const empty = h(
    "div",
    "paper stack",
    h("p", {}, t("standings.empty")),
    link("/rivales", t("home.play"), "primary"),
  );
  return page(
    t("standings.title"),
    "medium",
    h("p", "lead", h("strong", {}, nameOf(season)), " ", ending(season)),
    body.childElementCount ? h("table", "paper standings", heading(), body) : empty,
    more,
    username()
      ? me && !own && body.childElementCount > 0 && h("p", "join", t("standings.unranked"))
      : joinPrompt(t("standings.guest_note")),
    h("p", "join", t("standings.order")),
    seasonList(seasons, season),
  );
}

function heading() {
  const cells = FIGURES.map((name) =>
    h(
      "th",
      { scope: "col", title: t(`standings.${name}`) },
      h("span", { "aria-hidden": "true" }, t(`standings.${name}.short`)),
      h("span", "unseen", t(`standings.${name}`)),
    ),
  );
  const rank = h("th", { scope: "col" }, h("span", "unseen", t("standings.rank")));
  return h("thead", {}, h("tr", {}, rank, h("th", { scope: "col" }, t("standings.player")), cells));
}

/** @param {Row} row */
function line(row) {
  return h(
    "tr",
    { "aria-current": row.username === username() && "true" },
    h("td", {}, h("span", `rank rank-${row.rank}`, row.rank)),
    h("th", { scope: "row" }, h("bdi", {}, row.username)),
    FIGURES.map((name) => h("td", name, row[name])),
  );
}

/** @param {Season} season */
function nameOf({ id, starts_at, ends_at }) {
  const isMonth = /^\d{4}-\d\d$/.test(id) && ends_at - starts_at < 32 * DAY_SECONDS;
  // The middle of a month is in that month in every time zone.
  return isMonth
    ? t("standings.season", {
        name: dateOf((starts_at + ends_at) / 2, { month: "long", year: "numeric" }),
      })
    : t("standings.season", { name: id });
}

/** @param {Season} season */
function ending({ ends_at }) {
  const when = dateOf(ends_at - 1, {
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const left = ends_at - server.now();
  if (left <= 0) return t("standings.ended", { when });
  const relative = new Intl.RelativeTimeFormat(locale());
  const soon =
    left >= 2 * DAY_SECONDS
      ? relative.format(Math.floor(left / DAY_SECONDS), "day")
      : left >= 3600
        ? relative.format(Math.floor(left / 3600), "hour")
        : relative.format(Math.ceil(left / 60), "minute");
  return t("standings.ends", { when, soon });
}

/** @param {Season[]} seasons The current one first. @param {Season} shown */
function seasonList(seasons, shown) {
  const others = seasons.filter(({ id }) => id !== shown.id);
  const links = others.map((season) =>
    link(season === seasons[0] ? "/tabla" : `/tabla/${season.id}`, nameOf(season), "ghost"),
  );
  return (
    links.length > 0 &&
    h("section", "stack", h("h2", {}, t("standings.others")), h("div", "actions", links))
  );
}
