import { h } from "../dom.js";
import { t } from "../i18n.js";
import { settingsButton } from "../settings.js";
import { iconButton, noticeAtTable, openDialog } from "../widgets.js";

/** @import { Screen } from "../types.js" */

/** The screen around a board: a bar, and a panel that stands beside the board where there is room.
 * @param {{title: string, note: string | Node, back: string, look: string, tools?: HTMLElement[],
 *   saying?: HTMLElement}} bar
 * @param {HTMLElement[]} stage @param {HTMLElement} panel @returns {Screen} */
export function room({ title, note, back, look, tools = [], saying }, stage, panel) {
  const bar = h(
    "div",
    "bar",
    iconButton("back", t("nav.back"), back),
    h("h1", {}, title),
    h("p", "note", note),
    saying,
    noticeAtTable,
    h("div", "tools", tools, settingsButton()),
  );
  const content = h("div", `room ${look}`, h("div", "stage", bar, stage), panel);
  return { title, layout: "table", content };
}

/** The log as a panel, and the button that opens it on a screen too narrow for that.
 * @param {{list: HTMLElement}} log */
export function logPanel({ list }) {
  const scroller = h(
    "div",
    { class: "log-scroll", tabindex: 0, role: "group", "aria-label": t("log.title") },
    list,
  );
  const panel = h("section", "panel paper log-panel", h("h2", {}, t("log.title")), scroller);
  const opener = iconButton("log", t("log.title"), () =>
    openDialog(t("log.title"), scroller).addEventListener("close", () => panel.append(scroller)),
  );
  return { panel, opener };
}
