import {
  growingList
} from "./chunk-IYZC6BEX.js";
import {
  ratingsPath
} from "./chunk-7WFJS372.js";
import "./chunk-WIO5XUOA.js";
import "./chunk-VTVRFLOM.js";
import {
  failureNote,
  optional
} from "./chunk-FQQ7K3CC.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  link,
  page
} from "./chunk-KP67M3JX.js";
import {
  openly,
  username
} from "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/ratings.js
async function ratings({ param, place, signal }) {
  const seats = param === "parejas" ? 4 : 2;
  const name = username();
  const me = name ? await optional(ratingsPath(name)) : null;
  const own = me?.answer?.ratings.find((each) => each.seats === seats);
  const body = h("tbody");
  function draw(rows) {
    const hasArrived = rows.some((row) => row.username === name);
    fill(
      body,
      rows.map((row) => line(row, rows.findIndex(({ rating }) => rating === row.rating) + 1)),
      name && own?.rank && !hasArrived && line({ ...own, username: name }, own.rank, "early")
    );
  }
  const more = await growingList(place, {
    step: 25,
    read: (paging) => openly(`/v1/ratings${paging}&seats=${seats}`),
    keyOf: (row) => row.username,
    draw
  });
  const tabs = (
    /** @type {const} */
    [
      [2, "/puntaje"],
      [4, "/puntaje/parejas"]
    ].map(([size, href]) => {
      const look = `button ${size === seats ? "primary" : "ghost"}`;
      return h(
        "a",
        { href, class: look, "aria-current": size === seats && "page" },
        t(`ratings.${size}`)
      );
    })
  );
  const heads = [
    h("span", "unseen", t("standings.rank")),
    t("standings.player"),
    t("ratings.rating"),
    t("standings.played")
  ].map((text) => h("th", { scope: "col" }, text));
  return page(
    t("ratings.title"),
    "medium",
    h("p", "lead", t("ratings.lead")),
    h("div", "actions", tabs),
    me?.failed && failureNote(t("standings.failed"), signal),
    body.childElementCount ? h("table", "paper standings", h("thead", {}, h("tr", {}, heads)), body) : h("p", "paper", t("ratings.empty")),
    more,
    h("p", "join", t("ratings.note")),
    link("/alguien", t("anyone.title"), "ghost")
  );
}
function line(row, rank, look) {
  const profile = `/jugador?${new URLSearchParams({ nombre: row.username })}`;
  return h(
    "tr",
    { class: look, "aria-current": row.username === username() && "true" },
    h("td", {}, h("span", `rank rank-${rank}`, rank)),
    h(
      "th",
      { scope: "row" },
      h("a", { href: profile }, h("bdi", {}, row.username)),
      row.bot && h("span", "bot", t("standings.bot"))
    ),
    h(
      "td",
      "points",
      row.rating,
      row.provisional && h("small", "provisional", t("ratings.provisional"))
    ),
    h("td", {}, row.played)
  );
}
export {
  ratings
};
