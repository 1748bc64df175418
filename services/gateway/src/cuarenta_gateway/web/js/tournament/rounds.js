// Who meets whom: a knockout's bracket, and any other round as a grid of its tables.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { username } from "../session.js";
import { SIDES } from "../table/sides.js";
import { roundName, together } from "./names.js";

/** @import { Pairing, Tournament, TournamentTable } from "../types.js" */

/** A bracket of more than 16 entries fits no screen, so it starts at the round of 16. */
const ROUNDS_IN_BRACKET = 4;

/** The first round that the bracket shows; none in a Swiss. @param {Tournament} tournament */
export const firstInBracket = ({ format, rounds }) =>
  format === "swiss"
    ? Number.POSITIVE_INFINITY
    : Math.max(1, (rounds ?? 0) - ROUNDS_IN_BRACKET + 1);

/** @param {Tournament} tournament @param {number} round */
export function roundGrid(tournament, round) {
  const cards = tournament.pairings
    .filter((pairing) => pairing.round === round)
    .map((pairing) => h("li", {}, pairingCard(tournament, pairing)));
  return h("section", "stack", h("h2", {}, roundName(tournament, round)), h("ol", "round", cards));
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
function pairingCard(tournament, { round, table, entries, wins, winner }) {
  const games = tournament.tables.filter((each) => each.round === round && each.table === table);
  const lines = entries.map((entry, side) => {
    const line = entryLine(tournament, entry, t("pairing.bye"));
    if (winner !== null) line.classList.add(entry === winner ? "through" : "beaten");
    if (tournament.best_of > 1 && games.length) line.append(h("b", {}, wins[side]));
    if (entry !== null && entry === winner)
      line.append(
        h("span", { class: "tick", role: "img", "aria-label": t("pairing.won") }, icon("check")),
      );
    return line;
  });
  const by = games.at(-1)?.decided_by;
  const footer = h(
    "footer",
    {},
    h(
      "span",
      {},
      t("pairing.table", { n: table }),
      by && by !== "play" && ` · ${t(`pairing.${by}`)}`,
    ),
    games.map((game) => gameLink(tournament, game)),
  );
  return h("div", "pairing", lines, games.length > 0 && footer);
}

/** @param {Tournament} tournament @param {number | null} entry @param {string} nobody */
function entryLine({ standings }, entry, nobody) {
  const row = standings.find((each) => each.entry === entry);
  if (!row) return h("p", "nobody", h("span", {}, nobody));
  const isOwn = !!username() && row.players.includes(username());
  return h(
    "p",
    isOwn ? "own" : "",
    h("bdi", {}, together(row.players)),
    row.withdrawn && h("small", {}, t("pairing.withdrawn")),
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
