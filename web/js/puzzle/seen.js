import { h } from "../dom.js";
import { t, tryT } from "../i18n.js";
import { DECK, RANKS, suitMark } from "../table/cards.js";

/** @import { Card } from "../types.js" */

/** The cards seen, a column for each rank. The gaps are the rival's hand.
 * @param {Card[]} seen */
export function seenByRank(seen) {
  return RANKS.map((rank) => {
    const four = DECK.filter((card) => card[0] === rank);
    const n = four.filter((card) => seen.includes(card)).length;
    const count = t("puzzle.seen.rank", { rank: tryT(`rank.${rank}`) ?? rank, n });
    return h(
      "li",
      {},
      h("span", "unseen", count),
      h("b", { "aria-hidden": "true" }, rank),
      four.map((card) =>
        seen.includes(card)
          ? h("i", { class: `suit-${card[1]}`, "aria-hidden": "true" }, suitMark(card[1]))
          : h("i", "gap"),
      ),
    );
  });
}
