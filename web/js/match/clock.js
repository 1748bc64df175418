import { server } from "../session.js";

/** @import { View } from "../types.js" */
/** @typedef {Pick<View, "status" | "deadline" | "turn" | "to_cut" | "reserve" | "absent" | "tournament">} Timed */

/** Long enough for somebody in another tab to notice the title, and come back. */
export const HURRY_SECONDS = 120;
/** Among strangers and in tournaments a whole turn is shorter than that. */
const SHORT_HURRY_SECONDS = 15;

/** Under how many seconds a player at the table is told to hurry. @param {Timed} view */
export const hurrySeconds = ({ reserve }) => (reserve ? SHORT_HURRY_SECONDS : HURRY_SECONDS);

/** Whole seconds until a view's deadline, by the server's clock. @param {number} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.floor(deadline - server.now()));

/** Whether a tournament's table waits for `seat` to turn up. @param {Timed} view @param {number} seat */
export const isExpected = ({ status, tournament, absent }, seat) =>
  status === "waiting" && !!tournament && absent.includes(seat);

/** How long until `seat` forfeits; null if the match isn't waiting for it.
 * @param {Timed} view @param {number} seat */
export function secondsLeft(view, seat) {
  const { status, deadline, turn, to_cut } = view;
  const awaited =
    status === "waiting" ? isExpected(view, seat) : seat === turn || to_cut.includes(seat);
  return awaited && deadline !== null ? secondsUntil(deadline) : null;
}

/** "9:05", or "" at zero: only the server knows whether the time is up, as an outage extends it.
 * @param {number} seconds */
export function clock(seconds) {
  if (!seconds) return "";
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}
