import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  notify
} from "./chunk-KP67M3JX.js";
import {
  refused,
  server
} from "./chunk-745DHH25.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  withPrefix
} from "./chunk-WNJYZBOR.js";

// web/js/outage.js
var PROBE_EVERY_MS = 2e3;
var PROBE_TIMEOUT_MS = 1e4;
var NOTICE_EVERY_MS = 3e4;
var down = /* @__PURE__ */ new Set();
var recoveries = new EventTarget();
var clockRuns = false;
var probing = false;
function watchForOutages() {
  server.onTrouble = probe;
  addEventListener("offline", probe);
}
function watchNotice() {
  showNotice();
  setInterval(showNotice, NOTICE_EVERY_MS);
  document.addEventListener("visibilitychange", showNotice);
}
async function showNotice() {
  if (document.hidden || down.size || !navigator.onLine) return;
  const notice = await fetch(withPrefix("/v1/notice")).then((response) => response.ok && response.json()).catch(() => null);
  if (notice) setAlert("notice", notice.text && { text: notice.text });
}
async function probe() {
  if (probing) return;
  probing = true;
  while (!await answers()) {
    reportLink("server", false);
    await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  }
  probing = false;
  reportLink("server", true);
}
function answers() {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  return fetch(withPrefix("/"), { method: "HEAD", cache: "no-store", signal }).then(
    ({ status }) => status < 500,
    () => false
  );
}
function reportLink(part, up) {
  if (!up) {
    down.add(part);
    probe();
  } else if (down.delete(part)) {
    if (!down.size) notify(t("link.back"));
    recoveries.dispatchEvent(new Event("back"));
  }
  tell();
}
function forgetStream() {
  down.delete("stream");
  tell();
}
function reportClock(running) {
  clockRuns = running;
  tell();
}
function tell() {
  setAlert("link", down.size ? { text: t(clockRuns ? "link.lost.match" : "link.lost") } : null);
}
function whenReachable(signal, retry) {
  recoveries.addEventListener("back", () => retry(), { signal, once: true });
}
function retryAfter(error, signal, retry) {
  const passing = refused(error, "offline", "unavailable");
  if (passing) whenReachable(signal, retry);
  return passing;
}

export {
  watchForOutages,
  watchNotice,
  reportLink,
  forgetStream,
  reportClock,
  whenReachable,
  retryAfter
};
