// Knows whether anybody is using the page, since one that is left open should ask the server little.

const IDLE_AFTER_MS = 120_000;
export const ASK_IDLE_EVERY_MS = 15_000;

let usedAt = performance.now();

function noteUse() {
  usedAt = performance.now();
}

for (const type of ["pointerdown", "keydown", "visibilitychange"])
  document.addEventListener(type, noteUse, { capture: true });

export const isIdle = () => performance.now() - usedAt >= IDLE_AFTER_MS;
