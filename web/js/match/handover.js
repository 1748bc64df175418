// At a friends' table of four, the offer to have a rival play on for somebody who is cut off.

import { setAlert } from "../alerts.js";
import { t } from "../i18n.js";
import { server } from "../session.js";
import { agrees, button } from "../widgets.js";
import { secondsLeft } from "./clock.js";
import { askUntil } from "./points.js";
import "../text/friends.js";

/** @import { Limits } from "cuarenta-client" */
/** @import { Sitter } from "../players.js" */
/** @import { View } from "../types.js" */

/** The page's clock may be ahead of the server's by nearly this much. */
const MARGIN_SECONDS = 2;

/** The server decides whether a seat may be handed over. This only offers it when it will agree. */
export class Handover {
  /** @type {Limits | null} */
  #limits = null;
  /** By seat, when it was last seen connected. @type {number[]} */
  #seenAt = [];
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => setAlert("handover", null));
    askUntil(() => server.limits(), signal).then((limits) => {
      this.#limits = limits;
    });
  }

  /** @param {View} view @param {boolean[]} connected @param {Sitter[]} sitters */
  update(view, connected, sitters) {
    for (const [seat, here] of connected.entries()) if (here) this.#seenAt[seat] = server.now();
    const seat = connected.findIndex(
      (here, at) => !here && at !== view.seat && !sitters[at].isRival && this.#hasStalled(view, at),
    );
    if (seat < 0 || this.#signal.aborted) return setAlert("handover", null);
    const who = sitters[seat];
    const control = button(t("handover.offer"), () => handOver(view.id, seat, who));
    setAlert("handover", { text: t("handover.away", who), control });
  }

  /** @param {View} view @param {number} seat */
  #hasStalled(view, seat) {
    const left = secondsLeft(view, seat);
    if (this.#limits?.away_seconds == null || left === null) return false;
    const { idle_seconds, away_seconds } = this.#limits;
    const unseenFor = server.now() - (this.#seenAt[seat] ?? 0);
    return Math.min(idle_seconds - left, unseenFor) >= away_seconds + MARGIN_SECONDS;
  }
}

/** @param {string} id @param {number} seat @param {Sitter} who */
async function handOver(id, seat, who) {
  if (await agrees(t("seats.give.title", who), t("handover.cost", who), t("handover.offer")))
    await server.handOverSeat(id, { seat });
}
