import { setTitle } from "../alerts.js";
import { every, fill, h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { fetched, lazy } from "../lazy.js";
import { dailyLimitText, ownDailyLimit } from "../limits.js";
import { HURRY_SECONDS, secondsLeft } from "../match/clock.js";
import { ending, tallyOf } from "../match/ending.js";
import { abandon, attend } from "../match/link.js";
import { hasEnded } from "../match/outcome.js";
import { takeFirstView } from "../match/seating.js";
import { Lineup } from "../match/takeover.js";
import { countdown, reserveOf } from "../match/timer.js";
import { isOver, watch } from "../match/watch.js";
import { roster } from "../players.js";
import { redraw } from "../router.js";
import { refused, server, sessionEnded, username } from "../session.js";
import { sound } from "../sound.js";
import { Board } from "../table/board.js";
import { Director } from "../table/director.js";
import { Picker } from "../table/picker.js";
import { EMPTY } from "../table/position.js";
import { logPanel, room } from "../table/room.js";
import { turnOf } from "../table/seat.js";
import { inPairs, sideOf } from "../table/sides.js";
import { Voices } from "../voices/voices.js";
import { button, iconButton, notify, openDialog, shareBox, whileOpen } from "../widgets.js";

/** @import { Ended, GameEvent, MatchEvent, Play, Player, Rival, View, Visit } from "../types.js" */

const SUSPECT_LINK_MS = 2000;

export const spectate = lazy("spectate", () => import("./spectate.js"));

/** @param {View} view */
const isUnseated = (view) => view.status === "waiting" || (isOver(view) && view.dealer === null);

/** @param {Visit} visit */
export async function match(visit) {
  const view =
    takeFirstView(visit.param) ??
    (await server.view(visit.param).catch((error) => {
      // Whoever has just lost their session is more likely to want their seat back.
      if (sessionEnded() || !refused(error, "not_found", "unauthorized")) throw error;
    }));
  if (!view) return spectate(visit);
  if (hasEnded(view)) watch(view);
  // The table doesn't wait for this, and works without it.
  if (view.tournament)
    fetched(import("../awake.js")).then(
      ({ keepScreenOn }) => keepScreenOn(visit.signal),
      () => {},
    );
  if (view.strangers && isUnseated(view))
    return (await fetched(import("../strangers/search.js"))).search(view, visit);
  if (view.status === "waiting" && view.tournament)
    return (await fetched(import("../tournament/arrival.js"))).arrival(view, visit);
  if (view.status === "waiting")
    return (await fetched(import("../match/lobby.js"))).lobby(view, visit);
  if (hasEnded(view) && view.dealer === null)
    return (await fetched(import("../match/unplayed.js"))).unplayed(view, visit.signal);
  const table = await openTable(view, visit.signal);
  const { panel, opener } = logPanel(table.director.log);
  const bar = {
    title: t("match.title"),
    note: table.stakesNote,
    back: view.tournament ? `/torneo/${view.tournament}` : "/",
    look: "live",
    tools: [spectatorsButton(view.id), opener, table.leaveButton],
    saying: table.voices.element,
  };
  return room(bar, [table.board.element], panel);
}

/** The socket opens and the deck is cut while the players' names are on their way, which saves a
 * phone several round trips. @param {View} view @param {AbortSignal} signal */
async function openTable(view, signal) {
  /** @type {(table: Table) => void} */
  let release = () => {};
  /** Frames wait for this, in order. @type {Promise<Table>} */
  const onShow = new Promise((resolve) => {
    release = resolve;
  });
  const stream = attend(
    view.id,
    signal,
    (...frame) => onShow.then((table) => table.update(...frame)),
    (connected) => onShow.then((table) => table.showPresence(connected)),
  );
  stream.cutEarly(view);
  const [{ players }, rivals] = await Promise.all([server.players(view), roster()]);
  const table = new Table(view, players, rivals, stream, signal);
  // By the next task the router has put the table on the page, where it can take the focus.
  setTimeout(() => signal.aborted || release(table));
  return table;
}

/** @param {string} id */
function spectatorsButton(id) {
  const title = t("watch.invite");
  return iconButton("watch", title, () =>
    openDialog(
      title,
      h("p", {}, t("watch.invite.text")),
      shareBox(`/mirar/${id}`, t("watch.link")),
    ),
  );
}

/** What a match is played for. @param {View} view */
function stakesOf(view) {
  const { counts, rival, kept, tally } = view;
  if (counts) return t("match.season");
  if (view.tournament) return t("match.tournament");
  // A voided match is unrated too, though no guest is the reason.
  const hasGuest = !view.rated && view.outcome?.result !== "none";
  if (view.strangers) return t(hasGuest ? "match.unrated" : "match.anyone");
  if (tally) return tally.some(Boolean) ? tallyOf(view) : t("match.quito");
  if (rival) return t(username() ? "match.begun_as_guest" : "match.guest");
  return t(kept || username() ? "match.friend" : "match.guest");
}

/** One player's place at a live match. The server's view says what may be played, and the
 * player is asked only once the table on screen has caught up with it. */
class Table {
  #view;
  #firstView;
  #signal;
  #picker;
  #stream;
  #lineup;
  /** @type {GameEvent[]} */
  #events = [];
  /** By seat; empty until the server says. @type {boolean[]} */
  #connected = [];
  /** @type {HTMLDialogElement | undefined} */
  #leaving;
  /** @type {import("../match/handover.js").Handover | undefined} */
  #handover;
  /** @type {Awaited<ReturnType<typeof ownDailyLimit>>} */
  #dailyLimit;
  leaveButton = iconButton("leave", t("leave.title"), () => this.#askToLeave());

  /** @param {View} view @param {Player[]} players @param {Rival[]} rivals
   * @param {ReturnType<typeof attend>} stream @param {AbortSignal} signal */
  constructor(view, players, rivals, stream, signal) {
    this.#view = this.#firstView = view;
    this.#signal = signal;
    this.#lineup = new Lineup(players, rivals, view.seat);
    const sitters = this.#lineup.firstSitters;
    this.board = new Board(sitters, view.seat, { playable: true, ruleset: view.ruleset });
    this.director = new Director(this.board, signal);
    this.voices = new Voices(sitters, view);
    this.director.onShown = (event) => this.voices.hear(event, this.#events, this.board.sitters);
    this.#picker = new Picker(this.board, signal, (play) => this.#play(play));
    this.#stream = stream;
    every(1000, signal, () => this.#showNotes());
    this.stakesNote = new Text(stakesOf(view));
    if (view.counts) this.#stateDailyLimit();
    // The table works without it, and an outage is reported elsewhere.
    if (inPairs(view.held) && !view.reserve && this.#friends) this.#loadHandover().catch(() => {});
  }

  /** @param {boolean[]} connected By seat. */
  showPresence(connected) {
    this.#connected = connected;
    this.#showNotes();
  }

  async #loadHandover() {
    const { Handover } = await fetched(import("../match/handover.js"));
    this.#handover = new Handover(this.#signal);
  }

  /** Until the limit is known, the note doesn't promise that the match will count. */
  async #stateDailyLimit() {
    this.#dailyLimit = await ownDailyLimit();
    if (!this.#dailyLimit) return;
    const { limit: n, left } = this.#dailyLimit;
    const limited = left ? "match.season.limited" : "match.season.over_limit";
    this.stakesNote.data = n ? t(limited, { n }) : t("match.season.counts");
  }

  /** @param {MatchEvent[]} told @param {View} view @param {boolean} fromStart */
  async update(told, view, fromStart) {
    const isUnplayed = isOver(view) && view.dealer === null;
    if (isUnplayed || this.#lineup.isOutdatedBy(told, this.#firstView)) return redraw();
    this.#view = view;
    this.#showNotes();
    // Somebody whose seat a rival takes may be told by the view alone.
    if (!told.length && !isOver(view)) return;
    const events = this.#lineup.toShow(told, fromStart);
    this.#events = fromStart ? events : [...this.#events, ...events];
    const joinedLate =
      fromStart &&
      (isOver(view) ||
        events.some((event) => event.type === "card_played" && event.seat === view.seat));
    if (fromStart) this.director.jump(EMPTY, joinedLate ? events : []);
    if (joinedLate && !isOver(view)) notify(t("link.resumed"));
    if (fromStart && !joinedLate) this.voices.greet(view.id);
    this.#picker.wait("");
    const shown = await this.director.perform(joinedLate ? [] : events);
    if (shown && view.seq === this.#view.seq && !this.#signal.aborted) this.#settle();
  }

  #settle() {
    const view = this.#view;
    // For whoever waits for a friend in another tab.
    setTitle(`${t(view.legal.length ? "table.your_turn" : "match.title")} · Cuarenta`);
    if (hasEnded(view)) this.#end(view);
    else if (view.legal.length) this.#picker.ask(view.legal);
    else if (view.turn === null) this.#picker.wait(t("table.cutting"));
    else this.#picker.wait(turnOf(this.board.sitters[view.turn]));
  }

  /** @param {Play} play */
  async #play(play) {
    const view = this.#view;
    // A play that hangs is often the first sign of a dead link, which a ping then shows.
    const suspicion = setTimeout(() => this.#stream.wake(), SUSPECT_LINK_MS);
    try {
      await server.play(view, play);
    } catch (error) {
      const overtaken = refused(error, "stale_seq", "not_your_turn", "match_over");
      // Asking again is safe even if the play did arrive: a second one has the same `seq`.
      if (!overtaken && view.seq === this.#view.seq && !this.#signal.aborted) {
        notify(explain(error));
        this.#settle();
      }
    }
    clearTimeout(suspicion);
    if (view.seq === this.#view.seq) this.#stream.wake();
  }

  #showNotes() {
    const view = this.#view;
    this.#handover?.update(view, this.#connected, this.board.sitters);
    for (const [seat, { note }] of this.board.seats.entries()) {
      const isFriend = this.#isFriend(seat);
      const here = isFriend && !isOver(view) ? this.#connected[seat] : undefined;
      const isOwn = seat === view.seat;
      // Alone with rivals there is nobody to keep waiting, and the time shows only near its end.
      const isNearEnd = (secondsLeft(view, seat) ?? HURRY_SECONDS) < HURRY_SECONDS;
      const timed = isFriend || (isOwn && (isNearEnd || this.#friends > 0));
      fill(
        note,
        here !== undefined &&
          h(
            "span",
            `presence ${here ? "here" : ""}`,
            h("span", {}, t(here ? "table.here" : "table.away")),
          ),
        timed && (countdown(view, seat) ?? (isOwn && reserveOf(view, seat))),
      );
    }
  }

  /** @param {number} seat */
  #isFriend(seat) {
    return seat !== this.#view.seat && !this.#lineup.players[seat].rival;
  }

  get #friends() {
    return this.#lineup.players.filter((_, seat) => this.#isFriend(seat)).length;
  }

  #costOfLeaving() {
    const { counts, ruleset, held, strangers, tournament } = this.#view;
    if (strangers || tournament) return "leave.loses";
    if (this.#friends) return inPairs(held) ? "leave.pairs" : "leave.friend";
    if (counts && this.#dailyLimit)
      return this.#dailyLimit.left === 0 ? "leave.over_limit" : "leave.season";
    return ruleset === "temporada" ? "leave.guest" : "leave.quito";
  }

  #askToLeave() {
    const { id } = this.#view;
    const confirm = async () => {
      await abandon(id, {}, whileOpen(dialog));
      dialog.close();
      this.#stream.wake();
    };
    const stay = button(t("leave.stay"), () => dialog.close(), "primary");
    const dialog = openDialog(
      t("leave.title"),
      h("p", {}, t(this.#costOfLeaving())),
      h("p", "hint", dailyLimitText(this.#dailyLimit?.limit)),
      h("div", "actions", stay, button(t("leave.confirm"), confirm)),
    );
    this.#leaving = dialog;
    stay.focus();
  }

  /** @param {View & Ended} view */
  #end(view) {
    const result = ending(view, this.board.sitters, this.#events, this.#signal);
    this.leaveButton.hidden = true;
    this.#leaving?.close();
    this.board.cover(result);
    result.querySelector("h2")?.focus();
    if (view.winner === sideOf(view.seat)) sound("win");
  }
}
