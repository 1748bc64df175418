import {
  tournamentWays
} from "./chunk-DTHUOKNK.js";
import {
  storyOf
} from "./chunk-UE7OAP26.js";
import {
  lastSitters
} from "./chunk-YTVBEKQ4.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import {
  message
} from "./chunk-KP67M3JX.js";
import {
  openly
} from "./chunk-745DHH25.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/unplayed.js
async function unplayed(view, signal) {
  const [{ players }, rivals] = await Promise.all([
    openly(`/v1/matches/${view.id}/public/players`),
    roster()
  ]);
  const story = storyOf(view, lastSitters(players, rivals, view.seat ?? -1));
  return message(t("lobby.over.title"), story, tournamentWays(view, signal));
}

export {
  unplayed
};
