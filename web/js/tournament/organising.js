// What only the organiser can do. Each step that can't be undone asks first.

import { ApiError } from "cuarenta-client";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { server, username } from "../session.js";
import { ofSide, SIDES } from "../table/sides.js";
import { agrees, button } from "../widgets.js";
import { chooseOne } from "./choosing.js";
import { roundCalled, roundName, together } from "./names.js";
import { canBeCorrected, gamesOf, isOut, liveTables } from "./pairings.js";
import "../text/organising.js";

/** @import { Child } from "../dom.js" */
/** @import { Tournament, TournamentTable } from "../types.js" */
/** @import { Option } from "./choosing.js" */
/** @import { Change } from "./entering.js" */

/** All that the panel depends on, so that it is drawn anew only when this changes.
 * @param {Tournament} tournament */
export function organiserPart(tournament) {
  const { status, waiting_reason, paused, round, seats } = tournament;
  return {
    status,
    paused,
    inPairs: seats > 2,
    waiting_reason,
    nextRound: roundCalled(tournament, round + 1),
    hasAPause: paused || undecided(tournament).some((pairing) => pairing.paused),
    canPauseOne: pausable(tournament).length > 0,
    canReadmit: readmissible(tournament).length > 0,
    isPlaying: liveTables(tournament).length > 0,
    canCorrect: canBeCorrected(tournament),
  };
}

/** The buttons, whose dialogs show the tournament as it stands when they are pressed.
 * @param {() => Tournament} current @param {Change} change @returns {Child[]} */
export function organiserPanel(current, change) {
  const { organiser } = current();
  const part = organiserPart(current());
  const { status, paused, waiting_reason, isPlaying, canCorrect } = part;
  const isGoing = status === "open" || status === "running";
  if (!organiser || organiser !== username() || !(isGoing || canCorrect)) return [];
  async function start() {
    const { standings, proposals } = current();
    const left = proposals.length ? t("start.unpaired", { n: proposals.length }) : "";
    const text = `${t("start.text", { n: standings.length })} ${left}`;
    if (await agrees(t("start.title"), text, t("start.confirm")))
      await change((id) => server.startTournament(id));
  }
  const beginTitle = t(`begin.${waiting_reason ?? "manual"}`, { round: part.nextRound });
  async function begin() {
    if (await agrees(beginTitle, t("begin.text"), t("start.confirm")))
      await change((id) => server.beginRound(id));
  }
  async function cancel() {
    if (await agrees(t("cancel.title"), t("cancel.text"), t("cancel.confirm")))
      await change((id) => server.cancelTournament(id));
  }
  /** @param {Parameters<typeof chooseOne>[0]} step
   * @param {(tournament: Tournament, change: Change) => Option[]} optionsOf @param {string} [toType] */
  const chooser = (step, optionsOf, toType) =>
    button(t(`${step}.title`), () => chooseOne(step, optionsOf(current(), change), toType));
  return [
    h("h2", {}, t("organise.title")),
    status === "open" && button(t("start.title"), start, "primary big"),
    waiting_reason && button(beginTitle, begin, "primary big"),
    part.hasAPause &&
      button(t("resume.all"), () => change((id) => server.resumeTournament(id)), "primary big"),
    h(
      "div",
      "actions",
      isPlaying &&
        !paused &&
        button(t("pause.all"), () => change((id) => server.pauseTournament(id))),
      part.canPauseOne && chooser("pause_one", pauses),
      isPlaying && chooser("settle", settlements),
      canCorrect && chooser("correct", corrections),
      isGoing && part.inPairs && chooser("substitute", substitutions, t("substitute.in")),
      isGoing && chooser("remove", removals),
      isGoing && part.canReadmit && chooser("readmit", readmissions),
      isGoing && button(t("cancel.title"), cancel),
    ),
  ];
}

/** @param {Tournament} tournament */
const stillIn = (tournament) => tournament.standings.filter((row) => !isOut(tournament, row));

/** @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function removals(tournament, change) {
  return stillIn(tournament).map(({ entry, players }) => ({
    label: together(players),
    send: (patience) => change((id) => server.removeEntry(id, entry, patience)),
  }));
}

/** Those that would play again if they were readmitted. @param {Tournament} tournament */
function readmissible({ format, standings, removed, takes_entries }) {
  const left = standings.filter(
    ({ state, players }) =>
      (state === "withdrew" || state === "removed") && !players.includes(null),
  );
  // One that was removed before the start has no row, and must still be able to enter.
  const barred = removed.filter(({ entry }) => !standings.some((row) => row.entry === entry));
  return [...(format === "swiss" ? left : []), ...(takes_entries ? barred : [])];
}

/** @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function readmissions(tournament, change) {
  return readmissible(tournament).map(({ entry, players }) => ({
    label: together(players),
    send: (patience) => change((id) => server.readmitEntry(id, entry, patience)),
  }));
}

/** @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function substitutions(tournament, change) {
  return stillIn(tournament).flatMap(({ entry, players }) =>
    players
      .filter((name) => name !== null)
      .map((out) => ({
        label: together([out]),
        /** @type {Option["send"]} */
        async send(patience, newcomer) {
          if (!newcomer) throw new ApiError({ code: "invalid_request", field: "in" });
          await change((id) => server.substitutePlayer(id, entry, { out, in: newcomer }, patience));
        },
      })),
  );
}

/** @param {Tournament} tournament */
const undecided = ({ status, pairings }) =>
  status === "running" ? pairings.filter(({ decided }) => !decided) : [];

/** Any of its matches names a table, so it can be resumed between two chicas too.
 * @param {Tournament} tournament */
const pausable = (tournament) =>
  undecided(tournament).flatMap((pairing) => {
    const latest = gamesOf(tournament, pairing).at(-1);
    return latest ? [{ ...pairing, match: latest.match }] : [];
  });

/** @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function pauses(tournament, change) {
  return pausable(tournament).map(({ table, match, paused }) => ({
    label: t(paused ? "pause_one.resume" : "pause_one.pause", { n: table }),
    send: (patience) =>
      change((id) =>
        server[paused ? "resumeTournament" : "pauseTournament"](id, { match }, patience),
      ),
  }));
}

/** @param {TournamentTable} table @param {number | null} side */
const winnersAt = ({ players }, side) =>
  side === null ? t("settle.nobody") : together(ofSide(players, side));

/** @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function settlements(tournament, change) {
  return liveTables(tournament).flatMap((table) =>
    [...SIDES, null].map((winner) => ({
      label: t("settle.option", { n: table.table, name: winnersAt(table, winner) }),
      /** @type {Option["send"]} */
      send: (patience) => change((id) => server.settleTable(id, table.match, winner, patience)),
    })),
  );
}

/** The latest first. @param {Tournament} tournament @param {Change} change @returns {Option[]} */
function corrections(tournament, change) {
  const tables = tournament.tables.filter(({ correctable }) => correctable).reverse();
  return tables.flatMap((table) =>
    [...SIDES, null]
      // To give a forfeit to the side that has it makes it a ruling, which can crown a champion.
      .filter((winner) => winner !== table.winner || table.decided_by === "forfeit")
      .map((winner) => ({
        label: t(tournament.best_of > 1 ? "correct.option.game" : "correct.option", {
          ...table,
          round: roundName(tournament, table.round),
          name: winnersAt(table, winner),
        }),
        /** @type {Option["send"]} */
        send: (patience) =>
          change((id) =>
            server.settleTable(id, table.match, winner, { correct: true, ...patience }),
          ),
      })),
  );
}
