// Keeps a phone's screen on, since a locked phone stops the page and misses the call to a table.

/** Only https and localhost have the wake lock. */
export const canKeepScreenOn = () => "wakeLock" in navigator;

/** Hold the screen on until `signal` aborts. @param {AbortSignal} signal */
export function keepScreenOn(signal) {
  if (!canKeepScreenOn()) return;
  async function hold() {
    if (document.hidden || signal.aborted) return;
    // A phone that is saving its battery may refuse, and the game works without the lock.
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // The browser gives the lock up whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
