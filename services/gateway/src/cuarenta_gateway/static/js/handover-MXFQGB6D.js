import {
  askUntil
} from "./chunk-WIO5XUOA.js";
import "./chunk-SWW3JV5X.js";
import {
  secondsLeft
} from "./chunk-XYMWN6B4.js";
import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  agrees,
  button
} from "./chunk-KP67M3JX.js";
import {
  api,
  openly,
  server
} from "./chunk-745DHH25.js";
import "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/match/handover.js
var MARGIN_SECONDS = 2;
var Handover = class {
  /** @type {{idle_seconds: number, away_seconds: number} | undefined} */
  #limits;
  /** By seat, when it was last seen connected. @type {number[]} */
  #seenAt = [];
  #signal;
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => setAlert("handover", null));
    askUntil(() => openly("/v1/limits"), signal).then((limits) => {
      this.#limits = limits;
    });
  }
  /** @param {View} view @param {boolean[]} connected @param {Sitter[]} sitters */
  update(view, connected, sitters) {
    for (const [seat2, here] of connected.entries()) if (here) this.#seenAt[seat2] = server.now();
    const seat = connected.findIndex(
      (here, at) => !here && at !== view.seat && !sitters[at].isRival && this.#hasStalled(view, at)
    );
    if (seat < 0 || this.#signal.aborted) return setAlert("handover", null);
    const who = sitters[seat];
    const control = button(t("handover.offer"), () => handOver(view.id, seat, who));
    setAlert("handover", { text: t("handover.away", who), control });
  }
  /** @param {View} view @param {number} seat */
  #hasStalled(view, seat) {
    const left = secondsLeft(view, seat);
    if (!this.#limits || left === null) return false;
    const { idle_seconds, away_seconds } = this.#limits;
    const unseenFor = server.now() - (this.#seenAt[seat] ?? 0);
    return Math.min(idle_seconds - left, unseenFor) >= away_seconds + MARGIN_SECONDS;
  }
};
async function handOver(id, seat, who) {
  if (await agrees(t("seats.give.title", who), t("handover.cost", who), t("handover.offer")))
    await api("POST", `/v1/matches/${id}/takeovers`, { seat });
}
export {
  Handover
};
