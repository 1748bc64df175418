import {
  Picker
} from "./chunk-E2ONFZXR.js";
import {
  countdown,
  reserveOf
} from "./chunk-VB55BGQD.js";
import {
  Board,
  Director,
  logPanel,
  room
} from "./chunk-APY7ULX4.js";
import {
  ending,
  fetched,
  lazy,
  tallyOf
} from "./chunk-DTHUOKNK.js";
import {
  dailyLimitText,
  ownDailyLimit
} from "./chunk-LQTYUCP5.js";
import {
  hasEnded
} from "./chunk-UE7OAP26.js";
import {
  Lineup
} from "./chunk-YTVBEKQ4.js";
import {
  abandon,
  attend
} from "./chunk-3YK2OVWL.js";
import {
  roster
} from "./chunk-ZLMMUTXD.js";
import {
  EMPTY
} from "./chunk-UCM7GVGB.js";
import {
  isOver,
  watch
} from "./chunk-ATZQIMRT.js";
import {
  sound
} from "./chunk-UNZJD66S.js";
import {
  HURRY_SECONDS,
  secondsLeft
} from "./chunk-XYMWN6B4.js";
import {
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  inPairs,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  setTitle
} from "./chunk-4QJKNHC3.js";
import {
  button,
  iconButton,
  notify,
  openDialog,
  shareBox,
  whileOpen
} from "./chunk-KP67M3JX.js";
import {
  api,
  refused,
  server,
  sessionEnded,
  username
} from "./chunk-745DHH25.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/screens/match.js
var SUSPECT_LINK_MS = 2e3;
var GREETING_MS = 3200;
var spectate = lazy("spectate", () => import("./spectate-DL346VJK.js"));
var isUnseated = (view) => view.status === "waiting" || isOver(view) && view.dealer === null;
async function match(visit) {
  const path = `/v1/matches/${visit.param}`;
  const view = await api("GET", path).catch((error) => {
    if (sessionEnded() || !refused(error, "not_found", "unauthorized")) throw error;
  });
  if (!view) return spectate(visit);
  if (hasEnded(view)) watch(view);
  if (view.tournament)
    fetched(import("./awake-UKND7WZW.js")).then(
      ({ keepScreenOn }) => keepScreenOn(visit.signal),
      () => {
      }
    );
  if (view.strangers && isUnseated(view))
    return (await fetched(import("./search-HWSA4ED2.js"))).search(view, visit);
  if (view.status === "waiting" && view.tournament)
    return (await fetched(import("./arrival-DJZGF4KZ.js"))).arrival(view, visit);
  if (view.status === "waiting")
    return (await fetched(import("./lobby-5WT77P34.js"))).lobby(view, visit);
  if (hasEnded(view) && view.dealer === null)
    return (await fetched(import("./unplayed-4TA4Q25X.js"))).unplayed(view, visit.signal);
  const [{ players }, rivals] = await Promise.all([api("GET", `${path}/players`), roster()]);
  const table = new Table(view, players, rivals, visit.signal);
  const { panel, opener } = logPanel(table.director.log);
  const bar = {
    title: t("match.title"),
    note: table.stakesNote,
    back: view.tournament ? `/torneo/${view.tournament}` : "/",
    look: "live",
    tools: [spectatorsButton(view.id), opener, table.leaveButton]
  };
  return room(bar, [table.board.element], panel);
}
function spectatorsButton(id) {
  const title = t("watch.invite");
  return iconButton(
    "watch",
    title,
    () => openDialog(
      title,
      h("p", {}, t("watch.invite.text")),
      shareBox(`/mirar/${id}`, t("watch.link"))
    )
  );
}
function stakesOf(view) {
  const { counts, rival, kept, tally } = view;
  if (counts) return t("match.season");
  if (view.tournament) return t("match.tournament");
  const hasGuest = !view.rated && view.outcome?.result !== "none";
  if (view.strangers) return t(hasGuest ? "match.unrated" : "match.anyone");
  if (tally) return tally.some(Boolean) ? tallyOf(view) : t("match.quito");
  if (rival) return t(username() ? "match.begun_as_guest" : "match.guest");
  return t(kept || username() ? "match.friend" : "match.guest");
}
var Table = class {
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
  /** @param {View} view @param {Player[]} players @param {Rival[]} rivals @param {AbortSignal} signal */
  constructor(view, players, rivals, signal) {
    this.#view = this.#firstView = view;
    this.#signal = signal;
    this.#lineup = new Lineup(players, rivals, view.seat);
    const sitters = this.#lineup.firstSitters;
    this.board = new Board(sitters, view.seat, { playable: true, ruleset: view.ruleset });
    this.director = new Director(this.board, signal);
    this.#picker = new Picker(this.board, signal, (play) => this.#play(play));
    this.#stream = attend(view.id, signal, this.#update.bind(this), (connected) => {
      this.#connected = connected;
      this.#showNotes();
    });
    every(1e3, signal, () => this.#showNotes());
    this.stakesNote = new Text(stakesOf(view));
    if (view.counts) this.#stateDailyLimit();
    if (inPairs(view.held) && !view.reserve && this.#friends) this.#loadHandover().catch(() => {
    });
  }
  async #loadHandover() {
    const { Handover } = await fetched(import("./handover-MXFQGB6D.js"));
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
  async #update(told, view, fromStart) {
    const isUnplayed = isOver(view) && view.dealer === null;
    if (isUnplayed || this.#lineup.isOutdatedBy(told, this.#firstView)) return redraw();
    this.#view = view;
    this.#showNotes();
    if (!told.length && !isOver(view)) return;
    const events = this.#lineup.toShow(told, fromStart);
    this.#events = fromStart ? events : [...this.#events, ...events];
    const joinedLate = fromStart && (isOver(view) || events.some((event) => event.type === "card_played" && event.seat === view.seat));
    if (fromStart) this.director.jump(EMPTY, joinedLate ? events : []);
    if (joinedLate && !isOver(view)) notify(t("link.resumed"));
    if (fromStart && !joinedLate) this.#greet();
    this.#picker.wait("");
    const shown = await this.director.perform(joinedLate ? [] : events);
    if (shown && view.seq === this.#view.seq && !this.#signal.aborted) this.#settle();
  }
  /** The rival opposite says its line, unless it is a partner: those are said to opponents. */
  #greet() {
    const { sitters, near } = this.board;
    const greeting = !inPairs(sitters) && sitters[1 - near].greeting;
    if (greeting)
      this.board.announce({ title: "", detail: greeting, tone: "greeting" }, GREETING_MS);
  }
  #settle() {
    const view = this.#view;
    setTitle(`${t(view.legal.length ? "table.your_turn" : "match.title")} · Cuarenta`);
    if (hasEnded(view)) this.#end(view);
    else if (view.legal.length) this.#picker.ask(view.legal);
    else if (view.turn === null) this.#picker.wait(t("table.cutting"));
    else this.#picker.wait(t("table.their_turn", this.board.sitters[view.turn]));
  }
  /** @param {Play} play */
  async #play(play) {
    const view = this.#view;
    const suspicion = setTimeout(() => this.#stream.wake(), SUSPECT_LINK_MS);
    try {
      await server.play(view, play);
    } catch (error) {
      const overtaken = refused(error, "stale_seq", "not_your_turn", "match_over");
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
      const here = isFriend && !isOver(view) ? this.#connected[seat] : void 0;
      const isOwn = seat === view.seat;
      const isNearEnd = (secondsLeft(view, seat) ?? HURRY_SECONDS) < HURRY_SECONDS;
      const timed = isFriend || isOwn && (isNearEnd || this.#friends > 0);
      fill(
        note,
        here !== void 0 && h(
          "span",
          `presence ${here ? "here" : ""}`,
          h("span", {}, t(here ? "table.here" : "table.away"))
        ),
        timed && (countdown(view, seat) ?? (isOwn && reserveOf(view, seat)))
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
      await abandon(id, "", whileOpen(dialog));
      dialog.close();
      this.#stream.wake();
    };
    const stay = button(t("leave.stay"), () => dialog.close(), "primary");
    const dialog = openDialog(
      t("leave.title"),
      h("p", {}, t(this.#costOfLeaving())),
      h("p", "hint", dailyLimitText(this.#dailyLimit?.limit)),
      h("div", "actions", stay, button(t("leave.confirm"), confirm))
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
};

export {
  spectate,
  match
};
