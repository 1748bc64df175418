import {
  followRematch,
  friendsAmong,
  offerText,
  stateOf,
  takeRematch
} from "./chunk-VSMUJEMI.js";
import "./chunk-YCRKEJNZ.js";
import {
  opponentIn,
  portrait,
  sittersOf
} from "./chunk-ZLMMUTXD.js";
import {
  optional
} from "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  button
} from "./chunk-KP67M3JX.js";
import {
  server
} from "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/match/offers.js
var MATCHES_SEARCHED = 20;
var MOST_OFFERS = 3;
var FRESH_SECONDS = 15 * 60;
async function showRematchOffers(place, rivals, signal) {
  const { answer } = await optional(`/v1/me/matches?status=ended&limit=${MATCHES_SEARCHED}`);
  const ended = signal.aborted ? [] : answer?.matches ?? [];
  const latest = ended.filter((summary) => friendsIn(summary, rivals).length > 0);
  fill(
    place,
    latest.slice(0, MOST_OFFERS).map((summary) => card(summary, rivals, signal))
  );
}
function friendsIn(summary, rivals) {
  const { players, seat, opponent_kind, strangers, tournament } = summary;
  const wasFull = players ? players.every(({ kind }) => kind) : opponent_kind;
  if (!wasFull || strangers || tournament) return [];
  return friendsAmong(players ? sittersOf(players, rivals, seat) : [opponentIn(summary, rivals)]);
}
function card(summary, rivals, signal) {
  const friends = friendsIn(summary, rivals);
  const element = h("div", "paper seat-offer");
  function show(state) {
    if (state !== "theirs") return fill(element);
    const accept = button(t("rematch.theirs"), () => takeRematch(summary.id), "primary big");
    const text = h("p", {}, h("strong", {}, offerText(friends)));
    return fill(element, portrait(friends[0]), text, accept);
  }
  if (server.now() - (summary.ended_at ?? 0) < FRESH_SECONDS)
    followRematch(summary.id, signal, show);
  else stateOf(summary.id).then(show);
  return element;
}
export {
  showRematchOffers
};
