// web/js/awake.js
var canKeepScreenOn = () => "wakeLock" in navigator;
function keepScreenOn(signal) {
  if (!canKeepScreenOn()) return;
  async function hold() {
    if (document.hidden || signal.aborted) return;
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}

export {
  canKeepScreenOn,
  keepScreenOn
};
