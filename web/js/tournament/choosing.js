// The dialog in which the organiser picks what a step applies to.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, openDialog, whileOpen } from "../widgets.js";
import { textForm } from "./form.js";

/** @import { Patience } from "cuarenta-client" */
/** @typedef {{label: string, send: (patience: Patience, typed: string) => Promise<void>}} Option */

/** Nothing is chosen at first, so that a stray tap decides nothing.
 * @param {"remove" | "readmit" | "settle" | "correct" | "pause_one" | "substitute"} step @param {Option[]} options
 * @param {string} [toType] The label of a line that the step also needs. */
export function chooseOne(step, options, toType) {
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
  async function confirm(typed = "") {
    if (!choice.selectedIndex) return choice.focus();
    await options[choice.selectedIndex - 1].send(whileOpen(dialog), typed);
    dialog.close();
  }
  const action = t(`${step}.confirm`);
  const dialog = openDialog(
    title,
    h("p", {}, t(`${step}.text`)),
    h("label", "field", h("span", {}, t(`${step}.which`)), choice),
    toType ? textForm(toType, action, confirm) : button(action, confirm, "primary"),
  );
}
