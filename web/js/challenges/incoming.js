// A signed-in page asks whether somebody has challenged its player, whatever screen it shows.

import { ASK_IDLE_EVERY_MS, isIdle } from "../idle.js";
import { fetched } from "../lazy.js";
import { onSessionChange, server, username } from "../session.js";

/** @import { OwnInvite } from "../types.js" */

const TICK_MS = 1000;
const ASK_EVERY_MS = 5000;
const ASK_HIDDEN_EVERY_MS = 30_000;

/** @type {OwnInvite[]} */
let invites = [];
let askedAt = Number.NEGATIVE_INFINITY;
let asking = false;
/** Most visits see no challenge, so this is fetched with the first. @type {typeof import("./alert.js") | undefined} */
let alert;

export function watchChallenges() {
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", tick);
  onSessionChange(() => {
    [invites, askedAt] = [[], Number.NEGATIVE_INFINITY];
    tick();
  });
}

function pause() {
  if (document.hidden) return ASK_HIDDEN_EVERY_MS;
  return isIdle() ? ASK_IDLE_EVERY_MS : ASK_EVERY_MS;
}

function tick() {
  // A failure is passed over: the page asks again soon, and an outage is reported elsewhere.
  if (username() && navigator.onLine && !asking && performance.now() - askedAt >= pause())
    ask()
      .catch(() => {})
      .finally(() => {
        asking = false;
      });
  alert?.tellOf(invites);
}

async function ask() {
  [asking, askedAt] = [true, performance.now()];
  const player = username();
  const found = (await server.ownInvites()).invites;
  if (found.length) alert ??= await fetched(import("./alert.js"));
  if (player === username()) invites = found;
  alert?.tellOf(invites);
}
