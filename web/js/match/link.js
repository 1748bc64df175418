import { setAlert } from "../alerts.js";
import { noteCutAccepted, testimonyOf, witness } from "../deal/witness.js";
import { every } from "../dom.js";
import { explain, t } from "../i18n.js";
import { forgetStream, reportLink } from "../outage.js";
import { redraw, untilLeft } from "../router.js";
import { refused, server } from "../session.js";
import { notify } from "../widgets.js";
import { HURRY_SECONDS, secondsUntil } from "./clock.js";
import { ASK_LATER_MS, ASK_SOON_MS, isOver, watch } from "./watch.js";

/** @import { Patience } from "cuarenta-client" */
/** @import { MatchEvent, View } from "../types.js" */

const CUT_AGAIN_MS = 3000;

/** By match, since a cut that the waiting screen sent may still be on its way as the table comes up.
 * `due` is the text that the server still waits for. `seq` is where the cut was in: an older view
 * may come later, and ask for it.
 * @type {Map<string, {due: string | null, isOnItsWay: boolean, seq: number}>} */
const cuts = new Map();

/** Follow a match while its screen is up: cut when that is due, note what is shown, keep the
 * deadline fresh, and report on the link.
 * @param {string} id @param {AbortSignal} signal
 * @param {(events: MatchEvent[], view: View, fromStart: boolean) => void} onUpdate
 * @param {(connected: boolean[]) => void} [onPresence] */
export function attend(id, signal, onUpdate, onPresence) {
  /** @type {MatchEvent[]} */
  let history = [];
  const ownCut = cuts.get(id) ?? { due: null, isOnItsWay: false, seq: 0 };
  cuts.set(id, ownCut);
  /** @type {View | undefined} */
  let latest;
  let heardAt = 0;

  /** An outage on the server's side moves the deadline, and no frame says so. */
  async function recheckDeadline() {
    const before = latest;
    if (!before?.deadline) return;
    const pause = secondsUntil(before.deadline) < HURRY_SECONDS ? ASK_SOON_MS : ASK_LATER_MS;
    if (performance.now() - heardAt < pause) return;
    heardAt = Number.POSITIVE_INFINITY;
    const view = await server.view(id).catch(() => null);
    heardAt = performance.now();
    if (!view || latest !== before || signal.aborted) return;
    if (view.seq === before.seq) pass([], view, false);
    else stream.wake();
  }

  /** @type {typeof onUpdate} */
  function pass(events, view, fromStart) {
    latest = view;
    heardAt = performance.now();
    watch(view);
    tellOfPause(view);
    onUpdate(events, view, fromStart);
  }

  async function cut() {
    if (ownCut.due === null || ownCut.isOnItsWay) return;
    ownCut.isOnItsWay = true;
    try {
      ownCut.seq = (await server.cut(id, { text: ownCut.due })).seq;
      noteCutAccepted(id);
      ownCut.due = null;
    } catch (error) {
      if (refused(error, "already_cut", "not_cutting", "match_over")) ownCut.due = null;
      else notify(explain(error));
    }
    ownCut.isOnItsWay = false;
  }

  /** @param {View} view */
  function noteAndCut(view) {
    const { cut: text } = witness(view, history);
    ownCut.due = view.to_cut.includes(view.seat) && view.seq >= ownCut.seq ? text : null;
    cut();
  }

  const stream = server.follow(id, {
    onUpdate(events, view, fromStart) {
      history = fromStart ? events : [...history, ...events];
      // What is first seen of a match after its end proves nothing about its deal.
      if (!(fromStart && isOver(view)) || testimonyOf(id)) noteAndCut(view);
      pass(events, view, fromStart);
    },
    onPresence,
    onRival: (available) => setAlert("rival", available ? null : { text: t("link.no_rival") }),
    onLink: (online) => reportLink("stream", online),
    // Asking for the match again brings up the screen that explains why it is out of reach.
    onError: () => redraw(),
  });
  signal.addEventListener("abort", () => setAlert("rival", null));
  every(CUT_AGAIN_MS, signal, cut);
  every(1000, signal, recheckDeadline);
  keepAwake(stream, signal);
  return {
    wake: () => stream.wake(),
    /** Cut while the socket is still opening, if `view` asks for it. @param {View} view */
    cutEarly: (view) => view.to_cut.includes(view.seat) && noteAndCut(view),
  };
}

/** Say why a table's clock stands. @param {{paused: boolean}} view */
export function tellOfPause({ paused }) {
  setAlert("paused", paused ? { text: t("alert.paused") } : null);
}

/** Test a stream's socket whenever it may have died unnoticed, and stop it with its screen.
 * @param {{wake: () => void, stop: () => void}} stream @param {AbortSignal} signal */
export function keepAwake(stream, signal) {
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

/** Leave a match, which may have ended meanwhile. @param {string} id
 * @param {{only_if?: "waiting"}} [query]
 * @param {Patience} [patience] By default, it is not sent again once the screen is left. */
export async function abandon(id, query, patience = { retryUntil: untilLeft() }) {
  await server.abandon(id, query, patience).catch((error) => {
    if (!refused(error, "match_over")) throw error;
  });
}
