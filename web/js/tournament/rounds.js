// Who meets whom: a knockout's bracket, and any other round as a grid of its tables.

import { h } from "../dom.js";
import { listOf, t } from "../i18n.js";
import { icon } from "../icons.js";
import { username } from "../session.js";
import { SIDES } from "../table/sides.js";
import { roundName, together } from "./names.js";
import { gamesOf, liveTables, rowOf } from "./pairings.js";

/** @import { Pairing, Tournament, TournamentTable } from "../types.js" */

/** A bracket of more than 16 entries fits no screen, so it starts at the round of 16. */
const ROUNDS_IN_BRACKET = 4;

/** The first round that the bracket shows; none in a Swiss. @param {Tournament} tournament */
export const firstInBracket = ({ format, rounds }) =>
  format === "swiss"
    ? Number.POSITIVE_INFINITY
    : Math.max(1, (rounds ?? 0) - ROUNDS_IN_BRACKET + 1);

/** The live tables, then the decided ones, and the byes in one line.
 * @param {Tournament} tournament @param {number} round */
export function roundGrid(tournament, round) {
  const pairings = tournament.pairings.filter((pairing) => pairing.round === round);
  const meetings = pairings.filter(({ entries }) => !entries.includes(null));
  const live = liveTables(tournament).filter((table) => table.round === round);
  const inPlay = meetings.filter((pairing) => live.some(({ table }) => table === pairing.table));
  const others = meetings.filter((pairing) => !inPlay.includes(pairing));
  const byes = pairings
    .filter(({ entries }) => entries.includes(null))
    .flatMap(({ winner }) => rowOf(tournament, winner) ?? [])
    .map(({ players }) => together(players));
  /** @param {Pairing[]} listed @param {string} look */
  function grid(listed, look) {
    const cards = listed.map((pairing) => h("li", {}, pairingCard(tournament, pairing)));
    return cards.length > 0 && h("ol", `round ${look}`, cards);
  }
  return h(
    "section",
    "stack",
    h("h2", {}, roundName(tournament, round)),
    grid(inPlay, "in-play"),
    grid(others, ""),
    byes.length > 0 && h("p", "byes", t("round.byes", { names: byes.join(" · ") })),
  );
}

/** A column for each round. One that is still to come has those who have won their place in it.
 * @param {Tournament} tournament */
export function bracket(tournament) {
  const { pairings, rounds } = tournament;
  /** @param {number} round @param {number} table */
  const at = (round, table) =>
    pairings.find((each) => each.round === round && each.table === table);
  const columns = [];
  for (let round = firstInBracket(tournament); round <= (rounds ?? 0); round++) {
    const cards = Array.from({ length: 2 ** ((rounds ?? 0) - round) }, (_, index) => {
      const pairing = at(round, index + 1);
      const coming = SIDES.map((side) => at(round - 1, 2 * index + side + 1)?.winner ?? null);
      return h(
        "li",
        {},
        pairing ? pairingCard(tournament, pairing) : comingCard(tournament, coming),
      );
    });
    const look = round === tournament.round ? "current" : "";
    columns.push(h("section", look, h("h2", {}, roundName(tournament, round)), h("ol", {}, cards)));
  }
  return columns;
}

/** @param {Tournament} tournament @param {(number | null)[]} entries */
function comingCard(tournament, entries) {
  const lines = entries.map((entry) => entryLine(tournament, entry, t("pairing.to_come")));
  return h("div", "pairing to-come", lines);
}

/** @param {Tournament} tournament @param {Pairing} pairing */
function pairingCard(tournament, pairing) {
  const { table, entries, wins, winner, decided, paused } = pairing;
  const games = gamesOf(tournament, pairing);
  const lines = entries.map((entry, side) => {
    const line = entryLine(tournament, entry, t("pairing.bye"));
    if (decided) line.classList.add(entry !== null && entry === winner ? "through" : "beaten");
    if (tournament.best_of > 1 && games.length) line.append(h("b", {}, wins[side]));
    if (entry !== null && entry === winner)
      line.append(
        h("span", { class: "tick", role: "img", "aria-label": t("pairing.won") }, icon("check")),
      );
    return line;
  });
  const about = [
    t("pairing.table", { n: table }),
    ...(paused ? [t("pairing.paused")] : []),
    ...notesOn(tournament, games.at(-1)),
  ];
  const footer = h(
    "footer",
    {},
    h("span", {}, about.join(" · ")),
    games.map((game) => gameLink(tournament, game)),
  );
  return h("div", "pairing", lines, (games.length > 0 || paused) && footer);
}

/** How a match was decided, or whom a live one waits for.
 * @param {Tournament} tournament @param {TournamentTable} [game] */
function notesOn({ status }, game) {
  if (!game || game.decided_by === "play") return [];
  if (game.decided_by)
    return [t(game.winner === null ? "pairing.nobody" : `pairing.${game.decided_by}`)];
  if (status !== "running") return [];
  const names = game.absent.map((seat) => game.players[seat] ?? t("deleted"));
  const absent = t(names.length > 1 ? "pairing.absent.several" : "pairing.absent", {
    names: listOf(names),
  });
  return names.length ? [names.length < game.players.length ? absent : t("pairing.empty")] : [];
}

/** @param {Tournament} tournament @param {number | null} entry @param {string} nobody */
function entryLine(tournament, entry, nobody) {
  const row = rowOf(tournament, entry);
  if (!row) return h("p", "nobody", h("span", {}, nobody));
  const isOwn = !!username() && row.players.includes(username());
  return h(
    "p",
    isOwn ? "own" : "",
    h("bdi", {}, together(row.players)),
    row.state !== "in" && h("small", {}, t(`entry.${row.state}`)),
  );
}

/** @param {Tournament} tournament @param {TournamentTable} table */
function gameLink({ status, best_of }, { match, game, decided_by, players }) {
  const isLive = decided_by === null && status === "running";
  const isOwn = isLive && !!username() && players.includes(username());
  const past = best_of > 1 ? t("pairing.game", { n: game }) : t("pairing.replay");
  const words = isLive ? t(isOwn ? "pairing.play" : "pairing.watch") : past;
  return h("a", { href: `/${isOwn ? "mesa" : "mirar"}/${match}`, class: isLive && "live" }, words);
}
