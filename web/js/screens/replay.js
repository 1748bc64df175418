import { accountsAt } from "../challenges/accounts.js";
import { verifyButton } from "../deal/verify.js";
import { testimonyOf } from "../deal/witness.js";
import { fill, h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { decidedBy, hasEnded, storyOf, wasReplaced } from "../match/outcome.js";
import { alertToRematch } from "../match/rematch.js";
import { lastSitters, takeoversIn } from "../match/takeover.js";
import { unplayed } from "../match/unplayed.js";
import { firstAtSeat, NOBODY, roster, sittersOf } from "../players.js";
import { caption } from "../review/caption.js";
import { choiceOf, costliest, explanation, headline, isSlip, tally } from "../review/coach.js";
import { chanceGraph } from "../review/graph.js";
import { showLine } from "../review/line.js";
import { retry } from "../review/retry.js";
import { Study } from "../review/study.js";
import { Viewer } from "../review/viewer.js";
import { hasSession, refused, server, username } from "../session.js";
import { Board } from "../table/board.js";
import { logPanel, room } from "../table/room.js";
import { namesOf, ofSide, SIDES } from "../table/sides.js";
import { eventsOf, stepsOf } from "../table/steps.js";
import { button, downloadLink, shareBox } from "../widgets.js";
import { spectate } from "./match.js";
import "../text/review.js";

/** @import { GameEvent, MatchRecord, Play, Player, PublicView, Verdict, View, Visit } from "../types.js" */

const SETTLE_URL_MS = 400;
const AFTER_EVERY_EVENT = 1_000_000;

/** The seat that this browser's player had, or -1. @param {string} id @param {Player[]} players */
function ownSeat(id, players) {
  if (username()) return players.findIndex((player) => player.username === username());
  const seat = hasSession() ? (testimonyOf(id)?.seat ?? -1) : -1;
  return players[seat]?.username ? -1 : seat;
}

/** The match as anybody sees it, and as the reader does. They differ most for one who left early.
 * @param {string} id @param {number} seat @returns {Promise<[PublicView, View | PublicView]>} */
async function viewsOf(id, seat) {
  const [{ view }, own] = await Promise.all([
    server.watchMatch(id, { after: AFTER_EVERY_EVENT }),
    seat >= 0 ? server.view(id) : null,
  ]);
  return [view, own ?? view];
}

/** @param {Visit} visit */
export async function replay(visit) {
  const { param: id, query, signal } = visit;
  const record = await server.record(id).catch((error) => {
    if (!refused(error, "match_live")) throw error;
  });
  if (!record) return spectate(visit);
  /** @type {Player[]} */
  const players = record.players ?? Array(record.seats ?? 2).fill(NOBODY);
  const first = players.map(firstAtSeat);
  const seat = ownSeat(id, first);
  const [[whole, view], steps, rivals] = await Promise.all([
    viewsOf(id, seat),
    record.decks.length ? stepsOf(record) : [],
    roster(),
  ]);
  if (!hasEnded(whole) || !hasEnded(view)) return spectate(visit);
  if (!record.decks.length) return unplayed(view, signal);
  const sitters = sittersOf(first, rivals, seat);
  /** @type {GameEvent[][]} */
  const events = steps.map((step) => eventsOf(step, [...players.keys()]));
  for (const { play, change } of takeoversIn(players, rivals, seat)) {
    // Before the rival's first play, so that the leaver's last one still bears their name.
    if (play + 1 < events.length) events[play + 1].unshift(change);
    else events[events.length - 1].push(change);
  }
  /** @param {Verdict} verdict */
  const playOf = (verdict) => /** @type {Play} */ (steps[verdict.play + 1].play);
  /** @type {Verdict[]} */
  let verdicts = [];
  let urlTimer = 0;
  const remark = h("div", "remark");
  const board = new Board(sitters, Math.max(seat, 0), { playable: false, ruleset: record.ruleset });
  const viewer = new Viewer(events, board, signal, comment);
  const { slider } = viewer;
  const timeline = h("div", "timeline", slider);
  const coach = h("div", "stack");
  const controls = h("div", "controls", viewer.buttons, seat >= 0 && remark, timeline);
  const scene = h("div", "scene", board.element, controls);
  /** @type {Study | null} */
  let study = null;

  /** Say where the viewer stands, and what the coach makes of the play to come.
   * @param {boolean} settled */
  function comment(settled) {
    const verdict = settled && verdicts.find(({ play }) => play === viewer.at);
    const offered = verdict && isSlip(verdict) && offers(verdict);
    fill(
      board.prompt,
      h("p", offered ? "status unseen" : "status", slider.ariaValueText),
      settled && h("p", offered ? "unseen" : "", caption(steps[viewer.at], board)),
      offered,
    );
    timeline.style.setProperty("--at", `${viewer.at / viewer.plays}`);
    if (verdict) {
      const played = playOf(verdict);
      const better = isSlip(verdict) ? { [verdict.best.card]: t("coach.tag.best") } : {};
      board.label({ ...better, [played.card]: t("coach.tag.played") });
      fill(remark, comments(verdict));
    } else {
      board.label({});
      fill(remark, verdicts.length > 0 && h("span", "hint", t("coach.between")));
    }
    // Safari limits how often the address may change.
    clearTimeout(urlTimer);
    const search = viewer.at ? `?jugada=${viewer.at}` : location.pathname;
    urlTimer = setTimeout(
      () => signal.aborted || history.replaceState(null, "", search),
      SETTLE_URL_MS,
    );
  }

  /** @param {Verdict} verdict */
  function comments(verdict) {
    const told = explanation(verdict, playOf(verdict), verdict.best);
    return [h("strong", {}, headline(verdict)), ...told];
  }

  /** The ways to study the slip that the viewer stands at. @param {Verdict} verdict */
  function offers(verdict) {
    const begin = () => {
      const { position } = viewer.director;
      viewer.seek(viewer.at); // It may have been running.
      study = new Study(verdict, playOf(verdict), { scene, board, position, signal, onClose });
      return study;
    };
    const best = choiceOf(verdict, verdict.best);
    return h(
      "div",
      "offers",
      button(t("coach.retry"), () => retry(begin()), "primary"),
      best.line && button(t("coach.line"), () => showLine(begin(), best)),
    );
  }

  function onClose() {
    study = null;
    fill(scene, board.element, controls);
    board.prompt.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Verdict} verdict @param {number} index */
  function slip(verdict, index) {
    const onclick = () => {
      study?.close();
      viewer.seek(verdict.play);
      scrollTo(0, 0);
    };
    const words = h("span", {}, comments(verdict));
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, h("span", "badge", index + 1), words),
    );
  }

  async function review() {
    fill(coach, h("p", { class: "hint", role: "status" }, t("coach.thinking")));
    try {
      verdicts = (await server.review(id)).plays;
    } catch (error) {
      fill(coach, h("p", {}, explain(error)), button(t("error.retry"), review));
      return;
    }
    const worst = costliest(verdicts);
    const none = verdicts.length ? "coach.unmarked" : "coach.no_plays";
    const list = worst.length > 0 && h("ol", "slips", worst.map(slip));
    const counts = verdicts.length > 0 && h("p", "verdict-counts", tally(verdicts));
    fill(coach, counts, h("p", "hint", t(list ? "coach.costliest" : none)), list);
    if (verdicts.length)
      timeline.prepend(
        h("small", {}, t("coach.chance")),
        chanceGraph(verdicts, worst, viewer.plays, (play) => viewer.seek(play)),
      );
    comment(true);
  }

  viewer.seek(Number.parseInt(query.get("jugada") ?? "", 10));
  if (seat >= 0) review();
  const ending = lastSitters(players, rivals, seat);
  if (seat >= 0 && !ending[seat].isRival) alertToRematch(id, ending, signal);
  const panel = h(
    "div",
    "panel review",
    seat >= 0 && h("section", "paper stack", h("h2", {}, t("coach.title")), coach),
    accountsAt(first, record.ruleset),
    keepsakes(id, record, whole.kept, signal),
  );
  const outcome = [
    storyOf(view, ending),
    wasReplaced(view) && t("story.without_you", { story: storyOf(whole, ending) }),
    decidedBy(steps[steps.length - 1].events),
  ].filter(Boolean);
  const note = SIDES.map((side) => namesOf(ofSide(sitters, side))).join(" · ");
  const tournament = query.get("torneo")?.match(/^[\w-]+$/)?.[0];
  const bar = {
    title: t("replay.title"),
    note,
    back: tournament ? `/torneo/${tournament}` : seat >= 0 ? "/historial" : "/",
    look: "replay",
  };
  return room(
    { ...bar, tools: [logPanel(viewer.director.log).opener] },
    [h("p", "outcome", outcome.join(" ")), scene],
    panel,
  );
}

/** The link, the file and the check of the deal.
 * @param {string} id @param {MatchRecord} record @param {boolean} isKept @param {AbortSignal} signal */
function keepsakes(id, record, isKept, signal) {
  const file = new File([JSON.stringify(record)], `cuarenta-${id}.json`, {
    type: "application/json",
  });
  return h(
    "section",
    "paper stack",
    h("h2", {}, t("replay.share")),
    isKept ? shareBox(`/repeticion/${id}`, t("replay.link")) : h("p", "hint", t("replay.private")),
    h("div", "actions", downloadLink(file, t("replay.download"), signal), verifyButton(id, record)),
  );
}
