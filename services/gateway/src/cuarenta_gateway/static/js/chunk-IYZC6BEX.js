import {
  button
} from "./chunk-KP67M3JX.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/paging.js
var LARGEST_PAGE = 100;
async function growingList(place, { read, keyOf, draw, step }) {
  const more = button(t("more"), () => load(place.rows + step));
  async function load(wanted) {
    const found = /* @__PURE__ */ new Map();
    let cursor = "";
    while (cursor !== null && found.size < wanted) {
      const query = new URLSearchParams({
        limit: `${Math.min(wanted - found.size, LARGEST_PAGE)}`
      });
      if (cursor) query.set("cursor", cursor);
      const { rows, next } = await read(`?${query}`);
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

export {
  growingList
};
