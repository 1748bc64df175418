// What the player must know for as long as it holds: a strip above every screen, and the tab's title.

import { fill, h } from "./dom.js";

/**
 * @typedef {object} Alert
 * @property {string} text
 * @property {string} [flag] For the tab's title.
 * @property {string} [time] Makes it urgent, even when empty.
 * @property {{href: string, label: string}} [action]
 * @property {HTMLElement} [control] For an action that is no link.
 */

const strip = document.getElementById("alerts") ?? h("div");
/** @type {Map<string, {alert: Alert, line: HTMLElement}>} */
const raised = new Map();
let title = document.title;

// The table fills the window, so it has to give up what the strip takes. Lines of text
// add up to fractions of a pixel, which `offsetHeight` would round off.
new ResizeObserver(() =>
  document.documentElement.style.setProperty(
    "--alerts",
    `${strip.getBoundingClientRect().height}px`,
  ),
).observe(strip);

/** The screen's own title, which an alert's `flag` goes before. @param {string} text */
export function setTitle(text) {
  title = text;
  const flagged = [...raised.values()].map(({ alert }) => alert).filter(({ flag }) => flag);
  const first = flagged.find(({ time }) => time) ?? flagged[0];
  const flag = first && [first.time, first.flag].filter(Boolean).join(" ");
  document.title = flag ? `${flag} · Cuarenta` : title;
}

/** Raise or change the alert of this name; null takes it down.
 * @param {string} name @param {Alert | null} alert */
export function setAlert(name, alert) {
  const before = raised.get(name);
  if (alert) {
    const line = before?.line ?? strip.appendChild(h("p"));
    const { text, time, action, control } = alert;
    // Drawn only when its words change, or a screen reader would repeat it every second.
    if (before?.alert.text !== text || before.alert.action?.href !== action?.href) {
      const link = action && h("a", { href: action.href }, action.label);
      fill(line, h("b", { "aria-live": "off" }), " ", text, " ", link, control);
    }
    line.className = time === undefined ? "" : "urgent";
    line.firstElementChild?.replaceChildren(time ?? "");
    raised.set(name, { alert, line });
  } else {
    before?.line.remove();
    raised.delete(name);
  }
  setTitle(title);
}
