// Reloads a page whose files the server doesn't have. During a rolling upgrade, gateways with
// different builds answer in turn, so that may take several tries.

const PAUSES_SECONDS = [0, 0.5, 1, 1, 2, 2, 4, 8, 15, 30];
const FORGOTTEN_AFTER_MS = 10 * 60_000;

/** Reload after a pause that grows with each try. The tries are counted in the history's entry,
 * which outlasts a reload and needs no leave to store anything.
 * @param {AbortSignal} [signal] Calls it off.
 * @returns {boolean} False if the tries are used up. */
export function reloadSoon(signal) {
  /** @type {number[]} */
  const earlier = history.state?.reloads ?? [];
  const recent = earlier.filter((time) => Date.now() - time < FORGOTTEN_AFTER_MS);
  if (recent.length >= PAUSES_SECONDS.length) return false;
  function reload() {
    if (signal?.aborted) return;
    history.replaceState({ reloads: [...recent, Date.now()] }, "");
    location.reload();
  }
  setTimeout(reload, PAUSES_SECONDS[recent.length] * 1000);
  return true;
}
