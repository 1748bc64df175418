// A tournament makes its matches by itself, so an entrant's browser must ask whether there is one.

import { api, onSessionChange, username } from "../session.js";
import { expectAt } from "./watch.js";

/** @import { Summary, TournamentSummary } from "../types.js" */

const LOOK_FOR_TABLES_MS = 3000;
const LOOK_FOR_TOURNAMENTS_MS = 30_000;

let isEntrant = false;
let recheckAt = 0;
let asking = false;
/** @type {Worker | null} */
let ticker = null;

export function watchTournaments() {
  setInterval(() => ticker ?? look(), LOOK_FOR_TABLES_MS);
  onSessionChange(recheckTournaments);
}

/** For when the player may just have entered one. */
export function recheckTournaments() {
  recheckAt = 0;
}

async function look() {
  if (asking) return;
  asking = true;
  // Each is asked for again soon, and an outage is reported elsewhere.
  if (username() && recheckAt <= performance.now()) await findTournaments().catch(() => {});
  if (isEntrant && username()) await findTables().catch(() => {});
  asking = false;
  if (isEntrant && username()) ticker ??= startTicker();
  else stopTicker();
}

/** An entrant has only a minute to turn up, and may well be waiting in another tab. */
function startTicker() {
  const worker = new Worker(new URL("ticker.js", import.meta.url));
  worker.addEventListener("message", look);
  worker.addEventListener("error", stopTicker);
  worker.postMessage(LOOK_FOR_TABLES_MS);
  return worker;
}

function stopTicker() {
  ticker?.terminate();
  ticker = null;
}

async function findTournaments() {
  recheckAt = performance.now() + LOOK_FOR_TOURNAMENTS_MS;
  /** @type {{tournaments: TournamentSummary[]}} */
  const { tournaments } = await api("GET", "/v1/me/tournaments");
  isEntrant = tournaments.some(({ status }) => status === "open" || status === "running");
}

async function findTables() {
  const player = username();
  /** @type {{matches: Summary[]}} */
  const { matches } = await api("GET", "/v1/me/matches?status=live");
  for (const { id, tournament } of matches) if (tournament && player === username()) expectAt(id);
}
