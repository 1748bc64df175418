// Who has sat down so far, and the host's way to give a free seat to a rival.

import { every, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { api } from "../session.js";
import { button } from "../widgets.js";
import { rivalOptions, seatPlan } from "./seats.js";

/** @import { Player, Rival, View } from "../types.js" */

const ASK_AGAIN_MS = 2000;
const FIRST_OFFERED_LEVEL = 7;

/** @param {View} view @param {Rival[]} rivals @param {AbortSignal} signal
 * @returns {Promise<{parts: (HTMLElement | false)[], update: (view: View) => void}>} */
export async function gathering({ id, seat: own, host, seq }, rivals, signal) {
  const plan = h("div");
  const count = h("p", { class: "seats-free", role: "status", tabindex: -1 });
  const choice = h("select", {}, rivalOptions(rivals));
  choice.selectedIndex = FIRST_OFFERED_LEVEL - 1;
  let [drawn, latest, asking] = [0, seq, false];
  let shown = "";

  /** @param {number} seat @param {string} about */
  const offer = (seat, about) =>
    own === host &&
    button([t("seats.give"), h("span", "unseen", `: ${about}`)], async () => {
      update(await api("POST", `/v1/matches/${id}/rivals`, { rival: choice.value, seat }));
      choice.selectedIndex = (choice.selectedIndex + 1) % rivals.length;
    });

  async function draw() {
    const asked = latest;
    /** @type {{players: Player[]}} */
    const { players } = await api("GET", `/v1/matches/${id}/players`);
    drawn = asked;
    // A cut changes no seat, and must not take a button from under the finger.
    if (JSON.stringify(players) === shown) return;
    shown = JSON.stringify(players);
    const hadFocus = plan.contains(document.activeElement);
    fill(plan, seatPlan(players, rivals, own, offer));
    count.textContent = t("seats.count", { n: players.filter((player) => !player?.kind).length });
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
    if (view.status === "waiting") latest = Math.max(latest, view.seq);
    catchUp();
  }

  await draw();
  every(ASK_AGAIN_MS, signal, catchUp);
  const chooser = own === host && h("label", "field", h("span", {}, t("seats.which")), choice);
  return { parts: [count, plan, chooser], update };
}
