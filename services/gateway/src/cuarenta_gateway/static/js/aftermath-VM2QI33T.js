import {
  hasEnded,
  storyOf
} from "./chunk-UE7OAP26.js";
import {
  lastSitters
} from "./chunk-YTVBEKQ4.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  link
} from "./chunk-KP67M3JX.js";
import {
  openly,
  server
} from "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/match/aftermath.js
function awaitTheEnd({ id, seat }, news, signal) {
  if (signal.aborted) return;
  async function tell(match) {
    const [{ players }, rivals] = await Promise.all([
      openly(`/v1/matches/${id}/public/players`),
      roster()
    ]);
    const story = storyOf(match, lastSitters(players, rivals, seat));
    fill(
      news,
      h("p", {}, t("story.without_you", { story })),
      link(`/repeticion/${id}`, t("end.replay"))
    );
  }
  const stream = server.watch(id, {
    // Without the names the note stays as it is, and the history has the match.
    onUpdate: (_, view) => hasEnded(view) && tell(view).catch(() => {
    }),
    onError: () => {
    }
  });
  signal.addEventListener("abort", () => stream.stop());
}
export {
  awaitTheEnd
};
