// A live match for somebody with no seat at it.

import { pathOf } from "../address.js";
import { keepScreenOn } from "../awake.js";
import { testimonyOf } from "../deal/witness.js";
import { every, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { secondsUntil } from "../match/clock.js";
import { keepAwake, tellOfPause } from "../match/link.js";
import { decidedBy, hasEnded, storyOf } from "../match/outcome.js";
import { Lineup } from "../match/takeover.js";
import { countdown } from "../match/timer.js";
import { unplayed } from "../match/unplayed.js";
import { ASK_SOON_MS, isOver } from "../match/watch.js";
import { reportLink } from "../outage.js";
import { roster } from "../players.js";
import { go, redraw } from "../router.js";
import { server, username } from "../session.js";
import { lapsed } from "../strangers/search.js";
import { Board } from "../table/board.js";
import { Director } from "../table/director.js";
import { EMPTY } from "../table/position.js";
import { logPanel, room } from "../table/room.js";
import { turnOf } from "../table/seat.js";
import { namesOf, ofSide, SIDES } from "../table/sides.js";
import { link, message } from "../widgets.js";
import "../text/review.js";
import "../text/strangers.js";

/** @import { Ended, GameEvent, MatchEvent, PublicView, Visit } from "../types.js" */

/** Quick players outrun the animation, which then skips to the present. */
const MOST_PLAYS_BEHIND = 6;
const RESULT_MS = 3000;

/** @param {Visit} visit */
export async function spectate({ param: id, signal }) {
  const [{ view }, rivals] = await Promise.all([server.watchMatch(id), roster()]);
  if (view.strangers && hasLapsedAt(id)) return lapsed(view, signal);
  if (view.tournament) keepScreenOn(signal);
  const back = view.tournament ? `/torneo/${view.tournament}` : "/";
  if (view.status === "waiting") {
    follow(id, signal, (_, { status }) => status === "waiting" || redraw());
    return message(t("watch.title"), t("watch.waiting"), signInToPlay());
  }
  if (hasEnded(view) && view.dealer === null) return unplayed(view, signal);
  const { players } = await server.watchedPlayers(id);
  const table = new WatchedTable(view, new Lineup(players, rivals, -1), signal);
  const { panel, opener } = logPanel(table.director.log);
  const note = SIDES.map((side) => namesOf(ofSide(table.board.sitters, side))).join(" · ");
  const bar = { title: t("watch.title"), note, back, look: "live watched", tools: [opener] };
  return room(bar, [table.board.element], panel);
}

/** Whether this browser waited at that table, which has gone on without it. @param {string} id */
function hasLapsedAt(id) {
  const seen = testimonyOf(id)?.seen;
  return pathOf().startsWith("/mesa/") && !!seen && !Object.keys(seen).length;
}

/** A player who opens their own table's link in another browser is a visitor there. */
function signInToPlay() {
  const href = `/entrar?luego=${pathOf()}`;
  return !username() && pathOf().startsWith("/mesa/") && h("a", { href }, t("watch.sign_in"));
}

/** @param {string} id @param {AbortSignal} signal
 * @param {(events: MatchEvent[], view: PublicView, fromStart: boolean) => void} show */
function follow(id, signal, show) {
  /** @type {typeof show} */
  function onUpdate(events, view, fromStart) {
    tellOfPause(view);
    show(events, view, fromStart);
  }
  const onLink = (/** @type {boolean} */ online) => reportLink("stream", online);
  keepAwake(server.watch(id, { onUpdate, onLink, onError: () => redraw() }), signal);
}

class WatchedTable {
  #view;
  #firstView;
  #lineup;
  #signal;
  #wasLive;
  /** @type {GameEvent[]} */
  #events = [];
  /** How many of the events have been shown. */
  #shown = 0;
  #status = h("p", "status");

  /** @param {PublicView} view @param {Lineup} lineup @param {AbortSignal} signal */
  constructor(view, lineup, signal) {
    this.#view = this.#firstView = view;
    this.#lineup = lineup;
    this.#signal = signal;
    this.#wasLive = !isOver(view);
    this.board = new Board(lineup.firstSitters, 0, { playable: false, ruleset: view.ruleset });
    this.director = new Director(this.board, signal);
    fill(this.board.prompt, this.#status, signInToPlay());
    follow(view.id, signal, this.#update.bind(this));
    every(1000, signal, () => this.#showClocks());
    every(ASK_SOON_MS, signal, () => this.#recheckDeadline());
  }

  /** @param {MatchEvent[]} told @param {PublicView} view @param {boolean} fromStart */
  async #update(told, view, fromStart) {
    if (this.#lineup.isOutdatedBy(told, this.#firstView)) return redraw();
    this.#view = view;
    this.#showClocks();
    const events = this.#lineup.toShow(told, fromStart);
    this.#events = fromStart ? events : [...this.#events, ...events];
    const count = this.#events.length;
    const skips = fromStart || playsIn(this.#events.slice(this.#shown)) > MOST_PLAYS_BEHIND;
    if (skips) this.director.jump(EMPTY, this.#events);
    this.#status.textContent = "";
    if (!(await this.director.perform(skips ? [] : events))) return;
    this.#shown = count;
    if (view !== this.#view) return;
    if (hasEnded(view)) this.#end(view);
    else if (view.turn === null) this.#status.textContent = t("table.cutting");
    else fill(this.#status, turnOf(this.board.sitters[view.turn]));
  }

  #showClocks() {
    for (const [seat, { note }] of this.board.seats.entries())
      fill(note, !this.#lineup.players[seat].rival && countdown(this.#view, seat));
  }

  /** An outage on the server's side moves the deadline, and no frame says so. */
  async #recheckDeadline() {
    const view = this.#view;
    if (view.deadline === null || secondsUntil(view.deadline) > 0) return;
    const now = await server.watchMatch(view.id, { after: view.seq }).catch(() => null);
    if (now?.view.seq === view.seq) view.deadline = now.view.deadline;
  }

  /** @param {PublicView & Ended} view */
  #end(view) {
    const { id, kept, dealer, tournament } = view;
    if (dealer === null) return redraw();
    const sheet = h(
      "div",
      "paper stack centred",
      h("h2", { tabindex: -1 }, storyOf(view, this.board.sitters)),
      h("p", "decided", decidedBy(this.#events)),
      h("p", "hint", t(kept ? "watch.to_replay" : "watch.not_kept")),
      !kept && link("/", t("nav.to_home"), "primary"),
    );
    this.board.cover(h("section", "ending", sheet));
    sheet.querySelector("h2")?.focus();
    if (!kept) return;
    // Whoever saw the end stays there, and whoever comes afterwards starts at the deal.
    const query = new URLSearchParams({
      ...(this.#wasLive && { jugada: `${playsIn(this.#events)}` }),
      ...(tournament && { torneo: tournament }),
    });
    const path = `/repeticion/${id}?${query}`.replace(/\?$/, "");
    setTimeout(
      () => this.#signal.aborted || go(path, { replace: true }),
      this.#wasLive ? RESULT_MS : 0,
    );
  }
}

/** @param {GameEvent[]} events */
const playsIn = (events) => events.filter(({ type }) => type === "card_played").length;
