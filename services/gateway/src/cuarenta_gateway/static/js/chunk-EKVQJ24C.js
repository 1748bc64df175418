import {
  timeLimits
} from "./chunk-LQTYUCP5.js";
import {
  companyIn
} from "./chunk-YTVBEKQ4.js";
import {
  opponentIn,
  portrait,
  roster
} from "./chunk-ZLMMUTXD.js";
import {
  failureNote,
  optional
} from "./chunk-FQQ7K3CC.js";
import {
  link
} from "./chunk-KP67M3JX.js";
import {
  hasSession
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/live.js
async function liveMatches(signal) {
  const [rivals, live, limits] = await Promise.all([
    roster(),
    optional("/v1/me/matches?status=live"),
    hasSession() ? timeLimits() : null
  ]);
  const matches = live.answer?.matches ?? [];
  const offers = live.failed ? [failureNote(t("home.live.failed"), signal)] : matches.map((summary) => resume(summary, rivals, limits));
  return { matches, offers };
}
function resume(summary, rivals, limits) {
  const waiting = summary.status === "waiting";
  const pairs = !!summary.players;
  const who = pairs ? companyIn(summary, rivals) : opponentIn(summary, rivals);
  const company = pairs ? who.name : t("home.against", who);
  const wait = summary.strangers ? "anyone.searching" : pairs ? "lobby.title.pairs" : "lobby.title";
  const about = waiting ? t(summary.tournament ? "alert.ready" : wait) : company;
  const limit = waiting ? limits?.invite : limits?.idle;
  return h(
    "div",
    "paper seat-offer",
    portrait(who),
    h(
      "p",
      {},
      h("small", {}, t("home.live")),
      h("strong", {}, about),
      h("small", {}, summary.strangers || summary.tournament ? t("limit.idle.unknown") : limit)
    ),
    link(`/mesa/${summary.id}`, t("home.resume"), "primary big")
  );
}

export {
  liveMatches
};
