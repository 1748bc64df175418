// A seat's time, as its plate shows it.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { clock, hurrySeconds, secondsLeft } from "./clock.js";

/** @import { Timed } from "./clock.js" */

/** The countdown of a seat that the match waits for. At a table with a reserve, that follows it.
 * @param {Timed} view @param {number} seat */
export function countdown(view, seat) {
  const left = secondsLeft(view, seat);
  if (left === null) return null;
  const props = { class: `clock ${left < hurrySeconds(view) ? "hurry" : ""}`, role: "timer" };
  if (!left) return h("span", props, t("time.checking"));
  if (!view.reserve) return h("span", props, t("table.time_left", { time: clock(left) }));
  const reserve = Math.min(left, Math.floor(view.reserve[seat]));
  const turn = left - reserve;
  const words = ` ${t("table.reserve.running")}`;
  return turn
    ? h("span", props, h("b", {}, turn), ` s + ${reserve}`, h("span", "spare-words", words))
    : h("span", props, h("b", {}, reserve), ` s${words}`);
}

/** What a seat has in reserve while it waits for the others. @param {Timed} view @param {number} seat */
export function reserveOf({ reserve, deadline }, seat) {
  if (!reserve || deadline === null) return null;
  return h("span", "reserve", t("table.reserve", { n: Math.floor(reserve[seat]) }));
}
