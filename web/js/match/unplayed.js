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
  const [{ players }, rivals] = await Promise.all([server.watchedPlayers(view.id), roster()]);
  const story = storyOf(view, lastSitters(players, rivals, view.seat ?? -1));
  return message(t("lobby.over.title"), story, tournamentWays(view, signal));
}
