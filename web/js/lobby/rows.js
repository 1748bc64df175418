// A list that changes by itself, under a reader who may be in the middle of it.

import { h } from "../dom.js";

/** A row is made once, and then only told what is new, so it keeps the focus while it lasts.
 * The items that stay must come in the same order each time.
 * @template Item @param {HTMLElement} list @param {(item: Item) => string} keyOf
 * @param {(item: Item) => {row: HTMLElement, update: (item: Item) => void}} make
 * @returns {(items: Item[]) => void} */
export function steadyRows(list, keyOf, make) {
  /** @type {Map<string, {entry: HTMLElement, update: (item: Item) => void, shown?: string}>} */
  const known = new Map();
  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, { entry }] of known) {
      if (keys.has(key)) continue;
      if (entry.contains(document.activeElement)) holdFocus(list);
      entry.remove();
      known.delete(key);
    }
    items.forEach((item, index) => {
      let own = known.get(keyOf(item));
      if (!own) {
        const { row, update } = make(item);
        own = { entry: h("li", {}, row), update };
        known.set(keyOf(item), own);
        list.insertBefore(own.entry, list.children[index] ?? null);
      }
      if (own.shown !== JSON.stringify(item)) own.update(item);
      own.shown = JSON.stringify(item);
    });
  };
}

/** Not on a neighbouring row, which an Enter meant for the one that went would then open.
 * @param {HTMLElement} list */
function holdFocus(list) {
  list.parentElement?.setAttribute("tabindex", "-1");
  list.parentElement?.focus({ preventScroll: true });
}
