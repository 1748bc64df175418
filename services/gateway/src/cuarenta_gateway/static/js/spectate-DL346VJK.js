import {
  keepScreenOn
} from "./chunk-XJA7BLG5.js";
import {
  unplayed
} from "./chunk-HRNBPYXM.js";
import {
  lapsed
} from "./chunk-DSZ6O3KS.js";
import "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-ERIPMBPE.js";
import {
  countdown
} from "./chunk-VB55BGQD.js";
import {
  Board,
  Director,
  logPanel,
  room
} from "./chunk-APY7ULX4.js";
import "./chunk-DTHUOKNK.js";
import "./chunk-LQTYUCP5.js";
import {
  decidedBy,
  hasEnded,
  storyOf
} from "./chunk-UE7OAP26.js";
import {
  Lineup
} from "./chunk-YTVBEKQ4.js";
import {
  keepAwake,
  tellOfPause
} from "./chunk-3YK2OVWL.js";
import "./chunk-VSMUJEMI.js";
import "./chunk-YCRKEJNZ.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ZOMRYK5Z.js";
import {
  EMPTY
} from "./chunk-UCM7GVGB.js";
import {
  ASK_SOON_MS,
  isOver
} from "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import {
  secondsUntil
} from "./chunk-XYMWN6B4.js";
import {
  go,
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  SIDES,
  namesOf,
  ofSide
} from "./chunk-OURGPZED.js";
import {
  reportLink
} from "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  link,
  message
} from "./chunk-KP67M3JX.js";
import {
  openly,
  server,
  username
} from "./chunk-745DHH25.js";
import "./chunk-VWSNT2YB.js";
import {
  testimonyOf
} from "./chunk-625KNVFF.js";
import "./chunk-43D3BCHR.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  pathOf
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/spectate.js
var MOST_PLAYS_BEHIND = 6;
var RESULT_MS = 3e3;
async function spectate({ param: id, signal }) {
  const [{ view }, rivals] = await Promise.all([openly(`/v1/matches/${id}/public`), roster()]);
  if (view.strangers && hasLapsedAt(id)) return lapsed(view, signal);
  if (view.tournament) keepScreenOn(signal);
  const back = view.tournament ? `/torneo/${view.tournament}` : "/";
  if (view.status === "waiting") {
    follow(id, signal, (_, { status }) => status === "waiting" || redraw());
    return message(t("watch.title"), t("watch.waiting"), signInToPlay());
  }
  if (hasEnded(view) && view.dealer === null) return unplayed(view, signal);
  const { players } = await openly(`/v1/matches/${id}/public/players`);
  const table = new WatchedTable(view, new Lineup(players, rivals, -1), signal);
  const { panel, opener } = logPanel(table.director.log);
  const note = SIDES.map((side) => namesOf(ofSide(table.board.sitters, side))).join(" · ");
  const bar = { title: t("watch.title"), note, back, look: "live watched", tools: [opener] };
  return room(bar, [table.board.element], panel);
}
function hasLapsedAt(id) {
  const seen = testimonyOf(id)?.seen;
  return pathOf().startsWith("/mesa/") && !!seen && !Object.keys(seen).length;
}
function signInToPlay() {
  const href = `/entrar?luego=${pathOf()}`;
  return !username() && pathOf().startsWith("/mesa/") && h("a", { href }, t("watch.sign_in"));
}
function follow(id, signal, show) {
  function onUpdate(events, view, fromStart) {
    tellOfPause(view);
    show(events, view, fromStart);
  }
  const onLink = (online) => reportLink("stream", online);
  keepAwake(server.watch(id, { onUpdate, onLink, onError: () => redraw() }), signal);
}
var WatchedTable = class {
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
    every(1e3, signal, () => this.#showClocks());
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
    if (!await this.director.perform(skips ? [] : events)) return;
    this.#shown = count;
    if (view !== this.#view) return;
    if (hasEnded(view)) this.#end(view);
    else if (view.turn === null) this.#status.textContent = t("table.cutting");
    else this.#status.textContent = t("table.their_turn", this.board.sitters[view.turn]);
  }
  #showClocks() {
    for (const [seat, { note }] of this.board.seats.entries())
      fill(note, !this.#lineup.players[seat].rival && countdown(this.#view, seat));
  }
  /** An outage on the server's side moves the deadline, and no frame says so. */
  async #recheckDeadline() {
    const view = this.#view;
    if (view.deadline === null || secondsUntil(view.deadline) > 0) return;
    const now = await openly(`/v1/matches/${view.id}/public?after=${view.seq}`).catch(() => null);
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
      !kept && link("/", t("nav.to_home"), "primary")
    );
    this.board.cover(h("section", "ending", sheet));
    sheet.querySelector("h2")?.focus();
    if (!kept) return;
    const query = new URLSearchParams({
      ...this.#wasLive && { jugada: `${playsIn(this.#events)}` },
      ...tournament && { torneo: tournament }
    });
    const path = `/repeticion/${id}?${query}`.replace(/\?$/, "");
    setTimeout(
      () => this.#signal.aborted || go(path, { replace: true }),
      this.#wasLive ? RESULT_MS : 0
    );
  }
};
var playsIn = (events) => events.filter(({ type }) => type === "card_played").length;
export {
  spectate
};
