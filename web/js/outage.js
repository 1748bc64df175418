// Knows whether the server can be reached, and says so for as long as it can't.
// It also shows the operator's notice, which announces a planned outage.

import { withPrefix } from "./address.js";
import { setAlert } from "./alerts.js";
import { t } from "./i18n.js";
import { refused, server } from "./session.js";
import { notify } from "./widgets.js";

const PROBE_EVERY_MS = 2000;
const PROBE_TIMEOUT_MS = 10_000;
const NOTICE_EVERY_MS = 30_000;

/** What is down: the server as a whole, or the socket of the match on show.
 * @type {Set<"server" | "stream">} */
const down = new Set();
const recoveries = new EventTarget();
let clockRuns = false;
let probing = false;

export function watchForOutages() {
  server.onTrouble = probe;
  addEventListener("offline", probe);
}

export function watchNotice() {
  showNotice();
  setInterval(showNotice, NOTICE_EVERY_MS);
  document.addEventListener("visibilitychange", showNotice);
}

/** During an outage the last notice stays up, since it may be the explanation. */
async function showNotice() {
  if (document.hidden || down.size || !navigator.onLine) return;
  const notice = await fetch(withPrefix("/v1/notice"))
    .then((response) => response.ok && response.json())
    .catch(() => null);
  if (notice) setAlert("notice", notice.text && { text: notice.text });
}

/** One failed request proves little, so the server is asked until it answers. */
async function probe() {
  if (probing) return;
  probing = true;
  while (!(await answers())) {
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
    () => false,
  );
}

/** @param {"server" | "stream"} part @param {boolean} up */
export function reportLink(part, up) {
  if (!up) {
    down.add(part);
    probe();
  } else if (down.delete(part)) {
    if (!down.size) notify(t("link.back"));
    recoveries.dispatchEvent(new Event("back"));
  }
  tell();
}

/** A socket that was closed on purpose is not down, and has not come back either. */
export function forgetStream() {
  down.delete("stream");
  tell();
}

/** Whether a live match could be forfeited during an outage. @param {boolean} running */
export function reportClock(running) {
  clockRuns = running;
  tell();
}

function tell() {
  setAlert("link", down.size ? { text: t(clockRuns ? "link.lost.match" : "link.lost") } : null);
}

/** Call `retry` when the present or next outage ends, unless `signal` aborts first.
 * @param {AbortSignal} signal @param {() => unknown} retry */
export function whenReachable(signal, retry) {
  recoveries.addEventListener("back", () => retry(), { signal, once: true });
}

/** Likewise, if `error` is one that an outage causes.
 * @param {unknown} error @param {AbortSignal} signal @param {() => unknown} retry
 * @returns {boolean} Whether it is. */
export function retryAfter(error, signal, retry) {
  const passing = refused(error, "offline", "unavailable");
  if (passing) whenReachable(signal, retry);
  return passing;
}
