// The browser's storage where it allows that; otherwise memory, until the page closes.

import { PREFIX } from "./address.js";

/** Two servers may share an origin, each under its own prefix. */
const OWNER = `cuarenta${PREFIX}.`;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Area The second is one tab's, and ends with it. */

/** @template T @param {string} key @param {T} fallback @param {Area} [area] @returns {T} */
export function load(key, fallback, area = "localStorage") {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key)) ?? fallback;
  try {
    return JSON.parse(window[area].getItem(OWNER + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value @param {Area} [area] */
export function save(key, value, area = "localStorage") {
  try {
    window[area].setItem(OWNER + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether what was last put under `key` would outlast a reload. @param {string} key */
export const isSaved = (key) => !unsaved.has(key);
