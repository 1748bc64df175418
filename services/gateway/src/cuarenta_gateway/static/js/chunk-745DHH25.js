import {
  ApiError,
  Connection,
  PREFIX,
  load,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/session.js
var stored = () => load("session", null);
var session = stored();
var endedElsewhere = load("ended", false);
var listeners = [];
var server = new Connection(location.origin + PREFIX, session?.token);
var hasSession = () => session !== null;
var username = () => session?.username ?? null;
var sessionEnded = () => endedElsewhere;
function onSessionChange(listener) {
  listeners.push(listener);
}
function setSession(next, cause = "chosen") {
  const before = username();
  session = next;
  server.token = next?.token ?? null;
  endedElsewhere = next === null && before !== null && cause !== "chosen";
  if (cause !== "other_tab") {
    save("ended", endedElsewhere);
    save("session", next);
  }
  for (const listener of listeners) listener({ cause, before });
}
function rereadSession() {
  const next = stored();
  if (JSON.stringify(next) !== JSON.stringify(session)) setSession(next, "other_tab");
}
async function checkSession() {
  const checked = session;
  if (!checked?.username) return;
  const me = await api("GET", "/v1/me").catch(() => null);
  if (me && session === checked && me.username !== checked.username)
    setSession({ ...checked, username: me.username }, "renamed");
}
async function api(method, path, body, key, patience) {
  const token = server.token;
  try {
    return await server.request(method, path, body, key, patience);
  } catch (error) {
    if (isSignedOut(error)) rereadSession();
    if (isSignedOut(error) && token && token === server.token) setSession(null, "ended");
    throw error;
  }
}
async function openly(path) {
  try {
    return await api("GET", path);
  } catch (error) {
    if (!isSignedOut(error)) throw error;
    return api("GET", path);
  }
}
function refused(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}
var isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";
var isSignedOut = (error) => refused(error, "unauthorized", "banned");

export {
  server,
  hasSession,
  username,
  sessionEnded,
  onSessionChange,
  setSession,
  rereadSession,
  checkSession,
  api,
  openly,
  refused,
  isCalledOff,
  isSignedOut
};
