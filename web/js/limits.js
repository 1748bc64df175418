// The limits that the operator sets. Each is asked for when it is to be stated, as it may change.

import { locale, t } from "./i18n.js";
import { server } from "./session.js";

const UNITS = /** @type {const} */ ([
  ["hour", 3600],
  ["minute", 60],
]);

/** "10 minutos", in the largest unit that is exact. @param {number} seconds */
function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds > 0 && seconds % size === 0) ?? [
    "second",
    1,
  ];
  return (seconds / size).toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}

/** The time limits as sentences, which leave out the figures if those could not be loaded. */
export async function timeLimits() {
  const limits = await server.limits().catch(() => null);
  if (!limits) return { idle: t("limit.idle.unknown"), invite: "" };
  return {
    idle: t("limit.idle", { time: duration(limits.idle_seconds) }),
    invite: t("limit.invite", { time: duration(limits.invite_seconds) }),
  };
}

/** The clock among strangers, or a tournament's, as a sentence.
 * @param {Promise<{turn_seconds?: number | null, reserve_seconds?: number | null}>} [tournament] */
export async function turnLimit(tournament) {
  const [own = {}, limits] = await Promise.all([tournament, server.limits().catch(() => null)]);
  const turn = own.turn_seconds ?? limits?.turn_seconds;
  const reserve = own.reserve_seconds ?? limits?.reserve_seconds;
  if (turn == null || reserve == null) return t("limit.idle.unknown");
  return t("limit.turn", { turn: duration(turn), reserve: duration(reserve) });
}

/** The most matches that count in a day: null if all do, and undefined if it could not be loaded.
 * @returns {Promise<number | null | undefined>} */
export function dailyLimit() {
  return server.standings("current", { limit: 1 }).then(
    (answer) => answer.daily_limit ?? null,
    () => undefined,
  );
}

/** That limit, and how many more of the player's matches count today; undefined if not loaded. */
export const ownDailyLimit = () => server.dailyLimit().catch(() => undefined);

/** "" without a limit. @param {number | null | undefined} limit */
export const dailyLimitText = (limit) => (limit ? t("limit.daily", { n: limit }) : "");
