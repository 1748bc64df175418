// Showing somebody who waits that others wait for another game, and taking them there.

import { h } from "../dom.js";
import { nameOfGame } from "../games.js";
import { t } from "../i18n.js";
import { followLobby } from "../lobby/following.js";
import { steadyRows } from "../lobby/rows.js";
import { abandon } from "../match/link.js";
import { untilLeft } from "../router.js";
import { server } from "../session.js";
import { button, notify } from "../widgets.js";

/** @import { Waiting } from "cuarenta-client" */
/** @import { Game, View } from "../types.js" */

/** @param {View} here @param {AbortSignal} signal
 * @param {(id: string) => Promise<void>} moveTo Gives up the seat here, for that table's. */
export function othersWaiting(here, signal, moveTo) {
  const own = nameOfGame({ ruleset: here.ruleset, seats: here.held.length });
  const list = h("ol", "stack");
  let isSwitching = false;

  /** @param {Game} game */
  async function join({ ruleset, seats }) {
    if (isSwitching) return;
    isSwitching = true;
    try {
      const there = await seatWithOthers(here, { ruleset, seats }, signal);
      if (there) await moveTo(there);
    } finally {
      isSwitching = false;
    }
  }

  /** @param {Waiting} first */
  function offer(first) {
    const game = t(`setup.${nameOfGame(first)}`);
    const count = h("strong");
    const about = h("p", "hint", t(`game.${nameOfGame(first)}`));
    const accept = button(t("anyone.switch", { game }), () => join(first), "primary");
    return {
      row: h("div", "paper stack", h("p", {}, count), accept, about),
      /** @param {Waiting} waiting */
      update({ players }) {
        count.textContent = t("anyone.others", { n: players });
      },
    };
  }

  const show = steadyRows(list, nameOfGame, offer);
  followLobby(signal, (lobby) => {
    if (!isSwitching) show(lobby?.waiting.filter((each) => nameOfGame(each) !== own) ?? []);
  });
  return h("div", { "aria-live": "polite" }, list);
}

/** Take a second seat, and keep it only if it is the better one. Two people often see each other
 * at once, and would just swap games if each gave up their seat first.
 * @param {View} here @param {Game} game @param {AbortSignal} signal
 * @returns {Promise<string | null>} The other table's id. */
async function seatWithOthers(here, game, signal) {
  const there = await server.startMatch({ anyone: true, ...game }, { retryUntil: untilLeft() });
  let isBetter = false;
  try {
    const [old, other] = await Promise.all([here, there].map(({ id }) => takenSeats(id)));
    const isAwaitedHere = old === here.held.length || signal.aborted;
    isBetter = other > 1 && !isAwaitedHere;
    if (!isBetter && !isAwaitedHere) notify(t("anyone.others.gone"));
  } finally {
    // If this fails too, the seat lapses, since nobody turns up at it.
    if (!isBetter) await abandon(there.id, { only_if: "waiting" }).catch(() => {});
  }
  return isBetter ? there.id : null;
}

/** As a spectator, since a player's own read would count as turning up. @param {string} id */
async function takenSeats(id) {
  const { players } = await server.watchedPlayers(id);
  return players.filter(({ kind }) => kind).length;
}
