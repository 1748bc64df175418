// A list that grows with "Ver más".

import { t } from "./i18n.js";
import { button } from "./widgets.js";

/** @import { Place } from "./types.js" */

/** @typedef {{limit: number, cursor: string | null}} Paging */

const LARGEST_PAGE = 100;

/**
 * @template Row
 * @typedef {object} Listing
 * @property {(query: Paging) => Promise<{rows: Row[], next: string | null}>} read Gets one page.
 * @property {(row: Row) => string} keyOf
 * @property {(rows: Row[]) => void} draw Is given all the rows each time.
 * @property {number} step How many rows a press adds.
 */

/** Draw as many rows as `place` had, and return the button that adds more. Each press reads the
 * list from its top: rows move while the player looks, and a cursor would repeat or skip them.
 * @template Row @param {Place} place @param {Listing<Row>} listing */
export async function growingList(place, { read, keyOf, draw, step }) {
  const more = button(t("more"), () => load(place.rows + step));
  /** @param {number} wanted */
  async function load(wanted) {
    /** @type {Map<string, Row>} */
    const found = new Map();
    /** @type {string | null} */
    let cursor = "";
    while (cursor !== null && found.size < wanted) {
      const limit = Math.min(wanted - found.size, LARGEST_PAGE);
      const { rows, next } = await read({ limit, cursor: cursor || null });
      for (const row of rows) {
        found.delete(keyOf(row));
        found.set(keyOf(row), row);
      }
      cursor = next;
    }
    place.rows = wanted;
    more.hidden = cursor === null;
    draw([...found.values()]);
  }
  await load(place.rows || step);
  return more;
}
