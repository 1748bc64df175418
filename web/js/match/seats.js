// The seats of a table that is still filling, for its lobby and its invite.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { portrait, sittersOf } from "../players.js";
import { inPairs, placeOf, sideOf } from "../table/sides.js";
import "../text/friends.js";

/** @import { Child } from "../dom.js" */
/** @import { Sitter } from "../players.js" */
/** @import { Player, Rival } from "../types.js" */

/** Each seat where it will be at the table, with partners opposite and in one colour.
 * @param {(Player | null)[]} players A free seat is null, or has no `kind`. @param {Rival[]} rivals
 * @param {number} own The reader's seat, or -1.
 * @param {(seat: number, about: string, who: Sitter) => Child | Child[]} offer What can be done
 * with a seat. `who` sits there, or is awaited there. */
export function seatPlan(players, rivals, own, offer) {
  const sitters = sittersOf(players.map(takenOrHeld), rivals, own);
  const near = Math.max(own, 0);
  /** @param {number} seat */
  const isTaken = (seat) => !!players[seat]?.kind;
  /** @param {number} seat */
  const isHeld = (seat) => !!players[seat]?.held_for;
  /** @param {number} seat */
  function about(seat) {
    const partner = (seat + 2) % players.length;
    if (!inPairs(players)) return "";
    if (partner === own) return t("seats.your_partner");
    const isNamed = isTaken(partner) || isHeld(partner);
    return isNamed ? t("seats.partner_of", sitters[partner]) : t("seats.no_partner");
  }
  const items = sitters.map((who, seat) => {
    const side = sideOf(seat) === sideOf(near) ? "ours" : "theirs";
    const label = [t("seats.number", { n: seat + 1 }), about(seat)].filter(Boolean).join(", ");
    return h(
      "li",
      `${placeOf(seat, near, players.length)} ${side} ${isTaken(seat) ? "" : "free"}`,
      isTaken(seat) && portrait(who),
      h("bdi", {}, isTaken(seat) ? who.name : t(isHeld(seat) ? "seats.held" : "seats.free", who)),
      h("small", {}, about(seat)),
      offer(seat, label, who),
    );
  });
  return h("ol", { class: "seat-plan", "aria-label": t("seats.title") }, items);
}

/** Whoever sits in a seat, or the person for whom it is held. @param {Player | null} player */
const takenOrHeld = (player) => (player?.held_for ? { ...player, ...player.held_for } : player);

/** A list to pick a rival from. @param {Rival[]} rivals */
export const rivalOptions = (rivals) =>
  rivals.map((rival) => h("option", { value: rival.id }, t("seats.rival", rival)));
