import {
  ring
} from "./chunk-UNZJD66S.js";
import {
  HURRY_SECONDS,
  clock,
  hurrySeconds,
  isExpected,
  secondsLeft
} from "./chunk-XYMWN6B4.js";
import {
  refresh
} from "./chunk-GTHZ35A3.js";
import {
  inPairs
} from "./chunk-OURGPZED.js";
import {
  reportClock
} from "./chunk-Y7ZD3S34.js";
import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  button
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  isSignedOut,
  onSessionChange,
  refused,
  username
} from "./chunk-745DHH25.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  load,
  pathOf,
  save,
  withPrefix
} from "./chunk-WNJYZBOR.js";

// web/js/match/forfeits.js
var stored = () => load("forfeit", null);
function noteEndedAway(id, view) {
  const { cause = "", result = "" } = view?.outcome ?? {};
  const isOwn = result === "abandoned";
  const isNews = ["timed_out", "no_show", "ruling", "voided"].includes(cause);
  if (!view || isNews || cause === "left" && !isOwn)
    save("forfeit", { id, player: username(), isOwn, isDeleted: !view });
}
function tellOfForfeit() {
  if (pathOf() === `/mesa/${stored()?.id}`) save("forfeit", null);
  const forfeit = stored();
  if (!forfeit || !hasSession() || forfeit.player !== username()) return setAlert("forfeit", null);
  const ending = { href: `/mesa/${forfeit.id}`, label: t("alert.to_ending") };
  setAlert("forfeit", {
    text: t(forfeit.isOwn ? "alert.forfeit" : "alert.ended"),
    action: forfeit.isDeleted ? void 0 : ending,
    control: button(t("close"), dismiss)
  });
}
function dismiss() {
  save("forfeit", null);
  tellOfForfeit();
}

// web/js/match/ticker.js
function startTicker(ms, tick2, isPressing) {
  let worker = null;
  async function run() {
    await tick2();
    if (isPressing()) worker ??= startWorker();
    else stopWorker();
  }
  function startWorker() {
    const started = new Worker(withPrefix("/static/js/match/tick-worker.js"));
    started.addEventListener("message", run);
    started.addEventListener("error", stopWorker);
    started.postMessage(ms);
    return started;
  }
  function stopWorker() {
    worker?.terminate();
    worker = null;
  }
  setInterval(() => worker ?? run(), ms);
  document.addEventListener("visibilitychange", run);
}

// web/js/match/watch.js
var MOST_WATCHED = 5;
var NO_EVENTS = 2 ** 31 - 1;
var ASK_SOON_MS = 5e3;
var ASK_LATER_MS = 3e4;
var known = /* @__PURE__ */ new Map();
var isOver = ({ status }) => status === "finished" || status === "abandoned";
var seatedText = ({ held, strangers, tournament }) => t(strangers || tournament ? "alert.ready" : inPairs(held) ? "alert.full" : "alert.seated");
var stored2 = () => load("watched", []);
var watched = () => stored2().filter(({ player }) => hasSession() && player === username());
var isOnShow = (id) => pathOf() === `/mesa/${id}`;
function watchLiveMatches() {
  startTicker(1e3, tick, () => document.hidden && watched().length > 0);
  onSessionChange(({ cause, before }) => {
    const renamed = (match) => match.player === before ? { ...match, player: username() } : match;
    if (cause === "renamed") save("watched", stored2().map(renamed));
  });
}
function watch(view) {
  const { id, status } = view;
  const others = stored2().filter((match) => match.id !== id);
  const own = isOver(view) ? [] : [{ id, player: username(), waiting: status === "waiting" }];
  save("watched", [...own, ...others].slice(0, MOST_WATCHED));
  known.set(id, { view, askAt: 0 });
  tell();
}
function expectAt(id, seat) {
  if (!isOnShow(id) && !watched().some((match) => match.id === id)) {
    const others = stored2().filter((match) => match.id !== id);
    const expected = { id, player: username(), waiting: true, expectedIn: seat };
    save("watched", [expected, ...others].slice(0, MOST_WATCHED));
    ring();
  }
  tick();
}
function tick() {
  for (const { id, expectedIn } of watched()) {
    if (!isOnShow(id) && (known.get(id)?.askAt ?? 0) <= performance.now()) ask(id, expectedIn);
  }
  tell();
}
async function viewOf(id, expectedIn) {
  if (expectedIn !== void 0) {
    const { view } = await api("GET", `/v1/matches/${id}/public?after=${NO_EVENTS}`);
    if (view.status === "waiting") return { ...view, seat: expectedIn };
  }
  return api("GET", `/v1/matches/${id}`);
}
async function ask(id, expectedIn) {
  const entry = { view: known.get(id)?.view, askAt: Number.POSITIVE_INFINITY };
  const before = entry.view;
  known.set(id, entry);
  try {
    const view = await viewOf(id, expectedIn);
    entry.view = view;
    if (isOver(view)) ended(id, view);
  } catch (error) {
    if (refused(error, "not_found")) ended(id, null);
    else if (isSignedOut(error)) forget(id);
  }
  const left = entry.view && secondsLeft(entry.view, entry.view.seat);
  const pressing = entry.view?.status !== "playing" || entry.view.reserve || (left ?? HURRY_SECONDS) < HURRY_SECONDS;
  entry.askAt = performance.now() + (pressing ? ASK_SOON_MS : ASK_LATER_MS);
  const isListed = pathOf() === "/" || pathOf() === "/rivales";
  if (before && before.status !== entry.view?.status && isListed) refresh();
  tell();
}
function ended(id, view) {
  const match = watched().find((each) => each.id === id);
  if (match && (view || !match.waiting)) noteEndedAway(id, view);
  forget(id);
}
function forget(id) {
  const others = stored2().filter((match) => match.id !== id);
  save("watched", others);
}
function tell() {
  const matches = watched();
  for (const id of known.keys()) {
    const match = matches.find((each) => each.id === id);
    setAlert(id, match ? alertFor(match) : null);
    if (!match) known.delete(id);
  }
  tellOfForfeit();
  reportClock(matches.length > 0);
}
function alertFor({ id, waiting }) {
  const view = known.get(id)?.view;
  if (!view || view.status === "waiting" && !isExpected(view, view.seat)) return null;
  const atOther = !isOnShow(id) && pathOf().startsWith("/mesa/");
  const label = t(atOther ? "alert.to_other_table" : "alert.to_table");
  const action = isOnShow(id) ? void 0 : { href: `/mesa/${id}`, label };
  const left = secondsLeft(view, view.seat);
  if (waiting && action && view.reserve) {
    const text2 = seatedText(view);
    return { text: text2, flag: text2, time: left === null ? void 0 : clock(left), action };
  }
  if (left !== null && left < (action ? HURRY_SECONDS : hurrySeconds(view))) {
    const hurry = atOther ? "alert.hurry.other" : "alert.hurry";
    return { text: t(hurry), flag: t(`${hurry}.flag`), time: clock(left), action };
  }
  const text = seatedText(view);
  return waiting && action ? { text, flag: text, action } : null;
}

export {
  startTicker,
  ASK_SOON_MS,
  ASK_LATER_MS,
  isOver,
  seatedText,
  watchLiveMatches,
  watch,
  expectAt
};
