// What follows a chica of a best of three: the series' score, and the way to the next one.

import { every, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { server, username } from "../session.js";
import { link } from "../widgets.js";
import { gamesOf } from "./pairings.js";
import "../text/tournaments.js";

/** @import { Child } from "../dom.js" */
/** @import { Tournament } from "../types.js" */

const ASK_EVERY_MS = 2000;

/** The tournament hears of a result a moment after the table does, so it is asked until it has.
 * @param {HTMLElement} part @param {string} id The tournament's. @param {string} match
 * @param {AbortSignal} signal */
export function followSeries(part, id, match, signal) {
  let seq = 0;
  let isOver = false;
  async function ask() {
    if (isOver) return;
    // An outage has its own alert.
    const latest = await server.tournament(id).catch(() => null);
    if (!latest || latest.seq <= seq) return;
    seq = latest.seq;
    isOver = latest.best_of === 1 || latest.status !== "running";
    if (latest.best_of > 1) fill(part, newsOf(latest, match));
  }
  every(ASK_EVERY_MS, signal, ask);
  ask();
}

/** @param {Tournament} tournament @param {string} match @returns {Child[]} */
function newsOf(tournament, match) {
  const { status, tables, pairings, standings } = tournament;
  const ended = tables.find((each) => each.match === match && each.decided_by);
  const pairing = pairings.find(
    ({ round, table }) => round === ended?.round && table === ended.table,
  );
  const own = standings.find(({ players }) => players.includes(username()))?.entry;
  const side = own === undefined ? -1 : (pairing?.entries.indexOf(own) ?? -1);
  if (!pairing || side < 0 || status === "cancelled") return [];
  const { wins, winner, decided } = pairing;
  const state = !decided ? "score" : winner === own ? "won" : "lost";
  const next = gamesOf(tournament, pairing).find(({ decided_by }) => !decided_by);
  return [
    h("p", "tally", t(`series.${state}`, { ours: wins[side], theirs: wins[1 - side] })),
    next && link(`/mesa/${next.match}`, t("series.next", { n: next.game }), "primary big"),
  ];
}
