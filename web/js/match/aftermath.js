// One who has left a table of four learns how it ends, as a spectator does.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { roster } from "../players.js";
import { server } from "../session.js";
import { link } from "../widgets.js";
import { hasEnded, storyOf } from "./outcome.js";
import { lastSitters } from "./takeover.js";

/** @import { Ended, View } from "../types.js" */

/** @param {View} view The leaver's. @param {HTMLElement} news @param {AbortSignal} signal */
export function awaitTheEnd({ id, seat }, news, signal) {
  if (signal.aborted) return;
  /** @param {Ended} match */
  async function tell(match) {
    const [{ players }, rivals] = await Promise.all([server.watchedPlayers(id), roster()]);
    const story = storyOf(match, lastSitters(players, rivals, seat));
    fill(
      news,
      h("p", {}, t("story.without_you", { story })),
      link(`/repeticion/${id}`, t("end.replay")),
    );
  }
  const stream = server.watch(id, {
    // Without the names the note stays as it is, and the history has the match.
    onUpdate: (_, view) => hasEnded(view) && tell(view).catch(() => {}),
    onError: () => {},
  });
  signal.addEventListener("abort", () => stream.stop());
}
