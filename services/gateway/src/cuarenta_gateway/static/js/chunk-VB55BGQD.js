import {
  clock,
  hurrySeconds,
  secondsLeft
} from "./chunk-XYMWN6B4.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/timer.js
function countdown(view, seat) {
  const left = secondsLeft(view, seat);
  if (left === null) return null;
  const props = { class: `clock ${left < hurrySeconds(view) ? "hurry" : ""}`, role: "timer" };
  if (!left) return h("span", props, t("time.checking"));
  if (!view.reserve) return h("span", props, t("table.time_left", { time: clock(left) }));
  const reserve = Math.min(left, Math.floor(view.reserve[seat]));
  const turn = left - reserve;
  const words = ` ${t("table.reserve.running")}`;
  return turn ? h("span", props, h("b", {}, turn), ` s + ${reserve}`, h("span", "spare-words", words)) : h("span", props, h("b", {}, reserve), ` s${words}`);
}
function reserveOf({ reserve, deadline }, seat) {
  if (!reserve || deadline === null) return null;
  return h("span", "reserve", t("table.reserve", { n: Math.floor(reserve[seat]) }));
}

export {
  countdown,
  reserveOf
};
