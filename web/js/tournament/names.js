// What a tournament and its parts are called.

import { listOf, t } from "../i18n.js";
import "../text/tournaments.js";

/** @import { Tournament, TournamentSummary } from "../types.js" */

const LAST_ROUNDS = /** @type {const} */ (["final", "semifinal", "quarters", "sixteen"]);

/** @param {TournamentSummary} tournament */
export const titleOf = ({ name }) => name ?? t("tournament.unnamed");

/** "Rosa y Luis". @param {(string | null)[]} players */
export const together = (players) => listOf(players.map((name) => name ?? t("deleted")));

/** "fecha 2", within a sentence. @param {Tournament} tournament @param {number} n */
export const roundCalled = ({ format }, n) => t(`round.called.${format}`, { n });

/** @param {Tournament} tournament @param {number} round From 1. */
export function roundName({ format, rounds }, round) {
  if (format === "swiss") return t("round.swiss", { n: round, of: rounds });
  const name = LAST_ROUNDS[(rounds ?? 0) - round];
  return name ? t(`round.${name}`) : t("round.knockout", { n: round });
}
