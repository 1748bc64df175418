// Keeps an eye on this browser's live matches from every screen: it tells a host that the friend
// has sat down, and warns before a forfeit. It polls, as a socket would show the player as present.

import { pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { t } from "../i18n.js";
import { reportClock } from "../outage.js";
import { refresh } from "../router.js";
import { hasSession, isSignedOut, onSessionChange, refused, server, username } from "../session.js";
import { ring } from "../sound.js";
import { load, save } from "../storage.js";
import { inPairs } from "../table/sides.js";
import { clock, HURRY_SECONDS, hurrySeconds, isExpected, secondsLeft } from "./clock.js";
import { noteEndedAway, tellOfForfeit } from "./forfeits.js";
import { startTicker } from "./ticker.js";

/** @import { Alert } from "../alerts.js" */
/** @import { View } from "../types.js" */
/** `waiting` is true until the player has seen the match begun. `expectedIn` is their seat at a
 * table that they have not been to yet.
 * @typedef {{id: string, player: string | null, waiting: boolean, expectedIn?: number}} Watched */

const MOST_WATCHED = 5;
const NO_EVENTS = 2 ** 31 - 1;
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

/** Whether the screen on show is the player's own match, begun and not over. */
export const isAtLiveTable = () => watched().some(({ id, waiting }) => isOnShow(id) && !waiting);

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

/** Take note of a match that the player has been seated at without asking.
 * @param {string} id @param {number} seat */
export function expectAt(id, seat) {
  if (!isOnShow(id) && !watched().some((match) => match.id === id)) {
    const others = stored().filter((match) => match.id !== id);
    const expected = { id, player: username(), waiting: true, expectedIn: seat };
    save("watched", [expected, ...others].slice(0, MOST_WATCHED));
    ring();
  }
  tick();
}

function tick() {
  for (const { id, expectedIn } of watched()) {
    if (!isOnShow(id) && (known.get(id)?.askAt ?? 0) <= performance.now()) ask(id, expectedIn);
  }
  tell();
}

/** To read one's own view is to turn up, and the turn's clock must not start while the player is
 * on another screen. So until they come, it is the spectators' view that is read.
 * @param {string} id @param {number} [expectedIn] @returns {Promise<View>} */
async function viewOf(id, expectedIn) {
  if (expectedIn !== undefined) {
    const { view } = await server.watchMatch(id, { after: NO_EVENTS });
    if (view.status === "waiting") return { ...view, seat: expectedIn };
  }
  return server.view(id);
}

/** @param {string} id @param {number} [expectedIn] */
async function ask(id, expectedIn) {
  const entry = { view: known.get(id)?.view, askAt: Number.POSITIVE_INFINITY };
  const before = entry.view;
  known.set(id, entry);
  try {
    const view = await viewOf(id, expectedIn);
    entry.view = view;
    if (isOver(view)) ended(id, view);
  } catch (error) {
    if (refused(error, "not_found")) ended(id, null);
    else if (isSignedOut(error)) forget(id);
  }
  const left = entry.view && secondsLeft(entry.view, entry.view.seat);
  const pressing =
    entry.view?.status !== "playing" ||
    entry.view.reserve ||
    (left ?? HURRY_SECONDS) < HURRY_SECONDS;
  entry.askAt = performance.now() + (pressing ? ASK_SOON_MS : ASK_LATER_MS);
  // These list the live matches, and would go on saying what is no longer so.
  const isListed = pathOf() === "/" || pathOf() === "/rivales";
  if (before && before.status !== entry.view?.status && isListed) refresh();
  tell();
}

/** @param {string} id @param {View | null} view Null if the match is deleted by now. */
function ended(id, view) {
  // It is no longer watched if its ending has been shown meanwhile, here or in another tab.
  const match = watched().find((each) => each.id === id);
  if (match && (view || !match.waiting)) noteEndedAway(id, view);
  forget(id);
}

/** @param {string} id */
function forget(id) {
  const others = stored().filter((match) => match.id !== id);
  save("watched", others);
}

function tell() {
  const matches = watched();
  for (const id of known.keys()) {
    const match = matches.find((each) => each.id === id);
    setAlert(id, match ? alertFor(match) : null);
    if (!match) known.delete(id);
  }
  tellOfForfeit();
  reportClock(matches.length > 0);
}

/** @param {Watched} match @returns {Alert | null} */
function alertFor({ id, waiting }) {
  const view = known.get(id)?.view;
  if (!view || (view.status === "waiting" && !isExpected(view, view.seat))) return null;
  // Above another match's table, a plain warning would be taken for that table's own.
  const atOther = !isOnShow(id) && pathOf().startsWith("/mesa/");
  const label = t(atOther ? "alert.to_other_table" : "alert.to_table");
  const action = isOnShow(id) ? undefined : { href: `/mesa/${id}`, label };
  const left = secondsLeft(view, view.seat);
  if (waiting && action && view.reserve) {
    const text = seatedText(view);
    return { text, flag: text, time: left === null ? undefined : clock(left), action };
  }
  if (left !== null && left < (action ? HURRY_SECONDS : hurrySeconds(view))) {
    const hurry = atOther ? "alert.hurry.other" : "alert.hurry";
    return { text: t(hurry), flag: t(`${hurry}.flag`), time: clock(left), action };
  }
  const text = seatedText(view);
  return waiting && action ? { text, flag: text, action } : null;
}
