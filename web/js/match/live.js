// The player's live matches, for the screens from which another could be started.

import { h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { t } from "../i18n.js";
import { timeLimits } from "../limits.js";
import { opponentIn, portrait, roster } from "../players.js";
import { hasSession, server } from "../session.js";
import { link } from "../widgets.js";
import { companyIn } from "./takeover.js";

/** @import { Rival, Summary } from "../types.js" */

/** `offers` has a way back to each match, or a note that they could not be loaded.
 * @param {AbortSignal} signal */
export async function liveMatches(signal) {
  const [rivals, live, limits] = await Promise.all([
    roster(),
    optional(() => server.history({ status: "live" })),
    hasSession() ? timeLimits() : null,
  ]);
  const matches = live.answer?.matches ?? [];
  const offers = live.failed
    ? [failureNote(t("home.live.failed"), signal)]
    : matches.map((summary) => resume(summary, rivals, limits));
  return { matches, offers };
}

/** @param {Summary} summary @param {Rival[]} rivals
 * @param {{idle: string, invite: string} | null} limits */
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
      h("small", {}, summary.strangers || summary.tournament ? t("limit.idle.unknown") : limit),
    ),
    link(`/mesa/${summary.id}`, t("home.resume"), "primary big"),
  );
}
