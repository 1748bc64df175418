import {
  server
} from "./chunk-745DHH25.js";

// web/js/match/clock.js
var HURRY_SECONDS = 120;
var SHORT_HURRY_SECONDS = 15;
var hurrySeconds = ({ reserve }) => reserve ? SHORT_HURRY_SECONDS : HURRY_SECONDS;
var secondsUntil = (deadline) => Math.max(0, Math.floor(deadline - server.now()));
var isExpected = ({ status, tournament, absent }, seat) => status === "waiting" && !!tournament && absent.includes(seat);
function secondsLeft(view, seat) {
  const { status, deadline, turn, to_cut } = view;
  const awaited = status === "waiting" ? isExpected(view, seat) : seat === turn || to_cut.includes(seat);
  return awaited && deadline !== null ? secondsUntil(deadline) : null;
}
function clock(seconds) {
  if (!seconds) return "";
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}

export {
  HURRY_SECONDS,
  hurrySeconds,
  secondsUntil,
  isExpected,
  secondsLeft,
  clock
};
