// The lobby's live tables and its tournaments.

import { fill, h } from "../dom.js";
import { nameOfGame } from "../games.js";
import { listOf, t } from "../i18n.js";
import { steadyRows } from "./rows.js";
import "../text/strangers.js";

/** @import { ListedTournament, LiveTable, Lobby } from "cuarenta-client" */
/** @typedef {LiveTable & {event: string | null}} Table `event` is its tournament's name. */

/** @param {{name: string | null}} tournament */
const titleOf = ({ name }) => name ?? t("anyone.tournament");

/** @param {{id: string}} item */
const idOf = ({ id }) => id;

/** A list under its heading, or else a line that says why there is none.
 * @template {{id: string}} Item @param {"tables" | "tournaments"} name
 * @param {Parameters<typeof steadyRows<Item>>[2]} make @param {HTMLElement} [footer] */
function listing(name, make, footer) {
  const [list, note] = [h("ol", "matches"), h("p", "hint")];
  const heading = h("h2", { id: `lobby-${name}` }, t(`anyone.${name}`));
  const props = { class: "stack", "aria-labelledby": heading.id };
  const showRows = steadyRows(list, idOf, make);
  return {
    section: h("section", props, heading, list, note, footer),
    /** @param {Item[] | null} items Null if they could not be loaded. */
    show(items) {
      // The server has the newest first. At the end, a new one pushes no row from under a finger.
      showRows([...(items ?? [])].reverse());
      const text = items?.length ? "" : t(items ? `anyone.${name}.none` : `anyone.${name}.failed`);
      if (note.textContent !== text) note.textContent = text;
    },
  };
}

/** The two sections, and the function that brings them up to date. */
export function lobbyLists() {
  const tables = listing("tables", tableRow);
  const organise = h("a", { href: "/torneos", class: "aside-link" }, t("anyone.organise"));
  const tournaments = listing("tournaments", tournamentRow, organise);
  /** @param {Lobby | null} lobby */
  function show(lobby) {
    tournaments.show(lobby?.tournaments ?? null);
    if (!lobby || lobby.unavailable.includes("tables")) return tables.show(null);
    const titles = new Map(lobby.tournaments.map((each) => [each.id, titleOf(each)]));
    tables.show(
      lobby.tables.map((table) => ({
        ...table,
        event: titles.get(table.tournament ?? "") ?? null,
      })),
    );
  }
  return { sections: [tournaments.section, tables.section], show };
}

/** @param {Table} first */
function tableRow(first) {
  const sides = [0, 1].map(() => ({ names: h("span"), score: h("strong") }));
  const about = h("small");
  const cells = sides.flatMap(({ names, score }) => [names, " ", score, " "]);
  const watch = h("b", {}, t("anyone.watch"));
  const row = h(
    "a",
    { class: "paper live-table", href: `/mirar/${first.id}` },
    cells,
    h("div", {}, about, " ", watch),
  );
  /** @param {Table} table */
  function update(table) {
    sides.forEach(({ names, score }, side) => {
      const own = table.players.filter((_, seat) => seat % 2 === side);
      // Each name is isolated, or one written from right to left would reorder its neighbours.
      const text = listOf(own.map((name) => `\u2068${name ?? t("guest")}\u2069`));
      if (names.textContent !== text) names.textContent = text;
      score.textContent = `${table.scores[side]}`;
    });
    const kind = table.event ? h("bdi", {}, table.event) : t(`setup.${nameOfGame(table)}`);
    fill(about, kind, " · ", t("anyone.plays", { n: table.plays }));
  }
  return { row, update };
}

/** @param {ListedTournament} first */
function tournamentRow(first) {
  const [name, terms, state] = [h("bdi"), h("small"), h("small")];
  const row = h(
    "a",
    { class: "paper", href: `/torneo/${first.id}` },
    h("span", {}, name, terms, state),
  );
  /** @param {ListedTournament} tournament */
  function update(tournament) {
    const { status, takes_entries, seats, entries, organiser } = tournament;
    const stage =
      status === "running" && takes_entries ? "late" : takes_entries ? "open" : "running";
    const count = t(seats > 2 ? "anyone.entries.pairs" : "anyone.entries", { n: entries });
    name.textContent = titleOf(tournament);
    const by = organiser && [` · ${t("anyone.organiser")} `, h("bdi", {}, organiser)];
    fill(terms, t(`setup.${nameOfGame(tournament)}`), by);
    fill(
      state,
      h("b", takes_entries ? "takes-entries" : "", t(`anyone.stage.${stage}`)),
      ` · ${count}`,
    );
  }
  return { row, update };
}
