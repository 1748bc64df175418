// A tournament's one page, for its players, its organiser and a projector alike.

import { setTitle } from "../alerts.js";
import { keepScreenOn } from "../awake.js";
import { every, fill, h } from "../dom.js";
import { nameOfGame } from "../games.js";
import { t } from "../i18n.js";
import { turnLimit } from "../limits.js";
import { recheckTournaments } from "../match/summons.js";
import { preference } from "../preferences.js";
import { redraw } from "../router.js";
import { refused, server } from "../session.js";
import { actList } from "../tournament/acts.js";
import { enteringPanel, ownPart } from "../tournament/entering.js";
import { entryList, swissTable } from "../tournament/entrants.js";
import { roundCalled, roundName, titleOf, together } from "../tournament/names.js";
import { organiserPanel, organiserPart } from "../tournament/organising.js";
import { canBeCorrected } from "../tournament/pairings.js";
import { pageLiveTables } from "../tournament/projector.js";
import { bracket, firstInBracket, roundGrid } from "../tournament/rounds.js";
import { qrCode, shareBox } from "../widgets.js";
import "../text/strangers.js";
import "../text/tournaments.js";

/** @import { Child } from "../dom.js" */
/** @import { Change } from "../tournament/entering.js" */
/** @import { Screen, Tournament, Visit } from "../types.js" */

const ASK_EVERY_MS = 2000;

/** @param {Visit} visit @returns {Promise<Screen>} */
export async function tournament({ param: id, signal }) {
  const coming = server.tournament(id);
  let [shown, clockRule] = await Promise.all([coming, turnLimit(coming)]);
  const name = h("bdi");
  const state = h("div", { class: "tournament-state", role: "status" });
  const own = h("section", "paper stack own-part");
  const organiser = h("section", "paper stack organiser");
  const acts = h("section", "paper stack");
  const [results, earlier] = [h("div", "results"), h("div", "stack")];
  const columns = h("div", {
    class: "bracket",
    tabindex: 0,
    role: "group",
    "aria-label": t("tournament.bracket"),
  });
  const downloads = h("div", "actions");
  const sharing = h(
    "section",
    "paper stack",
    h("h2", {}, t("tournament.share")),
    shareBox(`/torneo/${id}`, t("tournament.link")),
    qrCode(`/v1/tournaments/${id}`, t("tournament.qr"), t("tournament.scan")),
    h("p", "hint", clockRule, " ", t("tournament.turn_up")),
  );
  const content = h(
    "div",
    "page tournament",
    h("h1", {}, name),
    h("p", "lead", termsOf(shown)),
    state,
    own,
    organiser,
    results,
    columns,
    earlier,
    h("div", "asides", acts, sharing),
    downloads,
  );
  const update = partsThatChange();
  const showPage = pageLiveTables(content, signal);
  /** Aborts when the tournament ends, or the screen is left. */
  const over = new AbortController();
  signal.addEventListener("abort", () => over.abort());

  /** @type {Change} */
  async function change(act) {
    show(await act(id));
    recheckTournaments();
  }

  /** @param {Tournament} latest */
  function show(latest) {
    // A slow read may arrive after the answer to a change.
    if (latest.seq < shown.seq || signal.aborted) return;
    const isNewRound = latest.round !== shown.round;
    shown = latest;
    const { status, round } = latest;
    const whole = JSON.stringify(latest);
    const mine = ownPart(latest);
    content.dataset.status = status;
    if (content.isConnected) setTitle(`${titleOf(latest)} · Cuarenta`);
    update(name, latest.name, () => [titleOf(latest)]);
    const stateNow = stateOf(latest);
    update(
      state,
      stateNow.map((line) => line.textContent),
      () => stateNow,
    );
    update(own, mine, () => enteringPanel(mine, change));
    update(organiser, organiserPart(latest), () => organiserPanel(() => shown, change));
    update(results, whole, () => resultsOf(latest));
    update(columns, whole, () => (round ? bracket(latest) : []));
    update(earlier, whole, () => earlierRounds(latest));
    update(acts, whole, () => actList(latest));
    update(downloads, round > 0, () => (round ? downloadsOf(id) : []));
    showPage();
    if (isNewRound) scrollToRound();
    if (status === "finished" || status === "cancelled") over.abort();
  }

  /** A phone has room for one round of the bracket. */
  function scrollToRound() {
    const current = columns.querySelector(".current");
    if (current instanceof HTMLElement) columns.scrollLeft = current.offsetLeft;
  }

  let asking = false;
  async function ask() {
    if (asking || document.hidden || (over.signal.aborted && !canBeCorrected(shown))) return;
    asking = true;
    try {
      show(await server.tournament(id));
    } catch (error) {
      // An outage has its own alert, and the page stays as it was until the next answer.
      if (refused(error, "not_found") && !signal.aborted) redraw();
    }
    asking = false;
  }

  show(shown);
  keepScreenOn(over.signal);
  requestAnimationFrame(scrollToRound);
  every(ASK_EVERY_MS, signal, ask);
  document.addEventListener("visibilitychange", ask, { signal });
  return { title: titleOf(shown), content };
}

