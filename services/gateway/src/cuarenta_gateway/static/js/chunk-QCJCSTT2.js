import {
  expectAt,
  startTicker
} from "./chunk-ATZQIMRT.js";
import {
  awake
} from "./chunk-UNZJD66S.js";
import {
  api,
  onSessionChange,
  username
} from "./chunk-745DHH25.js";

// web/js/match/summons.js
var LOOK_FOR_TABLES_MS = 3e3;
var LOOK_FOR_TOURNAMENTS_MS = 3e4;
var isEntrant = false;
var recheckAt = 0;
var asking = false;
function watchTournaments() {
  startTicker(LOOK_FOR_TABLES_MS, look, () => isEntrant && !!username());
  onSessionChange(recheckTournaments);
  addEventListener("click", ({ isTrusted }) => isEntrant && isTrusted && awake());
}
function recheckTournaments() {
  recheckAt = 0;
}
async function look() {
  if (asking) return;
  asking = true;
  if (username() && recheckAt <= performance.now()) await findTournaments().catch(() => {
  });
  if (isEntrant && username()) await findTables().catch(() => {
  });
  asking = false;
}
async function findTournaments() {
  recheckAt = performance.now() + LOOK_FOR_TOURNAMENTS_MS;
  const { tournaments } = await api("GET", "/v1/me/tournaments");
  isEntrant = tournaments.some(({ status }) => status === "open" || status === "running");
}
async function findTables() {
  const player = username();
  const { matches } = await api("GET", "/v1/me/matches?status=live");
  for (const { id, seat, tournament } of matches)
    if (tournament && player === username()) expectAt(id, seat);
}

export {
  watchTournaments,
  recheckTournaments
};
