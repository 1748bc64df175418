import { load, save } from "./storage.js";

/** Each preference's values; the first is the default. */
export const CHOICES = /** @type {const} */ ({
  language: ["es", "en"],
  speed: ["normal", "slow", "fast", "instant"],
  sound: ["off", "on"],
  voices: ["on", "off"],
});

/** @template {keyof typeof CHOICES} Name @param {Name} name
 * @returns {(typeof CHOICES)[Name][number]} */
export function preference(name) {
  /** @type {string} */
  const stored = load(name, "");
  return CHOICES[name].find((choice) => choice === stored) ?? CHOICES[name][0];
}

/** @param {keyof typeof CHOICES} name @param {string} value */
export function prefer(name, value) {
  save(name, value);
}

/** A duration at the player's speed. @param {number} ms */
export function paced(ms) {
  return ms * { slow: 1.6, normal: 1, fast: 0.5, instant: 0 }[preference("speed")];
}
