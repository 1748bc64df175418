// The screen of a match that ended, for its reader, before any card was dealt.

import { t } from "../i18n.js";
import { roster } from "../players.js";
import { server } from "../session.js";
import { message } from "../widgets.js";
import { tournamentWays } from "./ending.js";
import { storyOf } from "./outcome.js";
import { lastSitters } from "./takeover.js";

/** @import { Ended, PublicView, View } from "../types.js" */

/** @param {(View | PublicView) & Ended} view @param {AbortSignal} signal */
export async function unplayed(view, signal) {
  // Only the host is told who has declined.
  const isDeclined = view.declined && view.seat !== null;
  const seated = isDeclined ? server.players(view.id) : server.watchedPlayers(view.id);
  const [{ players }, rivals] = await Promise.all([seated, roster()]);
  const sitters = lastSitters(players, rivals, view.seat ?? -1);
  if (isDeclined) sitters[1].name = players[1].held_for?.username ?? t("deleted");
  const story = storyOf(view, sitters);
  return message(t("lobby.over.title"), story, tournamentWays(view, signal));
}
