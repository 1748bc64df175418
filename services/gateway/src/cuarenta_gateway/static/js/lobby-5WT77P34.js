import {
  rivalOptions,
  seatPlan
} from "./chunk-IUH7TSMN.js";
import "./chunk-SWW3JV5X.js";
import {
  abandon,
  attend
} from "./chunk-3YK2OVWL.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import {
  seatedText
} from "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import {
  clock,
  secondsUntil
} from "./chunk-XYMWN6B4.js";
import {
  go,
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  inPairs
} from "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  agrees,
  button,
  notify,
  page,
  qrCode,
  shareBox
} from "./chunk-KP67M3JX.js";
import {
  api,
  refused
} from "./chunk-745DHH25.js";
import "./chunk-625KNVFF.js";
import {
  cardPicture
} from "./chunk-43D3BCHR.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  randomText
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/match/gathering.js
var ASK_AGAIN_MS = 2e3;
var FIRST_OFFERED_LEVEL = 7;
async function gathering(view, rivals, signal) {
  const { id, seq, invite } = view;
  const isHost = view.seat === view.host;
  let own = view.seat;
  const plan = h("div");
  const count = h("p", { class: "seats-free", role: "status", tabindex: -1 });
  const choice = h("select", {}, rivalOptions(rivals));
  choice.selectedIndex = FIRST_OFFERED_LEVEL - 1;
  let [drawn, latest, asking] = [0, seq, false];
  let players = [];
  let shown = "";
  function offer(seat, about, who) {
    const { kind, rival } = players[seat];
    const act = (label, action, look) => button([label, h("span", "unseen", `: ${about}`)], action, look);
    const mayMove = !kind && invite !== null && inPairs(players);
    return [
      isHost && !kind && act(t("seats.give"), () => seatRival(seat, who)),
      isHost && rival && act(t("seats.remove"), () => change("DELETE", `rivals/${seat}`)),
      mayMove && act(t("seats.move"), () => change("POST", "seat", { seat }))
    ];
  }
  const change = async (method, part, body) => update(await api(method, `/v1/matches/${id}/${part}`, body, randomText()));
  async function seatRival(seat, awaited) {
    const [title, cost] = [t("seats.give.title", awaited), t("seats.give.cost", awaited)];
    if (players[seat].held_for && !await agrees(title, cost, t("seats.give"))) return;
    await change("POST", "rivals", { rival: choice.value, seat });
    choice.selectedIndex = (choice.selectedIndex + 1) % rivals.length;
  }
  async function draw() {
    const asked = latest;
    ({ players } = await api("GET", `/v1/matches/${id}/players`));
    drawn = asked;
    if (JSON.stringify([players, own]) === shown) return;
    shown = JSON.stringify([players, own]);
    const hadFocus = plan.contains(document.activeElement);
    fill(plan, seatPlan(players, rivals, own, offer));
    const empty = players.filter(({ kind }) => !kind);
    const n = empty.filter(({ held_for }) => held_for).length;
    count.textContent = n ? t("seats.awaited", { n }) : t("seats.count", { n: empty.length });
    if (hadFocus) count.focus({ preventScroll: true });
  }
  async function catchUp() {
    if (asking || drawn >= latest || signal.aborted) return;
    asking = true;
    const isDrawn = await draw().then(
      () => true,
      () => false
    );
    asking = false;
    if (isDrawn) catchUp();
  }
  function update(view2) {
    if (view2.status === "waiting" && view2.seq > latest) [latest, own] = [view2.seq, view2.seat];
    catchUp();
  }
  await draw();
  every(ASK_AGAIN_MS, signal, catchUp);
  const chooser = isHost && h("label", "field", h("span", {}, t("seats.which")), choice);
  const hasCompany = () => players.filter(({ kind, rival }) => kind && !rival).length > 1;
  return { parts: [count, plan, chooser], update, hasCompany };
}

// web/js/match/lobby.js
async function lobby(first, { signal }) {
  let { deadline, status } = first;
  let cancelling = false;
  const isRematch = first.invite === null;
  const pairs = inPairs(first.held);
  const seats = first.ruleset !== "temporada" && await gathering(first, await roster(), signal);
  const kind = isRematch ? "lobby.rematch" : "lobby.send";
  const expiry = h("p", { class: "hint", role: "timer" });
  const tick = () => {
    const time = deadline && clock(secondsUntil(deadline));
    expiry.textContent = time ? t("lobby.expires", { time }) : t("time.checking");
  };
  const moveOn = () => status === "waiting" || cancelling || signal.aborted || redraw();
  attend(first.id, signal, (_, view) => {
    ({ deadline, status } = view);
    if (seats) seats.update(view);
    moveOn();
  });
  every(1e3, signal, tick);
  tick();
  async function cancel() {
    const sendsFriendsAway = first.seat === first.host && seats && seats.hasCompany();
    const title = t("lobby.cancel");
    if (sendsFriendsAway && !await agrees(title, t("lobby.cancel.seated"), title)) return;
    cancelling = true;
    try {
      await abandon(first.id, "?only_if=waiting");
      await go("/", { replace: true });
    } catch (error) {
      if (!refused(error, "match_begun")) throw error;
      notify(seatedText(first));
      await redraw();
    } finally {
      cancelling = false;
      moveOn();
    }
  }
  return page(
    t(pairs ? "lobby.title.pairs" : "lobby.title"),
    "narrow",
    h(
      "div",
      "paper stack centred",
      !seats && h("div", "fan waiting", [null, null, null].map(cardPicture)),
      h("p", {}, t(pairs ? `${kind}.pairs` : kind)),
      !isRematch && shareBox(`/invitacion/${first.invite}`, t("lobby.link")),
      seats ? seats.parts : null,
      !isRematch && qrCode(`/v1/invites/${first.invite}`, t("lobby.qr"), t("lobby.scan")),
      expiry
    ),
    button(t(first.seat === first.host ? "lobby.cancel" : "lobby.stand_up"), cancel, "ghost")
  );
}
export {
  lobby
};
