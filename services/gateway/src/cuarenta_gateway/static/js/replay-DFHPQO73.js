import {
  unplayed
} from "./chunk-HRNBPYXM.js";
import {
  eventsOf,
  stepsOf
} from "./chunk-3GRTH2HD.js";
import {
  spectate
} from "./chunk-SJPOMGY5.js";
import "./chunk-E2ONFZXR.js";
import "./chunk-VB55BGQD.js";
import {
  Board,
  Director,
  dealText,
  logPanel,
  room,
  wordsFor
} from "./chunk-APY7ULX4.js";
import {
  verifyButton
} from "./chunk-DTHUOKNK.js";
import "./chunk-LQTYUCP5.js";
import {
  decidedBy,
  hasEnded,
  storyOf,
  wasReplaced
} from "./chunk-UE7OAP26.js";
import {
  lastSitters,
  takeoversIn
} from "./chunk-YTVBEKQ4.js";
import "./chunk-3YK2OVWL.js";
import {
  alertToRematch
} from "./chunk-VSMUJEMI.js";
import "./chunk-YCRKEJNZ.js";
import {
  NOBODY,
  firstAtSeat,
  roster,
  sittersOf
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import {
  callsFor
} from "./chunk-ZOMRYK5Z.js";
import {
  EMPTY
} from "./chunk-UCM7GVGB.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import "./chunk-GTHZ35A3.js";
import {
  SIDES,
  namesOf,
  ofSide
} from "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  button,
  downloadLink,
  icon,
  iconButton,
  shareBox
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  openly,
  refused,
  username
} from "./chunk-745DHH25.js";
import {
  costliest,
  explanation,
  isSlip,
  price
} from "./chunk-65LCVT2F.js";
import "./chunk-VWSNT2YB.js";
import {
  testimonyOf
} from "./chunk-625KNVFF.js";
import "./chunk-43D3BCHR.js";
import {
  fill,
  h,
  onGameKey,
  svg
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  paced,
  percent,
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/review/caption.js
function caption(step, { sitters, ruleset }) {
  const [play, next] = step.events;
  if (play.type !== "card_played")
    return step.events.filter((event) => event.type === "cards_dealt").slice(-1).map(dealText);
  const [call] = next?.type === "award" ? callsFor(next, step, ruleset) : [];
  return [
    h("bdi", {}, `${sitters[play.seat].name}: `),
    ...wordsFor(play),
    call && h("strong", {}, ` ${call.title} ${call.points}`)
  ];
}

// web/js/review/graph.js
function chanceGraph(verdicts, costliest2, plays, seek) {
  const place = ({ play, chance }) => [100 * play / plays, 100 * (1 - chance)];
  const points = verdicts.map(place);
  const [first, last] = [points[0], points[points.length - 1]];
  const line = `M0,${first[1]}L${points.join(" ")} 100,${last[1]}`;
  const chances = verdicts.map(({ chance }) => chance);
  const label = t("coach.graph", {
    first: percent(chances[0]),
    low: percent(Math.min(...chances)),
    high: percent(Math.max(...chances)),
    last: percent(chances[chances.length - 1])
  });
  const marks = costliest2.map((verdict, index) => {
    const mark = h("span", "badge", index + 1);
    const [x, y] = place(verdict);
    mark.style.left = `${x}%`;
    mark.style.top = `${y}%`;
    return mark;
  });
  const scrub = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons) seek(Math.round(plays * (clientX - left) / width));
  };
  return h(
    "div",
    {
      class: "graph",
      role: "img",
      "aria-label": label,
      onpointerdown: scrub,
      onpointermove: scrub
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${line}V100H0z` }),
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "line", d: line })
    ),
    marks
  );
}

// web/js/review/viewer.js
var BETWEEN_PLAYS_MS = 500;
var SHORTEST_GAP_MS = 250;
var Viewer = class {
  #events;
  #onStep;
  #running = false;
  /** Changes at each move, so that an older one knows that it was overtaken. */
  #move = 0;
  #toggle = iconButton("play", t("replay.play"), () => this.#run(!this.#running));
  /** How many plays have been made on the board. */
  at = 0;
  /** @param {GameEvent[][]} steps Each step's events. @param {Board} board
   * @param {AbortSignal} signal @param {(settled: boolean) => void} onStep */
  constructor(steps, board, signal, onStep) {
    this.#events = steps;
    this.#onStep = onStep;
    this.plays = steps.length - 1;
    this.director = new Director(board, signal);
    this.slider = h("input", {
      type: "range",
      max: this.plays,
      "aria-label": t("replay.slider"),
      oninput: () => this.seek(this.slider.valueAsNumber)
    });
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.at - 1),
      ArrowRight: () => this.#run(false, { once: true }),
      End: () => this.seek(this.plays)
    };
    this.buttons = h(
      "div",
      "transport",
      iconButton("first", t("replay.first"), keys.Home),
      iconButton("back", t("replay.back"), keys.ArrowLeft),
      this.#toggle,
      iconButton("forward", t("replay.forward"), keys.ArrowRight),
      iconButton("last", t("replay.last"), keys.End)
    );
    onGameKey(signal, (event) => {
      if (!Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[
        /** @type {keyof typeof keys} */
        event.key
      ]();
    });
    signal.addEventListener("abort", () => this.#move++);
  }
  /** Go at once to the position after `plays` plays. @param {number} plays */
  seek(plays) {
    this.#setRunning(false);
    this.#jump(plays);
    this.#stand(this.at, true);
  }
  /** @param {number} plays */
  #jump(plays) {
    this.#move++;
    this.at = Math.max(0, Math.min(this.plays, Math.trunc(plays) || 0));
    this.director.jump(EMPTY, this.#events.slice(0, this.at + 1).flat());
  }
  /** @param {boolean} running @param {{once?: boolean}} [options] */
  async #run(running, { once = false } = {}) {
    this.seek(running && this.at === this.plays ? 0 : this.at);
    this.#setRunning(running);
    const move = this.#move;
    while ((running || once) && move === this.#move && this.at < this.plays) {
      this.#stand(this.at + 1, false);
      if (!await this.director.perform(this.#events[this.at])) return;
      this.#stand(this.at, true);
      if (once) return;
      const gap = Math.max(paced(BETWEEN_PLAYS_MS), SHORTEST_GAP_MS);
      await new Promise((resolve) => setTimeout(resolve, gap));
    }
    if (move === this.#move) this.#setRunning(false);
  }
  /** @param {number} at @param {boolean} settled Whether the cards have stopped moving. */
  #stand(at, settled) {
    this.at = at;
    this.slider.value = `${at}`;
    this.slider.ariaValueText = t("replay.position", { n: at, of: this.plays });
    this.#onStep(settled);
  }
  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    const name = running ? "pause" : "play";
    this.#toggle.ariaLabel = this.#toggle.title = t(`replay.${name}`);
    fill(this.#toggle, icon(name));
  }
};

// web/js/screens/replay.js
var SETTLE_URL_MS = 400;
var AFTER_EVERY_EVENT = 1e6;
function ownSeat(id, players) {
  if (username()) return players.findIndex((player) => player.username === username());
  const seat = hasSession() ? testimonyOf(id)?.seat ?? -1 : -1;
  return players[seat]?.username ? -1 : seat;
}
async function viewsOf(id, seat) {
  const [{ view }, own] = await Promise.all([
    openly(`/v1/matches/${id}/public?after=${AFTER_EVERY_EVENT}`),
    seat >= 0 ? api("GET", `/v1/matches/${id}`) : null
  ]);
  return [view, own ?? view];
}
async function replay(visit) {
  const { param: id, query, signal } = visit;
  const record = await openly(`/v1/matches/${id}/record`).catch((error) => {
    if (!refused(error, "match_live")) throw error;
  });
  if (!record) return spectate(visit);
  const players = record.players ?? Array(record.seats ?? 2).fill(NOBODY);
  const first = players.map(firstAtSeat);
  const seat = ownSeat(id, first);
  const [whole, view] = await viewsOf(id, seat);
  if (!hasEnded(whole) || !hasEnded(view)) return spectate(visit);
  if (!record.decks.length) return unplayed(view, signal);
  const [steps, rivals] = await Promise.all([stepsOf(record), roster()]);
  const sitters = sittersOf(first, rivals, seat);
  const events = steps.map((step) => eventsOf(step, [...players.keys()]));
  for (const { play, change } of takeoversIn(players, rivals, seat)) {
    if (play + 1 < events.length) events[play + 1].unshift(change);
    else events[events.length - 1].push(change);
  }
  const playOf = (verdict) => (
    /** @type {Play} */
    steps[verdict.play + 1].play
  );
  let verdicts = [];
  let urlTimer = 0;
  const remark = h("div", "remark");
  const board = new Board(sitters, Math.max(seat, 0), { playable: false, ruleset: record.ruleset });
  const viewer = new Viewer(events, board, signal, comment);
  const { slider } = viewer;
  const timeline = h("div", "timeline", slider);
  const coach = h("div", "stack");
  function comment(settled) {
    const verdict = settled && verdicts.find(({ play }) => play === viewer.at);
    fill(
      board.prompt,
      h("p", "status", slider.ariaValueText),
      settled && h("p", {}, caption(steps[viewer.at], board))
    );
    timeline.style.setProperty("--at", `${viewer.at / viewer.plays}`);
    if (verdict) {
      const played = playOf(verdict);
      const better = isSlip(verdict) ? { [verdict.best.card]: t("coach.tag.best") } : {};
      board.label({ ...better, [played.card]: t("coach.tag.played") });
      fill(remark, h("strong", {}, price(verdict)), explanation(verdict, played));
    } else {
      board.label({});
      fill(remark, verdicts.length > 0 && h("span", "hint", t("coach.between")));
    }
    clearTimeout(urlTimer);
    const search = viewer.at ? `?jugada=${viewer.at}` : location.pathname;
    urlTimer = setTimeout(
      () => signal.aborted || history.replaceState(null, "", search),
      SETTLE_URL_MS
    );
  }
  function slip(verdict, index) {
    const onclick = () => {
      viewer.seek(verdict.play);
      scrollTo(0, 0);
    };
    const words = h(
      "span",
      {},
      h("strong", {}, price(verdict)),
      explanation(verdict, playOf(verdict))
    );
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, h("span", "badge", index + 1), words)
    );
  }
  async function review() {
    fill(coach, h("p", { class: "hint", role: "status" }, t("coach.thinking")));
    try {
      verdicts = (await api("GET", `/v1/matches/${id}/review`)).plays;
    } catch (error) {
      fill(coach, h("p", {}, explain(error)), button(t("error.retry"), review));
      return;
    }
    const worst = costliest(verdicts);
    const none = verdicts.length ? "coach.flawless" : "coach.no_plays";
    const list = worst.length > 0 && h("ol", "slips", worst.map(slip));
    fill(coach, h("p", "hint", t(list ? "coach.costliest" : none)), list);
    if (verdicts.length)
      timeline.prepend(
        h("small", {}, t("coach.chance")),
        chanceGraph(verdicts, worst, viewer.plays, (play) => viewer.seek(play))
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
    keepsakes(id, record, whole.kept, signal)
  );
  const controls = h("div", "controls", timeline, viewer.buttons, seat >= 0 && remark);
  const outcome = [
    storyOf(view, ending),
    wasReplaced(view) && t("story.without_you", { story: storyOf(whole, ending) }),
    decidedBy(steps[steps.length - 1].events)
  ].filter(Boolean);
  const note = SIDES.map((side) => namesOf(ofSide(sitters, side))).join(" · ");
  const tournament = query.get("torneo")?.match(/^[\w-]+$/)?.[0];
  const bar = {
    title: t("replay.title"),
    note,
    back: tournament ? `/torneo/${tournament}` : seat >= 0 ? "/historial" : "/",
    look: "replay"
  };
  return room(
    { ...bar, tools: [logPanel(viewer.director.log).opener] },
    [h("p", "outcome", outcome.join(" ")), board.element, controls],
    panel
  );
}
function keepsakes(id, record, isKept, signal) {
  const file = new File([JSON.stringify(record)], `cuarenta-${id}.json`, {
    type: "application/json"
  });
  return h(
    "section",
    "paper stack",
    h("h2", {}, t("replay.share")),
    isKept ? shareBox(`/repeticion/${id}`, t("replay.link")) : h("p", "hint", t("replay.private")),
    h("div", "actions", downloadLink(file, t("replay.download"), signal), verifyButton(id, record))
  );
}
export {
  replay
};
