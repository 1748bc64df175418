import {
  isOver,
  watch
} from "./chunk-ATZQIMRT.js";
import {
  go,
  untilLeft
} from "./chunk-GTHZ35A3.js";
import {
  agrees,
  signInLink
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  isCalledOff,
  isSignedOut,
  server,
  sessionEnded,
  setSession
} from "./chunk-745DHH25.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  randomText,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/match/seating.js
var latest = null;
var unanswered = /* @__PURE__ */ new Map();
async function takeSeat(ask, options) {
  const [earlier, retries] = [latest, new AbortController()];
  earlier?.retries.abort();
  untilLeft().addEventListener("abort", () => retries.abort());
  async function sitDown() {
    if (await earlier?.seated) return true;
    const view = await ask({ retryUntil: retries.signal });
    if (!view) return false;
    watch(view);
    if (view.rival && view.ruleset === "temporada") save("rival", view.rival);
    await go(`/mesa/${view.id}`, options);
    return true;
  }
  const sitting = sitDown();
  latest = { retries, seated: sitting.catch(() => false) };
  try {
    await sitting;
  } finally {
    if (latest?.retries === retries) latest = null;
  }
}
async function postAsAnyone(path, body, patience, key) {
  if (hasSession()) {
    try {
      return await api("POST", path, body, key, patience);
    } catch (error) {
      if (!isSignedOut(error)) throw error;
    }
  }
  if (sessionEnded()) {
    const [title, text] = [t("session.ended"), t("session.ended.choose")];
    if (!await agrees(title, text, t("session.as_guest"), signInLink())) return null;
  }
  const { token } = await server.request("POST", "/v1/guests", void 0, void 0, patience);
  setSession({ token, username: null });
  return api("POST", path, body, key, patience);
}
var startMatch = (rival) => startWith(rival ? { rival } : { friend: true });
var startTable = (setup) => startWith(setup);
var startWithAnyone = (game) => startWith({ anyone: true, ...game, cut: false });
var startWith = (wanted) => takeSeat((patience) => askForMatch(wanted, patience));
async function askForMatch(wanted, patience) {
  const request = JSON.stringify(wanted);
  const key = unanswered.get(request) ?? randomText();
  const isRetry = unanswered.delete(request);
  try {
    const view = await postAsAnyone("/v1/matches", { cut: true, ...wanted }, patience, key);
    const isSpent = isRetry && view && isOver(await api("GET", `/v1/matches/${view.id}`));
    if (!isSpent) return view;
  } catch (error) {
    const isLost = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    if (isLost || isCalledOff(error)) unanswered.set(request, key);
    throw error;
  }
  return askForMatch(wanted, patience);
}

export {
  takeSeat,
  postAsAnyone,
  startMatch,
  startTable,
  startWithAnyone
};
