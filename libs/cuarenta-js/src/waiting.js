// How long to wait before another attempt, and how a wait is cut short.

const LONGEST_PAUSE_MS = 4_000;

/** Doubling pauses, jittered so that a restarted server isn't met by everyone at once.
 * @param {number} failures */
export function backOff(failures) {
  return Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Resolves after so long, or as soon as `signal` aborts.
 * @param {number} ms @param {AbortSignal} [signal] */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", resolve);
  });
}

/** `AbortSignal.any` is too new for some phones. @param {AbortSignal[]} signals */
export function firstOf(...signals) {
  const first = new AbortController();
  for (const signal of signals) signal.addEventListener("abort", () => first.abort());
  return first.signal;
}
