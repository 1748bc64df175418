// The reader's own part in a tournament: entering it, going to their table and withdrawing.

import { ApiError } from "cuarenta-client";
import { pathOf } from "../address.js";
import { canKeepScreenOn } from "../awake.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { server, username } from "../session.js";
import { agrees, button, link, signInLink } from "../widgets.js";
import { textForm } from "./form.js";
import { together } from "./names.js";
import { isOut, liveTables, rowOf } from "./pairings.js";

/** @import { Child } from "../dom.js" */
/** @import { Tournament } from "../types.js" */
/** Sends a change to the tournament, and shows the answer.
 * @typedef {(act: (id: string) => Promise<Tournament>) => Promise<void>} Change */

/** All that the panel depends on, so that it is drawn anew only when this changes.
 * @param {Tournament} tournament */
export function ownPart(tournament) {
  const { status, seats, standings, proposals, takes_entries } = tournament;
  const me = username();
  const offer = tournament.substitutions.find((each) => me && each.in === me);
  const lapsed = tournament.lapsed_proposals.find(({ player }) => me && player === me);
  const row = me ? standings.find(({ players }) => players.includes(me)) : undefined;
  const table = row && liveTables(tournament).find(({ players }) => players.includes(me));
  return {
    status,
    inPairs: seats > 2,
    entry: row?.players,
    takesEntries: takes_entries,
    isOut: !!row && isOut(tournament, row),
    wasRemoved: tournament.removed.some(({ players }) => !!me && players.includes(me)),
    offer: offer && {
      out: together([offer.out]),
      name: together(
        rowOf(tournament, offer.entry)?.players.filter((each) => each !== offer.out) ?? [],
      ),
    },
    lapsed: lapsed && t(`lapsed.${lapsed.reason}`, { name: together([lapsed.partner]) }),
    match: table?.match,
    awaited: proposals.find(({ player }) => me && player === me)?.partner,
    askedBy: proposals.flatMap(({ player, partner }) => (me && partner === me && player) || []),
  };
}

/** @param {ReturnType<typeof ownPart>} own @param {Change} change @returns {Child[]} */
export function enteringPanel(own, change) {
  const { status, entry, match } = own;
  if (status === "finished" || status === "cancelled") return [];
  if (own.wasRemoved) return [h("p", {}, t("enter.removed"))];
  if (own.offer)
    return [
      h("p", {}, t("substitute.offer", own.offer)),
      button(t("enter.accept", own.offer), () => change((id) => server.enter(id)), "primary big"),
      button(t("substitute.decline"), () => change((id) => server.withdraw(id))),
    ];
  if (!entry) return outsiderPanel(own, change);
  if (own.isOut) return [h("p", {}, t("enter.out"))];
  const withdraw = async () => {
    const cost = status === "open" ? "withdraw.open" : "withdraw.running";
    const text = `${t(cost)} ${own.inPairs ? t("withdraw.pair") : ""}`;
    if (await agrees(t("withdraw.title"), text, t("withdraw.confirm")))
      await change((id) => server.withdraw(id));
  };
  return [
    h(
      "p",
      "entered",
      t(status === "open" ? "enter.done" : "enter.playing", { name: together(entry) }),
    ),
    match
      ? link(`/mesa/${match}`, t("enter.to_table"), "primary big")
      : h("p", "hint", t("enter.wait")),
    !canKeepScreenOn() && h("p", "hint", t("enter.unlock")),
    button(t("withdraw.title"), withdraw),
  ];
}

/** @param {ReturnType<typeof ownPart>} own @param {Change} change @returns {Child[]} */
function outsiderPanel(own, change) {
  const lapsed = own.lapsed && h("p", "fault", own.lapsed);
  if (!own.takesEntries) return [lapsed];
  return [
    lapsed,
    own.status === "running" && h("p", "late", t("enter.late")),
    ...(username() ? waysIn(own, change) : accountNeeded(t("enter.account"))),
  ];
}

/** @param {ReturnType<typeof ownPart>} own @param {Change} change @returns {Child[]} */
function waysIn({ inPairs, awaited, askedBy }, change) {
  if (!inPairs)
    return [button(t("enter.alone"), () => change((id) => server.enter(id)), "primary big")];
  /** @param {string} partner */
  const enterWith = async (partner) => {
    if (!partner) throw new ApiError({ code: "invalid_request", field: "partner" });
    await change((id) => server.enter(id, partner));
  };
  const offers = askedBy.map((name) =>
    button(t("enter.accept", { name }), () => enterWith(name), "primary"),
  );
  if (awaited === undefined)
    return [
      ...offers,
      textForm(t("enter.partner"), t("enter.pair"), enterWith),
      h("p", "hint", t("enter.both")),
    ];
  return [
    ...offers,
    h("p", {}, t("enter.awaiting", { name: together([awaited]) })),
    button(t("enter.take_back"), () => change((id) => server.withdraw(id))),
  ];
}

/** With the ways in, which lead back here. @param {string} text */
export function accountNeeded(text) {
  const signUp = link(`/registro?luego=${encodeURIComponent(pathOf())}`, t("account.sign_up"));
  return [h("p", {}, text), h("div", "actions", signInLink(), signUp)];
}
