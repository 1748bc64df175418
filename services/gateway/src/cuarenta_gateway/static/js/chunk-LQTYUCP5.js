import {
  api,
  openly
} from "./chunk-745DHH25.js";
import {
  locale,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/limits.js
var UNITS = (
  /** @type {const} */
  [
    ["hour", 3600],
    ["minute", 60]
  ]
);
function duration(seconds) {
  const [unit, size] = UNITS.find(([, size2]) => seconds > 0 && seconds % size2 === 0) ?? [
    "second",
    1
  ];
  return (seconds / size).toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}
async function timeLimits() {
  const limits = await openly("/v1/limits").catch(() => null);
  if (!limits) return { idle: t("limit.idle.unknown"), invite: "" };
  return {
    idle: t("limit.idle", { time: duration(limits.idle_seconds) }),
    invite: t("limit.invite", { time: duration(limits.invite_seconds) })
  };
}
async function turnLimit(own = {}) {
  const limits = await openly("/v1/limits").catch(() => null);
  if (!limits) return t("limit.idle.unknown");
  const turn = duration(own.turn_seconds ?? limits.turn_seconds);
  const reserve = duration(own.reserve_seconds ?? limits.reserve_seconds);
  return t("limit.turn", { turn, reserve });
}
function dailyLimit() {
  return openly("/v1/seasons/current/standings?limit=1").then(
    (answer) => answer.daily_limit ?? null,
    () => void 0
  );
}
var ownDailyLimit = () => api("GET", "/v1/me/daily-limit").catch(() => void 0);
var dailyLimitText = (limit) => limit ? t("limit.daily", { n: limit }) : "";

export {
  timeLimits,
  turnLimit,
  dailyLimit,
  ownDailyLimit,
  dailyLimitText
};
