// A tournament's table, while its deal waits for the other players to turn up.

import { every, h } from "../dom.js";
import { listOf, t } from "../i18n.js";
import { clock, secondsUntil } from "../match/clock.js";
import { attend } from "../match/link.js";
import { sittersOf } from "../players.js";
import { redraw } from "../router.js";
import { server } from "../session.js";
import { cardPicture } from "../table/cards.js";
import { link, page } from "../widgets.js";
import "../text/strangers.js";

/** @import { View, Visit } from "../types.js" */

/** @param {View} first @param {Visit} visit */
export async function arrival(first, { signal }) {
  const { players } = await server.players(first.id);
  const sitters = sittersOf(players, [], first.seat);
  const awaited = h("p", { role: "status" });
  const time = h("p", { class: "hint", role: "timer" });
  let view = first;
  function draw() {
    const text = t("arrival.awaited", { names: listOf(view.absent.map((at) => sitters[at].name)) });
    if (awaited.textContent !== text) awaited.textContent = text;
    const left = view.deadline && clock(secondsUntil(view.deadline));
    time.hidden = view.paused;
    time.textContent = left ? t("arrival.time", { time: left }) : t("time.checking");
  }
  attend(first.id, signal, (_, latest) => {
    view = latest;
    if (view.status === "waiting") draw();
    else if (!signal.aborted) redraw();
  });
  every(1000, signal, draw);
  draw();
  const fan = h("div", "fan waiting", [null, null, null].map(cardPicture));
  return page(
    t("arrival.title"),
    "narrow",
    h("div", "paper stack centred", fan, awaited, time),
    link(`/torneo/${first.tournament}`, t("tournament.see"), "ghost"),
  );
}
