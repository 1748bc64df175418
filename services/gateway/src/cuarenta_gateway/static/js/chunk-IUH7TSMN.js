import {
  portrait,
  sittersOf
} from "./chunk-ZLMMUTXD.js";
import {
  inPairs,
  placeOf,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/seats.js
function seatPlan(players, rivals, own, offer) {
  const sitters = sittersOf(players.map(takenOrHeld), rivals, own);
  const near = Math.max(own, 0);
  const isTaken = (seat) => !!players[seat]?.kind;
  const isHeld = (seat) => !!players[seat]?.held_for;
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
      offer(seat, label, who)
    );
  });
  return h("ol", { class: "seat-plan", "aria-label": t("seats.title") }, items);
}
var takenOrHeld = (player) => player?.held_for ? { ...player, ...player.held_for } : player;
var rivalOptions = (rivals) => rivals.map((rival) => h("option", { value: rival.id }, t("seats.rival", rival)));

export {
  seatPlan,
  rivalOptions
};
