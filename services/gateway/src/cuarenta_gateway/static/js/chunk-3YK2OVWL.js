import {
  ASK_LATER_MS,
  ASK_SOON_MS,
  isOver,
  watch
} from "./chunk-ATZQIMRT.js";
import {
  HURRY_SECONDS,
  secondsUntil
} from "./chunk-XYMWN6B4.js";
import {
  redraw,
  untilLeft
} from "./chunk-GTHZ35A3.js";
import {
  forgetStream,
  reportLink
} from "./chunk-Y7ZD3S34.js";
import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  notify
} from "./chunk-KP67M3JX.js";
import {
  api,
  refused,
  server
} from "./chunk-745DHH25.js";
import {
  noteCutAccepted,
  testimonyOf,
  witness
} from "./chunk-625KNVFF.js";
import {
  every
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/link.js
var CUT_AGAIN_MS = 3e3;
function attend(id, signal, onUpdate, onPresence) {
  let history = [];
  let dueCut = null;
  let cutting = false;
  let latest;
  let heardAt = 0;
  async function recheckDeadline() {
    const before = latest;
    if (!before?.deadline) return;
    const pause = secondsUntil(before.deadline) < HURRY_SECONDS ? ASK_SOON_MS : ASK_LATER_MS;
    if (performance.now() - heardAt < pause) return;
    heardAt = Number.POSITIVE_INFINITY;
    const view = await api("GET", `/v1/matches/${id}`).catch(() => null);
    heardAt = performance.now();
    if (!view || latest !== before || signal.aborted) return;
    if (view.seq === before.seq) pass([], view, false);
    else stream.wake();
  }
  function pass(events, view, fromStart) {
    latest = view;
    heardAt = performance.now();
    watch(view);
    tellOfPause(view);
    onUpdate(events, view, fromStart);
  }
  async function cut() {
    if (dueCut === null || cutting) return;
    cutting = true;
    try {
      await api("POST", `/v1/matches/${id}/cut`, { text: dueCut });
      noteCutAccepted(id);
      dueCut = null;
    } catch (error) {
      if (refused(error, "already_cut", "not_cutting", "match_over")) dueCut = null;
      else notify(explain(error));
    }
    cutting = false;
  }
  const stream = server.follow(id, {
    onUpdate(events, view, fromStart) {
      history = fromStart ? events : [...history, ...events];
      if (!(fromStart && isOver(view)) || testimonyOf(id)) {
        const { cut: text } = witness(view, history);
        dueCut = view.to_cut.includes(view.seat) ? text : null;
        cut();
      }
      pass(events, view, fromStart);
    },
    onPresence,
    onRival: (available) => setAlert("rival", available ? null : { text: t("link.no_rival") }),
    onLink: (online) => reportLink("stream", online),
    // Asking for the match again brings up the screen that explains why it is out of reach.
    onError: () => redraw()
  });
  signal.addEventListener("abort", () => setAlert("rival", null));
  every(CUT_AGAIN_MS, signal, cut);
  every(1e3, signal, recheckDeadline);
  keepAwake(stream, signal);
  return stream;
}
function tellOfPause({ paused }) {
  setAlert("paused", paused ? { text: t("alert.paused") } : null);
}
function keepAwake(stream, signal) {
  const wake = () => document.hidden || stream.wake();
  addEventListener("online", wake, { signal });
  addEventListener("offline", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  const leave = () => {
    stream.stop();
    forgetStream();
    setAlert("paused", null);
  };
  if (signal.aborted) stream.stop();
  else signal.addEventListener("abort", leave);
}
async function abandon(id, query = "", patience = { retryUntil: untilLeft() }) {
  const path = `/v1/matches/${id}/abandon${query}`;
  await api("POST", path, void 0, void 0, patience).catch((error) => {
    if (!refused(error, "match_over")) throw error;
  });
}

export {
  attend,
  tellOfPause,
  keepAwake,
  abandon
};
