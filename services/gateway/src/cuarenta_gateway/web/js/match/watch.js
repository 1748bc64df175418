// Keeps an eye on this browser's live matches from every screen: it tells a host that the friend
// has sat down, and warns before a forfeit. It polls, as a socket would show the player as present.

import { pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { t } from "../i18n.js";
import { reportClock } from "../outage.js";
import { refresh } from "../router.js";
import { api, hasSession, isSignedOut, onSessionChange, refused, username } from "../session.js";
import { load, save } from "../storage.js";
import { inPairs } from "../table/sides.js";
import { clock, HURRY_SECONDS, hurrySeconds, secondsLeft } from "./clock.js";
import { startTicker } from "./ticker.js";

/** @import { Alert } from "../alerts.js" */
/** @import { View } from "../types.js" */
/** `waiting` is true until the player has seen the match begun.
 * @typedef {{id: string, player: string | null, waiting: boolean}} Watched */

const MOST_WATCHED = 5;
export const ASK_SOON_MS = 5000;
export const ASK_LATER_MS = 30_000;

/** The latest view of each match, and when to ask for another.
 * @type {Map<string, {view?: View, askAt: number}>} */
const known = new Map();

/** @param {Pick<View, "status">} view */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** @param {View} view */
export const seatedText = ({ held, strangers, tournament }) =>
  t(strangers || tournament ? "alert.ready" : inPairs(held) ? "alert.full" : "alert.seated");

/** In storage, so that a reload loses none. @returns {Watched[]} */
const stored = () => load("watched", []);

const watched = () => stored().filter(({ player }) => hasSession() && player === username());

/** @param {string} id */
const isOnShow = (id) => pathOf() === `/mesa/${id}`;

export function watchLiveMatches() {
  startTicker(1000, tick, () => document.hidden && watched().length > 0);
  onSessionChange(({ cause, before }) => {
    /** @param {Watched} match */
    const renamed = (match) => (match.player === before ? { ...match, player: username() } : match);
    if (cause === "renamed") save("watched", stored().map(renamed));
  });
}

/** Take note of a view that the player has been shown. @param {View} view */
export function watch(view) {
  const { id, status } = view;
  const others = stored().filter((match) => match.id !== id);
  const own = isOver(view) ? [] : [{ id, player: username(), waiting: status === "waiting" }];
  save("watched", [...own, ...others].slice(0, MOST_WATCHED));
  // Its table may be left before the next view comes.
  known.set(id, { view, askAt: 0 });
  tell();
}

/** Take note of a match that the player has been seated at without asking. @param {string} id */
export function expectAt(id) {
  if (!isOnShow(id) && !watched().some((match) => match.id === id)) {
    const others = stored().filter((match) => match.id !== id);
    save("watched", [{ id, player: username(), waiting: true }, ...others].slice(0, MOST_WATCHED));
  }
  tick();
}

function tick() {
  for (const { id } of watched()) {
    if (!isOnShow(id) && (known.get(id)?.askAt ?? 0) <= performance.now()) ask(id);
  }
  tell();
}

/** @param {string} id */
async function ask(id) {
  const entry = { view: known.get(id)?.view, askAt: Number.POSITIVE_INFINITY };
  const before = entry.view;
  known.set(id, entry);
  let gone;
  try {
    /** @type {View} */
    const view = await api("GET", `/v1/matches/${id}`);
    entry.view = view;
    gone = isOver(view);
  } catch (error) {
    gone = refused(error, "not_found") || isSignedOut(error);
  }
  if (gone)
    save(
      "watched",
      stored().filter((match) => match.id !== id),
    );
  const left = entry.view && secondsLeft(entry.view, entry.view.seat);
  const pressing =
    entry.view?.status !== "playing" ||
    entry.view.reserve ||
    (left ?? HURRY_SECONDS) < HURRY_SECONDS;
  entry.askAt = performance.now() + (pressing ? ASK_SOON_MS : ASK_LATER_MS);
  // Home lists the live matches, and would go on saying what is no longer so.
  if (before && before.status !== entry.view?.status && pathOf() === "/") refresh();
  tell();
}

function tell() {
  const matches = watched();
  for (const id of known.keys()) {
    const match = matches.find((each) => each.id === id);
    setAlert(id, match ? alertFor(match) : null);
    if (!match) known.delete(id);
  }
  reportClock(matches.length > 0);
}

/** @param {Watched} match @returns {Alert | null} */
function alertFor({ id, waiting }) {
  const view = known.get(id)?.view;
  if (!view || view.status === "waiting") return null;
  const action = isOnShow(id) ? undefined : { href: `/mesa/${id}`, label: t("alert.to_table") };
  const left = secondsLeft(view, view.seat);
  if (waiting && action && view.reserve) {
    const text = seatedText(view);
    return { text, flag: text, time: left === null ? undefined : clock(left), action };
  }
  if (left !== null && left < (action ? HURRY_SECONDS : hurrySeconds(view)))
    return { text: t("alert.hurry"), flag: t("alert.hurry.flag"), time: clock(left), action };
  const text = seatedText(view);
  return waiting && action ? { text, flag: text, action } : null;
}
