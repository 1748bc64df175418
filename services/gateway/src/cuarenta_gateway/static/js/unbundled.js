// web/js/reload.js
var PAUSES_SECONDS = [0, 0.5, 1, 1, 2, 2, 4, 8, 15, 30];
var FORGOTTEN_AFTER_MS = 10 * 6e4;
function reloadSoon(signal) {
  const earlier = history.state?.reloads ?? [];
  const recent = earlier.filter((time) => Date.now() - time < FORGOTTEN_AFTER_MS);
  if (recent.length >= PAUSES_SECONDS.length) return false;
  function reload() {
    if (signal?.aborted) return;
    history.replaceState({ reloads: [...recent, Date.now()] }, "");
    location.reload();
  }
  setTimeout(reload, PAUSES_SECONDS[recent.length] * 1e3);
  return true;
}

// web/js/unbundled.js
if (reloadSoon()) await new Promise(() => {
});
