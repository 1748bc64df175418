import {
  gamesOf
} from "./chunk-OOBJ6O6M.js";
import "./chunk-7GHE7P6V.js";
import {
  link
} from "./chunk-KP67M3JX.js";
import {
  openly,
  username
} from "./chunk-745DHH25.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/tournament/series.js
var ASK_EVERY_MS = 2e3;
function followSeries(part, id, match, signal) {
  let seq = 0;
  let isOver = false;
  async function ask() {
    if (isOver) return;
    const latest = await openly(`/v1/tournaments/${id}`).catch(() => null);
    if (!latest || latest.seq <= seq) return;
    seq = latest.seq;
    isOver = latest.best_of === 1 || latest.status !== "running";
    if (latest.best_of > 1) fill(part, newsOf(latest, match));
  }
  every(ASK_EVERY_MS, signal, ask);
  ask();
}
function newsOf(tournament, match) {
  const { status, tables, pairings, standings } = tournament;
  const ended = tables.find((each) => each.match === match && each.decided_by);
  const pairing = pairings.find(
    ({ round, table }) => round === ended?.round && table === ended.table
  );
  const own = standings.find(({ players }) => players.includes(username()))?.entry;
  const side = own === void 0 ? -1 : pairing?.entries.indexOf(own) ?? -1;
  if (!pairing || side < 0 || status === "cancelled") return [];
  const { wins, winner, decided } = pairing;
  const state = !decided ? "score" : winner === own ? "won" : "lost";
  const next = gamesOf(tournament, pairing).find(({ decided_by }) => !decided_by);
  return [
    h("p", "tally", t(`series.${state}`, { ours: wins[side], theirs: wins[1 - side] })),
    next && link(`/mesa/${next.match}`, t("series.next", { n: next.game }), "primary big")
  ];
}
export {
  followSeries
};
