// A repeating timer that can keep its pace in a hidden tab.

import { withPrefix } from "../address.js";

/** Call `tick` at an interval: by a worker's timer while `isPressing()`, and else by the page's.
 * @param {number} ms @param {() => unknown} tick @param {() => boolean} isPressing */
export function startTicker(ms, tick, isPressing) {
  /** @type {Worker | null} */
  let worker = null;

  async function run() {
    await tick();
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
