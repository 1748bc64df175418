import { pathOf } from "../address.js";
import { every, fill, h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { dateOf, locale, t } from "../i18n.js";
import { dailyLimitText } from "../limits.js";
import { growingList } from "../paging.js";
import { profilePath } from "../players.js";
import { preference } from "../preferences.js";
import { refresh } from "../router.js";
import { server, username } from "../session.js";
import { joinPrompt, link, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Paging } from "../paging.js" */
/** @import { Row, Season, Visit } from "../types.js" */

const FIGURES = /** @type {const} */ (["points", "wins", "losses", "abandoned", "played"]);
const DAY_SECONDS = 86_400;

/** @param {Visit} visit */
export async function standings({ param, query, place, signal }) {
  const hidesBots = query.get("bots") === "no";
  // By its id after the first page, so that paging stays in this season if another begins.
  const season = { id: param || "current", starts_at: 0, ends_at: 0 };
  const around = Promise.all([
    server.seasons(),
    username() ? optional(() => server.ownRow(season.id)) : null,
  ]);
  /** @type {Awaited<typeof around>[1] | undefined} */
  let me;
  const body = h("tbody");
  const botSwitch = link(
    hidesBots ? pathOf() : `${pathOf()}?bots=no`,
    t(hidesBots ? "standings.bots.show" : "standings.bots.hide"),
    "ghost",
  );
  let isRanked = false;
  let limit = "";

  /** @param {Paging} paging */
  async function read(paging) {
    const page = server.standings(season.id, { ...paging, bots: !hidesBots });
    const [answer, [, own]] = await Promise.all([page, around]);
    me = own;
    Object.assign(season, {
      id: answer.season,
      starts_at: answer.starts_at,
      ends_at: answer.ends_at,
    });
    limit = dailyLimitText(answer.daily_limit);
    return answer;
  }

  /** The player's row waits at the end until its page comes. @param {Row[]} rows */
  function draw(rows) {
    const own = me?.answer?.season === season.id ? me.answer.row : null;
    const arrived = rows.some((row) => row.username === username());
    isRanked = arrived || !!own;
    botSwitch.hidden = !hidesBots && !own?.bot && !rows.some((row) => row.bot);
    fill(
      body,
      rows.map((row) => line(row)),
      own && !arrived && !(hidesBots && own.bot) && line(own, "early"),
    );
  }

  const more = await growingList(place, { step: 25, read, keyOf: (row) => row.username, draw });
  const [{ seasons }] = await around;
  const csv = {
    class: "button ghost",
    href: `/v1/seasons/${season.id}/standings.csv?bots=${!hidesBots}&strongest_beaten=true&language=${preference("language")}`,
    download: `cuarenta-${season.id}.csv`,
  };
  const empty = h(
    "div",
    "paper stack",
    h("p", {}, t(hidesBots ? "standings.no_people" : "standings.empty")),
    link("/rivales", t("home.play"), "primary"),
  );
  const timeLeft = new Text(ending(season));
  // Somebody who watches the current table as its season ends is shown the next one.
  let awaitsEnd = !param || season.ends_at > server.now();
  every(1000, signal, () => {
    const text = ending(season);
    if (timeLeft.data !== text) timeLeft.data = text;
    if (!awaitsEnd || season.ends_at > server.now()) return;
    awaitsEnd = false;
    refresh();
  });
  return page(
    t("standings.title"),
    "medium",
    h("p", "lead", h("strong", {}, nameOf(season)), " ", timeLeft),
    // The limit is today's setting, which a past season may not have had.
    season.ends_at > server.now() && limit && h("p", "join", limit),
    !isRanked && me?.failed && failureNote(t("standings.failed"), signal),
    body.childElementCount ? h("table", "paper standings", heading(), body) : empty,
    more,
    hidesBots && h("p", "join", t("standings.bots.hidden")),
    botSwitch,
    !isRanked &&
      me?.answer &&
      body.childElementCount > 0 &&
      h("p", "join", t("standings.unranked")),
    !username() && joinPrompt(t("standings.guest_note")),
    h("p", "join", t("standings.order"), " ", t("standings.beaten.note")),
    body.childElementCount > 0 && h("a", csv, t("standings.download")),
    link("/puntaje", t("ratings.from_standings"), "ghost"),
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

/** @param {Row} row @param {string} [look] */
function line(row, look) {
  const profile = profilePath(row.username);
  return h(
    "tr",
    { class: look, "aria-current": row.username === username() && "true" },
    h("td", {}, h("span", `rank rank-${row.rank}`, row.rank)),
    h(
      "th",
      { scope: "row" },
      h("a", { href: profile }, h("bdi", {}, row.username)),
      row.bot && h("span", "bot", t("standings.bot")),
      row.strongest_beaten &&
        h("small", "beaten", t("standings.beaten", { ...row.strongest_beaten })),
    ),
    FIGURES.map((name) => h("td", name, row[name])),
  );
}

/** @param {Season} season */
function nameOf({ id, starts_at, ends_at }) {
  // The id says whether the season is made of whole months, whole days or less.
  const [, , day] = id.split("-");
  const isBrief = day?.includes("T");
  /** @type {Intl.DateTimeFormatOptions} */
  const format = isBrief
    ? { dateStyle: "medium", timeStyle: ends_at - starts_at < 60 ? "medium" : "short" }
    : { day: day ? "numeric" : undefined, month: "long", year: "numeric" };
  // The server's noon falls on the same date in most of the world, and its midnight doesn't.
  const inset = isBrief ? 0 : DAY_SECONDS / 2;
  const dates = new Intl.DateTimeFormat(locale(), format);
  const [first, last] = [(starts_at + inset) * 1000, (ends_at - inset) * 1000];
  const isMonth = !day && ends_at - starts_at < 32 * DAY_SECONDS;
  return isMonth
    ? t("standings.season", { name: dates.format((first + last) / 2) })
    : t("standings.season.span", { dates: dates.formatRange(first, last) });
}

/** @param {Season} season */
function ending({ ends_at }) {
  const when = dateOf(ends_at - 1, {
    day: "numeric",
    month: "long",
    year: "numeric",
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