/** Gives a function that draws a part anew only if its `basis` has changed, so that what the reader
 * is typing or pointing at stays. An empty part is hidden. */
function partsThatChange() {
  /** @type {Map<HTMLElement, string>} */
  const drawn = new Map();
  /** @param {HTMLElement} part @param {unknown} basis @param {() => Child[]} draw */
  return (part, basis, draw) => {
    const text = JSON.stringify(basis);
    if (drawn.get(part) === text) return;
    drawn.set(part, text);
    const focused = part.querySelector("a:focus")?.getAttribute("href");
    part.hidden = !fill(part, draw()).hasChildNodes();
    for (const link of part.querySelectorAll("a"))
      if (link.getAttribute("href") === focused) link.focus({ preventScroll: true });
  };
}

/** @param {Tournament} tournament */
function termsOf(tournament) {
  const { format, best_of, organiser } = tournament;
  return [
    t(`game.${nameOfGame(tournament)}`),
    `${t(`format.${format}`)}, ${t(best_of > 1 ? "best_of.3" : "best_of.1").toLowerCase()}.`,
    organiser && t("tournament.organiser", { name: organiser }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Tournament} tournament */
function stateOf(tournament) {
  const { status, round, waiting_reason, paused, ended_early, champions } = tournament;
  const notes = [
    waiting_reason && t(`waiting.${waiting_reason}`, { round: roundCalled(tournament, round + 1) }),
    status === "finished" && !champions.length && t("champion.none"),
    status === "running" && paused && t("tournament.paused"),
    ended_early && t(`ended_early.${ended_early}`),
  ];
  return [headlineOf(tournament), ...notes.flatMap((note) => (note ? h("p", "news", note) : []))];
}

/** @param {Tournament} tournament */
function headlineOf(tournament) {
  const { status, round, standings, champions } = tournament;
  const words = t(`tournament.${status}`);
  if (status === "running" && round)
    return h("p", {}, `${words} · ${roundName(tournament, round)}`);
  const winners = standings.filter(({ entry }) => champions.includes(entry));
  if (status !== "finished" || !winners.length) return h("p", {}, words);
  const title = winners.length > 1 ? "tie" : tournament.seats > 2 ? "pair" : "player";
  return h(
    "div",
    "champion",
    h("small", {}, t(`champion.${title}`)),
    winners.map(({ players }) => h("bdi", {}, together(players))),
  );
}

/** What stands above the bracket, or in its place. @param {Tournament} tournament @returns {Child[]} */
function resultsOf(tournament) {
  const { round, format } = tournament;
  if (!round) return [entryList(tournament)];
  return [
    round < firstInBracket(tournament) && roundGrid(tournament, round),
    format === "swiss" && swissTable(tournament),
  ];
}

/** Latest first. @param {Tournament} tournament */
function earlierRounds(tournament) {
  const length = Math.max(0, Math.min(tournament.round, firstInBracket(tournament)) - 1);
  return Array.from({ length }, (_, index) => roundGrid(tournament, length - index));
}

/** @param {string} id */
function downloadsOf(id) {
  return /** @type {const} */ (["results", "standings"]).map((file) => {
    const href = `/v1/tournaments/${id}/${file}.csv?language=${preference("language")}`;
    return h(
      "a",
      { class: "button ghost", href, download: `${file}-${id}.csv` },
      t(`tournament.csv.${file}`),
    );
  });
}
