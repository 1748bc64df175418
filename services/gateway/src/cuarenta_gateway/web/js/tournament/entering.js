// The reader's own part in a tournament: entering it, going to their table and withdrawing.

import { pathOf } from "../address.js";
import { ApiError } from "../connection.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { username } from "../session.js";
import { agrees, button, link, signInLink } from "../widgets.js";
import { textForm } from "./form.js";
import { together } from "./names.js";

/** @import { Child } from "../dom.js" */
/** @import { Tournament } from "../types.js" */
/** Sends a change to the tournament, and shows the answer.
 * @typedef {(method: string, part: string, body?: object, patience?: Patience) => Promise<void>} Change */
/** @import { Patience } from "../connection.js" */

/** All that the panel depends on, so that it is drawn anew only when this changes.
 * @param {Tournament} tournament */
export function ownPart({ status, format, seats, standings, proposals, tables }) {
  const me = username();
  const row = me ? standings.find(({ players }) => players.includes(me)) : undefined;
  const table = row && tables.find((each) => each.decided_by === null && each.players.includes(me));
  return {
    status,
    inPairs: seats > 2,
    entry: row?.players,
    isOut: !!row && (row.withdrawn || (format === "knockout" && row.losses > 0)),
    match: table?.match,
    awaited: proposals.find(({ player }) => me && player === me)?.partner,
    askedBy: proposals.flatMap(({ player, partner }) => (me && partner === me && player) || []),
  };
}

/** @param {ReturnType<typeof ownPart>} own @param {Change} change @returns {Child[]} */
export function enteringPanel(own, change) {
  const { status, entry, match } = own;
  if (status === "open" && !entry)
    return username() ? waysIn(own, change) : accountNeeded(t("enter.account"));
  if (!entry || status === "finished" || status === "cancelled") return [];
  if (own.isOut) return [h("p", {}, t("enter.out"))];
  const withdraw = async () => {
    const cost = status === "open" ? "withdraw.open" : "withdraw.running";
    const text = `${t(cost)} ${own.inPairs ? t("withdraw.pair") : ""}`;
    if (await agrees(t("withdraw.title"), text, t("withdraw.confirm")))
      await change("DELETE", "entries");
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
    button(t("withdraw.title"), withdraw),
  ];
}

/** @param {ReturnType<typeof ownPart>} own @param {Change} change @returns {Child[]} */
function waysIn({ inPairs, awaited, askedBy }, change) {
  if (!inPairs) return [button(t("enter.alone"), () => change("POST", "entries"), "primary big")];
  /** @param {string} partner */
  const enterWith = async (partner) => {
    if (!partner) throw new ApiError({ code: "invalid_request", field: "partner" });
    await change("POST", "entries", { partner });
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
    button(t("enter.take_back"), () => change("DELETE", "entries")),
  ];
}

/** With the ways in, which lead back here. @param {string} text */
export function accountNeeded(text) {
  const signUp = link(`/registro?luego=${encodeURIComponent(pathOf())}`, t("account.sign_up"));
  return [h("p", {}, text), h("div", "actions", signInLink(), signUp)];
}
