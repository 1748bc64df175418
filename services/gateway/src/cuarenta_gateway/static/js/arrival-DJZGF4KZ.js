import "./chunk-ERIPMBPE.js";
import {
  attend
} from "./chunk-3YK2OVWL.js";
import {
  sittersOf
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import {
  clock,
  secondsUntil
} from "./chunk-XYMWN6B4.js";
import {
  redraw
} from "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  link,
  page
} from "./chunk-KP67M3JX.js";
import {
  api
} from "./chunk-745DHH25.js";
import "./chunk-625KNVFF.js";
import {
  cardPicture
} from "./chunk-43D3BCHR.js";
import {
  every,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  listOf,
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/tournament/arrival.js
async function arrival(first, { signal }) {
  const { players } = await api("GET", `/v1/matches/${first.id}/players`);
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
  every(1e3, signal, draw);
  draw();
  const fan = h("div", "fan waiting", [null, null, null].map(cardPicture));
  return page(
    t("arrival.title"),
    "narrow",
    h("div", "paper stack centred", fan, awaited, time),
    link(`/torneo/${first.tournament}`, t("tournament.see"), "ghost")
  );
}
export {
  arrival
};
