// The wait for strangers, and the offer of a rival to somebody who is still alone.

import { pathOf } from "../address.js";
import { every, fill, h } from "../dom.js";
import { nameOfGame } from "../games.js";
import { explain, t } from "../i18n.js";
import { noteLeft } from "../lobby/following.js";
import { abandon, attend } from "../match/link.js";
import { startMatch, startTable, startWithAnyone } from "../match/seating.js";
import { watch } from "../match/watch.js";
import { portrait, roster, threeRivals } from "../players.js";
import { go, redraw } from "../router.js";
import { refused, server } from "../session.js";
import { load } from "../storage.js";
import { cardPicture } from "../table/cards.js";
import { button, link, message, notify, page } from "../widgets.js";
import { dealtElsewhere, noteSearching, noteStopped, wasSearching } from "./resuming.js";
import { othersWaiting } from "./switching.js";
import "../text/strangers.js";

/** @import { Game, Rival, View, Visit } from "../types.js" */

const OFFER_AFTER_MS = 20_000;
const USUAL_LEVEL = 4;

/** @param {Pick<View, "ruleset" | "held">} view @returns {Game} */
const gameAt = ({ ruleset, held }) => ({ ruleset, seats: held.length });

/** @param {string} id */
const isAt = (id) => pathOf() === `/mesa/${id}`;

/** For a wait that ended with no match. Unless the player stopped it, the search goes on.
 * @param {Pick<View, "id" | "ruleset" | "held" | "outcome">} view @param {AbortSignal} signal */
export async function lapsed(view, signal) {
  const [game, title] = [gameAt(view), t("lobby.over.title")];
  const wasNoShow = view.outcome?.cause === "no_show";
  if (!wasSearching(view.id)) {
    const again = button(t("anyone.search.again"), () => startWithAnyone(game), "primary");
    return message(title, t(wasNoShow ? "anyone.no_show" : "anyone.lapsed"), again);
  }
  const other = await dealtElsewhere();
  if (other) {
    noteStopped(view.id);
    const toTable = link(`/mesa/${other.id}`, t("alert.to_table"), "primary");
    return message(title, t("anyone.dealt_elsewhere"), toTable);
  }
  if (wasNoShow) notify(t("anyone.no_show.searching"));
  searchAgain(view.id, game, signal).catch((error) => notify(explain(error)));
  return searching(game, [], () => go("/alguien", { replace: true }));
}

/** @param {string} id The table that ended. @param {Game} game @param {AbortSignal} signal */
async function searchAgain(id, game, signal) {
  /** @type {View | undefined} */
  let view;
  try {
    view = await server.anyone(game);
  } finally {
    noteStopped(id);
    // After a failure this screen comes up again, and asks.
    if (!signal.aborted) go(`/mesa/${view?.id ?? id}`, { replace: true });
  }
  if (view && !isAt(id) && !isAt(view.id)) await abandon(view.id, { only_if: "waiting" });
}

/** @param {View} first @param {Visit} visit */
export async function search(first, { signal }) {
  if (first.status !== "waiting") return lapsed(first, signal);
  noteSearching(first.id);
  const game = gameAt(first);
  const rivals = await roster();
  const rival = rivals.find(({ id }) => id === load("rival", "")) ?? rivals[USUAL_LEVEL - 1];
  /** @type {View["status"]} */
  let status = first.status;
  let leaving = false;
  let hasSocket = false;
  const moveOn = () => status === "waiting" || leaving || signal.aborted || redraw();
  attend(first.id, signal, (_, view) => {
    status = view.status;
    hasSocket = true;
    moveOn();
  });

  /** Give up the wait and go on, unless a table was found meanwhile. @param {() => unknown} onward */
  async function leave(onward) {
    if (leaving) return;
    leaving = true;
    noteStopped(first.id);
    try {
      await abandon(first.id, { only_if: "waiting" }).catch((error) => {
        // The seat has lapsed already, at a table where others still wait.
        if (!refused(error, "not_found")) throw error;
      });
      await onward();
    } catch (error) {
      if (!refused(error, "match_begun")) throw error;
      notify(t("anyone.found"));
      await redraw();
    } finally {
      leaving = false;
      moveOn();
    }
  }

  const offer = h("div", { role: "status" });
  const began = Date.now();
  // Going to another screen stops the search, and a reload aborts no signal.
  function onLeft() {
    if (isAt(first.id)) return;
    noteStopped(first.id);
    noteLeft(game);
    // The server frees a seat as its last socket closes, so one that had none must be given up.
    // If that fails the table may have filled, and the player must hear of it.
    if (!hasSocket && !leaving)
      abandon(first.id, { only_if: "waiting" }, {}).catch(() => watch(first));
  }
  if (signal.aborted) onLeft();
  else signal.addEventListener("abort", onLeft);
  every(1000, signal, () => {
    if (wasSearching(first.id)) noteSearching(first.id);
    if (offer.hasChildNodes() || Date.now() - began < OFFER_AFTER_MS) return;
    fill(
      offer,
      rivalOffer(game, rival, () => leave(() => playRivals(game, rival, rivals))),
    );
  });
  const others = othersWaiting(first, signal, (id) =>
    leave(() => go(`/mesa/${id}`, { replace: true })),
  );
  return searching(game, [others, offer], () => leave(() => go("/alguien", { replace: true })));
}

/** @param {Game} game @param {HTMLElement[]} offers @param {() => unknown} stop */
function searching(game, offers, stop) {
  return page(
    t("anyone.searching"),
    "narrow",
    h(
      "div",
      "paper stack centred",
      h("div", "fan waiting", [null, null, null].map(cardPicture)),
      h("p", {}, t(`game.${nameOfGame(game)}`)),
      h("p", "hint", t("anyone.stay")),
    ),
    offers,
    button(t("anyone.cancel"), stop, "ghost"),
  );
}

/** @param {Game} game @param {Rival} rival @param {() => unknown} accept */
function rivalOffer({ seats }, rival, accept) {
  const pairs = seats > 2 ? ".pairs" : "";
  return h(
    "div",
    "paper seat-offer",
    portrait({ picture: `rivals/${rival.id}` }),
    h("p", {}, h("strong", {}, t("anyone.alone")), t(`anyone.offer${pairs}`, rival)),
    button(t(`anyone.accept${pairs}`), accept, "primary"),
  );
}

/** @param {Game} game @param {Rival} rival @param {Rival[]} rivals */
function playRivals({ ruleset, seats }, rival, rivals) {
  if (ruleset === "temporada") return startMatch(rival.id);
  return startTable({ ruleset, others: seats > 2 ? threeRivals(rival.level, rivals) : [rival.id] });
}
