// Cards are laid out by CSS; these make them seem to travel there.

import { paced } from "../preferences.js";

export const FLIGHT_MS = 380;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Ask before measuring for a flight, since each measurement makes the browser lay the page out. */
export const isAnimated = () => !reducedMotion.matches && paced(1) > 0;

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} [options] */
export function animate(element, frames, options = {}) {
  if (!isAnimated()) return;
  const easing = "cubic-bezier(.25,.8,.3,1)";
  element.animate(frames, { duration: paced(FLIGHT_MS), easing, fill: "backwards", ...options });
}

/** The transform that puts `element` over `place`, or null if it is there.
 * @param {Element} element @param {DOMRect} place */
function over(element, place) {
  const own = element.getBoundingClientRect();
  const x = place.x + place.width / 2 - own.x - own.width / 2;
  const y = place.y + place.height / 2 - own.y - own.height / 2;
  if (!own.height || Math.hypot(x, y) < 1) return null;
  return `translate(${x}px, ${y}px) scale(${place.height / own.height})`;
}

/** @param {Element} element @param {DOMRect} origin @param {number} [delayMs] */
export function flyFrom(element, origin, delayMs = 0) {
  const transform = over(element, origin);
  if (!transform) return;
  const start = { transform, opacity: delayMs ? 0 : 1 };
  const frames = [start, { opacity: 1, offset: 0.1 }, { transform: "none" }];
  animate(element, frames, { delay: paced(delayMs) });
}

/** @param {Element} element @param {DOMRect} target @param {number} delayMs */
export function flyAway(element, target, delayMs) {
  const end = { transform: over(element, target) ?? "none", opacity: 0 };
  animate(element, [{ opacity: 1, offset: 0.9 }, end], { delay: paced(delayMs), fill: "both" });
}
