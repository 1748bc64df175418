// A tournament makes its matches by itself, so an entrant's browser must ask whether there is one.

import { onSessionChange, server, username } from "../session.js";
import { awake } from "../sound.js";
import { startTicker } from "./ticker.js";
import { expectAt } from "./watch.js";

const LOOK_FOR_TABLES_MS = 3000;
const LOOK_FOR_TOURNAMENTS_MS = 30_000;

let isEntrant = false;
let recheckAt = 0;
let asking = false;

export function watchTournaments() {
  // An entrant has only minutes to turn up, and may well be waiting in another tab.
  startTicker(LOOK_FOR_TABLES_MS, look, () => isEntrant && !!username());
  onSessionChange(recheckTournaments);
  // The call comes with no gesture, so the audio is started by an earlier one.
  addEventListener("click", ({ isTrusted }) => isEntrant && isTrusted && awake());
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
}

async function findTournaments() {
  recheckAt = performance.now() + LOOK_FOR_TOURNAMENTS_MS;
  const { tournaments } = await server.ownTournaments();
  isEntrant = tournaments.some(({ status }) => status === "open" || status === "running");
}

async function findTables() {
  const player = username();
  const { matches } = await server.history({ status: "live" });
  for (const { id, seat, tournament } of matches)
    if (tournament && player === username()) expectAt(id, seat);
}
