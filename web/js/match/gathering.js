// Who has sat down so far, and the ways to change that: moving, and the host's rivals.

import { every, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { server } from "../session.js";
import { inPairs } from "../table/sides.js";
import { agrees, button } from "../widgets.js";
import { rivalOptions, seatPlan } from "./seats.js";
import "../text/friends.js";

/** @import { Sitter } from "../players.js" */
/** @import { Player, Rival, View } from "../types.js" */

const ASK_AGAIN_MS = 2000;
const FIRST_OFFERED_LEVEL = 7;

/** @param {View} view @param {Rival[]} rivals @param {AbortSignal} signal
 * @returns {Promise<{parts: (HTMLElement | false)[], update: (view: View) => void, hasCompany: () => boolean}>} */
export async function gathering(view, rivals, signal) {
  const { id, seq, invite } = view;
  const isHost = view.seat === view.host;
  let own = view.seat;
  const plan = h("div");
  const count = h("p", { class: "seats-free", role: "status", tabindex: -1 });
  const choice = h("select", {}, rivalOptions(rivals));
  choice.selectedIndex = FIRST_OFFERED_LEVEL - 1;
  let [drawn, latest, asking] = [0, seq, false];
  /** @type {Player[]} */
  let players = [];
  let shown = "";

  /** @param {number} seat @param {string} about @param {Sitter} who */
  function offer(seat, about, who) {
    const { kind, rival } = players[seat];
    /** @param {string} label @param {() => unknown} action @param {string} [look] */
    const act = (label, action, look) =>
      button([label, h("span", "unseen", `: ${about}`)], action, look);
    // A rematch has no invite, and keeps its seats.
    const mayMove = !kind && invite !== null && inPairs(players);
    return [
      isHost && !kind && act(t("seats.give"), () => seatRival(seat, who)),
      isHost && rival && act(t("seats.remove"), () => server.removeRival(id, seat).then(update)),
      mayMove && act(t("seats.move"), () => server.changeSeat(id, { seat }).then(update)),
    ];
  }

  /** @param {number} seat @param {Sitter} awaited */
  async function seatRival(seat, awaited) {
    const [title, cost] = [t("seats.give.title", awaited), t("seats.give.cost", awaited)];
    if (players[seat].held_for && !(await agrees(title, cost, t("seats.give")))) return;
    update(await server.seatRival(id, choice.value, seat));
    choice.selectedIndex = (choice.selectedIndex + 1) % rivals.length;
  }

  async function draw() {
    const asked = latest;
    ({ players } = await server.players(id));
    drawn = asked;
    // A cut changes no seat, and must not take a button from under the finger.
    if (JSON.stringify([players, own]) === shown) return;
    shown = JSON.stringify([players, own]);
    const hadFocus = plan.contains(document.activeElement);
    fill(plan, seatPlan(players, rivals, own, offer));
    const empty = players.filter(({ kind }) => !kind);
    const n = empty.filter(({ held_for }) => held_for).length;
    count.textContent = n ? t("seats.awaited", { n }) : t("seats.count", { n: empty.length });
    if (hadFocus) count.focus({ preventScroll: true });
  }

  /** The lobby's own link reports an outage, and this is tried again until it ends. */
  async function catchUp() {
    if (asking || drawn >= latest || signal.aborted) return;
    asking = true;
    const isDrawn = await draw().then(
      () => true,
      () => false,
    );
    asking = false;
    if (isDrawn) catchUp();
  }

  /** @param {View} view */
  function update(view) {
    if (view.status === "waiting" && view.seq > latest) [latest, own] = [view.seq, view.seat];
    catchUp();
  }

  await draw();
  every(ASK_AGAIN_MS, signal, catchUp);
  const chooser = isHost && h("label", "field", h("span", {}, t("seats.which")), choice);
  const hasCompany = () => players.filter(({ kind, rival }) => kind && !rival).length > 1;
  return { parts: [count, plan, chooser], update, hasCompany };
}
