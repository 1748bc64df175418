// What only the organiser can do. Each step asks first, since none can be undone.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { username } from "../session.js";
import { ofSide, SIDES } from "../table/sides.js";
import { agrees, button, openDialog, whileOpen } from "../widgets.js";
import { together } from "./names.js";

/** @import { Patience } from "../connection.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tournament, TournamentTable } from "../types.js" */
/** @import { Change } from "./entering.js" */

/** The buttons, whose dialogs show the tournament as it stands when they are pressed.
 * @param {() => Tournament} current @param {Change} change @returns {Child[]} */
export function organiserPanel(current, change) {
  const { status, organiser } = current();
  if (!organiser || organiser !== username() || (status !== "open" && status !== "running"))
    return [];
  async function start() {
    const { standings, proposals } = current();
    const left = proposals.length ? t("start.unpaired", { n: proposals.length }) : "";
    const text = `${t("start.text", { n: standings.length })} ${left}`;
    if (await agrees(t("start.title"), text, t("start.confirm"))) await change("POST", "start");
  }
  async function cancel() {
    if (await agrees(t("cancel.title"), t("cancel.text"), t("cancel.confirm")))
      await change("POST", "cancel");
  }
  return [
    h("h2", {}, t("organise.title")),
    status === "open" && button(t("start.title"), start, "primary big"),
    h(
      "div",
      "actions",
      status === "running" && button(t("settle.title"), () => chooseTable(current(), change)),
      button(t("remove.title"), () => chooseEntry(current(), change)),
      button(t("cancel.title"), cancel),
    ),
  ];
}

/** @param {Tournament} tournament @param {Change} change */
function chooseEntry({ format, standings }, change) {
  const options = standings
    .filter(({ withdrawn, losses }) => !withdrawn && !(format === "knockout" && losses))
    .map(({ entry, players }) => ({
      label: together(players),
      /** @param {Patience} patience */
      send: (patience) => change("DELETE", `entries/${entry}`, undefined, patience),
    }));
  chooseOne("remove", options);
}

/** @param {Tournament} tournament @param {Change} change */
function chooseTable({ tables }, change) {
  /** @param {TournamentTable} table */
  const outcomes = ({ table, match, players }) =>
    SIDES.map((winner) => ({
      label: t("settle.option", { n: table, name: together(ofSide(players, winner)) }),
      /** @param {Patience} patience */
      send: (patience) => change("POST", "settlements", { match, winner }, patience),
    }));
  chooseOne("settle", tables.filter((each) => each.decided_by === null).flatMap(outcomes));
}

/** Nothing is chosen at first, so that a stray tap decides nothing.
 * @param {"remove" | "settle"} step
 * @param {{label: string, send: (patience: Patience) => Promise<void>}[]} options */
function chooseOne(step, options) {
  const title = t(`${step}.title`);
  if (!options.length) {
    openDialog(title, h("p", {}, t(`${step}.none`)));
    return;
  }
  const labels = [t("organise.choose"), ...options.map(({ label }) => label)];
  const choice = h(
    "select",
    {},
    labels.map((label) => h("option", {}, label)),
  );
  async function confirm() {
    if (!choice.selectedIndex) return choice.focus();
    await options[choice.selectedIndex - 1].send(whileOpen(dialog));
    dialog.close();
  }
  const dialog = openDialog(
    title,
    h("p", {}, t(`${step}.text`)),
    h("label", "field", h("span", {}, t(`${step}.which`)), choice),
    button(t(`${step}.confirm`), confirm, "primary"),
  );
}
