// The wait for strangers, and the offer of a rival to somebody who is still alone.

import { every, fill, h } from "../dom.js";
import { nameOfGame } from "../games.js";
import { t } from "../i18n.js";
import { abandon, attend } from "../match/link.js";
import { startMatch, startTable, startWithAnyone } from "../match/seating.js";
import { portrait, roster, threeRivals } from "../players.js";
import { go, redraw } from "../router.js";
import { refused } from "../session.js";
import { load } from "../storage.js";
import { cardPicture } from "../table/cards.js";
import { button, message, notify, page } from "../widgets.js";
import "../text/strangers.js";

/** @import { Game, Rival, View, Visit } from "../types.js" */

const OFFER_AFTER_MS = 20_000;
const USUAL_LEVEL = 4;

/** @param {Pick<View, "ruleset" | "held">} view @returns {Game} */
const gameAt = ({ ruleset, held }) => ({ ruleset, seats: held.length });

/** For a wait that ended with no match. @param {Pick<View, "ruleset" | "held">} view */
export function lapsed(view) {
  const again = button(t("anyone.search.again"), () => startWithAnyone(gameAt(view)), "primary");
  return message(t("lobby.over.title"), t("anyone.lapsed"), again);
}

/** @param {View} first @param {Visit} visit */
export async function search(first, { signal }) {
  if (first.status !== "waiting") return lapsed(first);
  const game = gameAt(first);
  const rivals = await roster();
  const rival = rivals.find(({ id }) => id === load("rival", "")) ?? rivals[USUAL_LEVEL - 1];
  /** @type {View["status"]} */
  let status = first.status;
  let leaving = false;
  const moveOn = () => status === "waiting" || leaving || signal.aborted || redraw();
  attend(first.id, signal, (_, view) => {
    status = view.status;
    moveOn();
  });

  /** Give up the wait and go on, unless a table was found meanwhile. @param {() => unknown} onward */
  async function leave(onward) {
    if (leaving) return;
    leaving = true;
    try {
      await abandon(first.id, "?only_if=waiting").catch((error) => {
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
  every(1000, signal, () => {
    if (offer.hasChildNodes() || Date.now() - began < OFFER_AFTER_MS) return;
    fill(
      offer,
      rivalOffer(game, rival, () => leave(() => playRivals(game, rival, rivals))),
    );
  });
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
    offer,
    button(t("anyone.cancel"), () => leave(() => go("/alguien", { replace: true })), "ghost"),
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
