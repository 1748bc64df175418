import {
  enteringPanel,
  ownPart,
  roundCalled,
  roundName,
  textForm,
  titleOf,
  together
} from "./chunk-FFL6BJKU.js";
import {
  canBeCorrected,
  gamesOf,
  isOut,
  liveTables,
  rowOf
} from "./chunk-OOBJ6O6M.js";
import {
  keepScreenOn
} from "./chunk-XJA7BLG5.js";
import {
  nameOfGame
} from "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-ERIPMBPE.js";
import "./chunk-7GHE7P6V.js";
import {
  recheckTournaments
} from "./chunk-QCJCSTT2.js";
import {
  turnLimit
} from "./chunk-LQTYUCP5.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import {
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  SIDES,
  ofSide
} from "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import {
  setTitle
} from "./chunk-4QJKNHC3.js";
import {
  agrees,
  button,
  icon,
  openDialog,
  qrCode,
  shareBox,
  whileOpen
} from "./chunk-KP67M3JX.js";
import {
  api,
  openly,
  refused,
  username
} from "./chunk-745DHH25.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  dateOf,
  listOf,
  preference,
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  randomText
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/tournament/acts.js
function actList(tournament2) {
  const lines = tournament2.acts.map(
    (act) => h("li", {}, h("time", {}, dateOf(act.at, { timeStyle: "short" })), " ", told(tournament2, act))
  );
  if (!lines.length) return [];
  const title = t("acts.title");
  return [
    h("h2", {}, title),
    h("ol", { class: "acts", tabindex: 0, "aria-label": title }, lines.reverse())
  ];
}
function told(tournament2, { type, round, table, players }) {
  return t(`act.${type}`, {
    round: roundCalled(tournament2, round),
    table: table === null ? t("act.all_tables") : t("act.table", { n: table }),
    name: players.length ? together(players) : t("settle.nobody"),
    out: together(players.slice(0, 1)),
    newcomer: together(players.slice(1))
  });
}

// web/js/tournament/entrants.js
var FIGURES = (
  /** @type {const} */
  ["points", "losses", "buchholz", "sonneborn_berger"]
);
function entryList({ standings, proposals }) {
  const entered = standings.map(({ players }) => h("li", {}, h("bdi", {}, together(players))));
  const waiting = proposals.map(
    ({ player, partner }) => h(
      "li",
      "waiting",
      t("entries.waiting", { name: together([player]), partner: together([partner]) })
    )
  );
  return h(
    "section",
    "paper stack",
    h("h2", {}, t("entries.count", { n: standings.length })),
    entered.length + waiting.length ? h("ol", "entrants", entered, waiting) : h("p", {}, t("entries.none"))
  );
}
function swissTable({ standings, seats, tie_breaks }) {
  const figures = FIGURES.map(
    (name) => h(
      "th",
      { scope: "col", title: t(`swiss.${name}`) },
      h("span", { "aria-hidden": "true" }, t(`swiss.${name}.short`)),
      h("span", "unseen", t(`swiss.${name}`))
    )
  );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", "unseen", t("swiss.rank"))),
    h("th", { scope: "col" }, t(seats > 2 ? "swiss.pair" : "swiss.player")),
    figures
  );
  return h(
    "section",
    "stack",
    h("h2", {}, t("swiss.title")),
    h("table", "paper standings", h("thead", {}, head), h("tbody", {}, standings.map(line))),
    h(
      "p",
      "join",
      t("swiss.order"),
      tie_breaks === "fide_2023" && ` ${t("swiss.order.fide_2023")}`
    )
  );
}
function line(row) {
  return h(
    "tr",
    { "aria-current": !!username() && row.players.includes(username()) && "true" },
    h("td", {}, h("span", `rank ${row.points ? `rank-${row.rank}` : ""}`, row.rank)),
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, together(row.players)),
      row.state !== "in" && h("small", {}, ` · ${t(`entry.${row.state}`)}`)
    ),
    FIGURES.map((name) => h("td", name, row[name]))
  );
}

// web/js/tournament/choosing.js
function chooseOne(step, options, toType) {
  const title = t(`${step}.title`);
  if (!options.length) {
    openDialog(title, h("p", {}, t(`${step}.none`)));
    return;
  }
  const labels = [t("organise.choose"), ...options.map(({ label }) => label)];
  const choice = h(
    "select",
    {},
    labels.map((label) => h("option", {}, label))
  );
  async function confirm(typed = "") {
    if (!choice.selectedIndex) return choice.focus();
    await options[choice.selectedIndex - 1].send(whileOpen(dialog), typed);
    dialog.close();
  }
  const action = t(`${step}.confirm`);
  const dialog = openDialog(
    title,
    h("p", {}, t(`${step}.text`)),
    h("label", "field", h("span", {}, t(`${step}.which`)), choice),
    toType ? textForm(toType, action, confirm) : button(action, confirm, "primary")
  );
}

// web/js/tournament/organising.js
function organiserPart(tournament2) {
  const { status, waiting_reason, paused, round, seats } = tournament2;
  return {
    status,
    paused,
    inPairs: seats > 2,
    waiting_reason,
    nextRound: roundCalled(tournament2, round + 1),
    hasAPause: paused || undecided(tournament2).some((pairing) => pairing.paused),
    canPauseOne: pausable(tournament2).length > 0,
    canReadmit: readmissible(tournament2).length > 0,
    isPlaying: liveTables(tournament2).length > 0,
    canCorrect: canBeCorrected(tournament2)
  };
}
function organiserPanel(current, change) {
  const { organiser } = current();
  const part = organiserPart(current());
  const { status, paused, waiting_reason, isPlaying, canCorrect } = part;
  const isGoing = status === "open" || status === "running";
  if (!organiser || organiser !== username() || !(isGoing || canCorrect)) return [];
  async function start() {
    const { standings, proposals } = current();
    const left = proposals.length ? t("start.unpaired", { n: proposals.length }) : "";
    const text = `${t("start.text", { n: standings.length })} ${left}`;
    if (await agrees(t("start.title"), text, t("start.confirm"))) await change("POST", "start");
  }
  const beginTitle = t(`begin.${waiting_reason ?? "manual"}`, { round: part.nextRound });
  async function begin() {
    if (await agrees(beginTitle, t("begin.text"), t("start.confirm")))
      await change("POST", "rounds");
  }
  async function cancel() {
    if (await agrees(t("cancel.title"), t("cancel.text"), t("cancel.confirm")))
      await change("POST", "cancel");
  }
  const chooser = (step, optionsOf, toType) => button(t(`${step}.title`), () => chooseOne(step, optionsOf(current(), change), toType));
  return [
    h("h2", {}, t("organise.title")),
    status === "open" && button(t("start.title"), start, "primary big"),
    waiting_reason && button(beginTitle, begin, "primary big"),
    part.hasAPause && button(t("resume.all"), () => change("POST", "resume"), "primary big"),
    h(
      "div",
      "actions",
      isPlaying && !paused && button(t("pause.all"), () => change("POST", "pause")),
      part.canPauseOne && chooser("pause_one", pauses),
      isPlaying && chooser("settle", settlements),
      canCorrect && chooser("correct", corrections),
      isGoing && part.inPairs && chooser("substitute", substitutions, t("substitute.in")),
      isGoing && chooser("remove", removals),
      isGoing && part.canReadmit && chooser("readmit", readmissions),
      isGoing && button(t("cancel.title"), cancel)
    )
  ];
}
var stillIn = (tournament2) => tournament2.standings.filter((row) => !isOut(tournament2, row));
function removals(tournament2, change) {
  return stillIn(tournament2).map(({ entry, players }) => ({
    label: together(players),
    send: (patience) => change("DELETE", `entries/${entry}`, void 0, patience)
  }));
}
function readmissible({ format, standings, removed, takes_entries }) {
  const left = standings.filter(
    ({ state, players }) => (state === "withdrew" || state === "removed") && !players.includes(null)
  );
  const barred = removed.filter(({ entry }) => !standings.some((row) => row.entry === entry));
  return [...format === "swiss" ? left : [], ...takes_entries ? barred : []];
}
function readmissions(tournament2, change) {
  return readmissible(tournament2).map(({ entry, players }) => ({
    label: together(players),
    send: (patience) => change("POST", `entries/${entry}/readmission`, void 0, patience)
  }));
}
function substitutions(tournament2, change) {
  return stillIn(tournament2).flatMap(
    ({ entry, players }) => players.map((out) => ({
      label: together([out]),
      /** @type {Option["send"]} */
      async send(patience, newcomer) {
        if (!newcomer) throw new ApiError({ code: "invalid_request", field: "in" });
        await change("POST", `entries/${entry}/substitutions`, { out, in: newcomer }, patience);
      }
    }))
  );
}
var undecided = ({ status, pairings }) => status === "running" ? pairings.filter(({ decided }) => !decided) : [];
var pausable = (tournament2) => undecided(tournament2).flatMap((pairing) => {
  const latest = gamesOf(tournament2, pairing).at(-1);
  return latest ? [{ ...pairing, match: latest.match }] : [];
});
function pauses(tournament2, change) {
  return pausable(tournament2).map(({ table, match, paused }) => ({
    label: t(paused ? "pause_one.resume" : "pause_one.pause", { n: table }),
    send: (patience) => change("POST", paused ? "resume" : "pause", { match }, patience)
  }));
}
var winnersAt = ({ players }, side) => side === null ? t("settle.nobody") : together(ofSide(players, side));
function settlements(tournament2, change) {
  return liveTables(tournament2).flatMap(
    (table) => [...SIDES, null].map((winner) => ({
      label: t("settle.option", { n: table.table, name: winnersAt(table, winner) }),
      /** @type {Option["send"]} */
      send: (patience) => change("POST", "settlements", { match: table.match, winner }, patience)
    }))
  );
}
function corrections(tournament2, change) {
  const tables = tournament2.tables.filter(({ correctable }) => correctable).reverse();
  return tables.flatMap(
    (table) => [...SIDES, null].filter((winner) => winner !== table.winner || table.decided_by === "forfeit").map((winner) => ({
      label: t(tournament2.best_of > 1 ? "correct.option.game" : "correct.option", {
        ...table,
        round: roundName(tournament2, table.round),
        name: winnersAt(table, winner)
      }),
      /** @type {Option["send"]} */
      send: (patience) => change("POST", "settlements", { match: table.match, winner, correct: true }, patience)
    }))
  );
}

// web/js/tournament/projector.js
var TURN_PAGE_MS = 8e3;
var WIDE = matchMedia("(min-width: 62rem)");
var FOOT = 0.06;
function pageLiveTables(content, signal) {
  let page = 0;
  const turner = h("button", { type: "button", class: "page-turner", onclick: turn });
  function turn() {
    page++;
    show();
  }
  function show() {
    const list = content.querySelector(".in-play");
    if (!(list instanceof HTMLElement)) return;
    const cards = [...list.querySelectorAll("li")];
    for (const card of cards) card.hidden = false;
    const pages = WIDE.matches ? pagesOf(cards) : [cards];
    page %= pages.length;
    const height = (pages[0].at(-1) ?? list).getBoundingClientRect().bottom - list.getBoundingClientRect().top;
    list.style.minHeight = pages.length > 1 ? `${height}px` : "";
    for (const card of cards) card.hidden = !pages[page].includes(card);
    turner.textContent = t("round.page", { n: page + 1, of: pages.length });
    turner.hidden = pages.length === 1;
    if (list.nextSibling !== turner) list.after(turner);
  }
  every(TURN_PAGE_MS, signal, () => content.querySelector(".in-play :focus") || turn());
  const resizes = new ResizeObserver(() => requestAnimationFrame(show));
  resizes.observe(content);
  signal.addEventListener("abort", () => resizes.disconnect());
  addEventListener("resize", show, { signal });
  return show;
}
function pagesOf(cards) {
  let top = cards[0].getBoundingClientRect().top;
  const room = Math.max(innerHeight * (1 - FOOT) - (top + scrollY), innerHeight / 3);
  const pages = [[]];
  for (const card of cards) {
    const box = card.getBoundingClientRect();
    if (box.top > top && box.bottom - top > room) {
      pages.push([]);
      top = box.top;
    }
    pages[pages.length - 1].push(card);
  }
  return pages;
}

// web/js/tournament/rounds.js
var ROUNDS_IN_BRACKET = 4;
var firstInBracket = ({ format, rounds }) => format === "swiss" ? Number.POSITIVE_INFINITY : Math.max(1, (rounds ?? 0) - ROUNDS_IN_BRACKET + 1);
function roundGrid(tournament2, round) {
  const pairings = tournament2.pairings.filter((pairing) => pairing.round === round);
  const meetings = pairings.filter(({ entries }) => !entries.includes(null));
  const live = liveTables(tournament2).filter((table) => table.round === round);
  const inPlay = meetings.filter((pairing) => live.some(({ table }) => table === pairing.table));
  const others = meetings.filter((pairing) => !inPlay.includes(pairing));
  const byes = pairings.filter(({ entries }) => entries.includes(null)).flatMap(({ winner }) => rowOf(tournament2, winner) ?? []).map(({ players }) => together(players));
  function grid(listed, look) {
    const cards = listed.map((pairing) => h("li", {}, pairingCard(tournament2, pairing)));
    return cards.length > 0 && h("ol", `round ${look}`, cards);
  }
  return h(
    "section",
    "stack",
    h("h2", {}, roundName(tournament2, round)),
    grid(inPlay, "in-play"),
    grid(others, ""),
    byes.length > 0 && h("p", "byes", t("round.byes", { names: byes.join(" · ") }))
  );
}
function bracket(tournament2) {
  const { pairings, rounds } = tournament2;
  const at = (round, table) => pairings.find((each) => each.round === round && each.table === table);
  const columns = [];
  for (let round = firstInBracket(tournament2); round <= (rounds ?? 0); round++) {
    const cards = Array.from({ length: 2 ** ((rounds ?? 0) - round) }, (_, index) => {
      const pairing = at(round, index + 1);
      const coming = SIDES.map((side) => at(round - 1, 2 * index + side + 1)?.winner ?? null);
      return h(
        "li",
        {},
        pairing ? pairingCard(tournament2, pairing) : comingCard(tournament2, coming)
      );
    });
    const look = round === tournament2.round ? "current" : "";
    columns.push(h("section", look, h("h2", {}, roundName(tournament2, round)), h("ol", {}, cards)));
  }
  return columns;
}
function comingCard(tournament2, entries) {
  const lines = entries.map((entry) => entryLine(tournament2, entry, t("pairing.to_come")));
  return h("div", "pairing to-come", lines);
}
function pairingCard(tournament2, pairing) {
  const { table, entries, wins, winner, decided, paused } = pairing;
  const games = gamesOf(tournament2, pairing);
  const lines = entries.map((entry, side) => {
    const line2 = entryLine(tournament2, entry, t("pairing.bye"));
    if (decided) line2.classList.add(entry !== null && entry === winner ? "through" : "beaten");
    if (tournament2.best_of > 1 && games.length) line2.append(h("b", {}, wins[side]));
    if (entry !== null && entry === winner)
      line2.append(
        h("span", { class: "tick", role: "img", "aria-label": t("pairing.won") }, icon("check"))
      );
    return line2;
  });
  const about = [
    t("pairing.table", { n: table }),
    ...paused ? [t("pairing.paused")] : [],
    ...notesOn(tournament2, games.at(-1))
  ];
  const footer = h(
    "footer",
    {},
    h("span", {}, about.join(" · ")),
    games.map((game) => gameLink(tournament2, game))
  );
  return h("div", "pairing", lines, (games.length > 0 || paused) && footer);
}
function notesOn({ status }, game) {
  if (!game || game.decided_by === "play") return [];
  if (game.decided_by)
    return [t(game.winner === null ? "pairing.nobody" : `pairing.${game.decided_by}`)];
  if (status !== "running") return [];
  const names = game.absent.map((seat) => game.players[seat] ?? t("deleted"));
  const absent = t(names.length > 1 ? "pairing.absent.several" : "pairing.absent", {
    names: listOf(names)
  });
  return names.length ? [names.length < game.players.length ? absent : t("pairing.empty")] : [];
}
function entryLine(tournament2, entry, nobody) {
  const row = rowOf(tournament2, entry);
  if (!row) return h("p", "nobody", h("span", {}, nobody));
  const isOwn = !!username() && row.players.includes(username());
  return h(
    "p",
    isOwn ? "own" : "",
    h("bdi", {}, together(row.players)),
    row.state !== "in" && h("small", {}, t(`entry.${row.state}`))
  );
}
function gameLink({ status, best_of }, { match, game, decided_by, players }) {
  const isLive = decided_by === null && status === "running";
  const isOwn = isLive && !!username() && players.includes(username());
  const past = best_of > 1 ? t("pairing.game", { n: game }) : t("pairing.replay");
  const words = isLive ? t(isOwn ? "pairing.play" : "pairing.watch") : past;
  return h("a", { href: `/${isOwn ? "mesa" : "mirar"}/${match}`, class: isLive && "live" }, words);
}

// web/js/screens/tournament.js
var ASK_EVERY_MS = 2e3;
async function tournament({ param: id, signal }) {
  const path = `/v1/tournaments/${id}`;
  let shown = await openly(path);
  const clockRule = await turnLimit(shown);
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
    "aria-label": t("tournament.bracket")
  });
  const downloads = h("div", "actions");
  const sharing = h(
    "section",
    "paper stack",
    h("h2", {}, t("tournament.share")),
    shareBox(`/torneo/${id}`, t("tournament.link")),
    qrCode(path, t("tournament.qr"), t("tournament.scan")),
    h("p", "hint", clockRule, " ", t("tournament.turn_up"))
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
    downloads
  );
  const update = partsThatChange();
  const showPage = pageLiveTables(content, signal);
  const over = new AbortController();
  signal.addEventListener("abort", () => over.abort());
  async function change(method, part, body, patience) {
    show(await api(method, `${path}/${part}`, body, randomText(), patience));
    recheckTournaments();
  }
  function show(latest) {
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
      stateNow.map((line2) => line2.textContent),
      () => stateNow
    );
    update(own, mine, () => enteringPanel(mine, change));
    update(organiser, organiserPart(latest), () => organiserPanel(() => shown, change));
    update(results, whole, () => resultsOf(latest));
    update(columns, whole, () => round ? bracket(latest) : []);
    update(earlier, whole, () => earlierRounds(latest));
    update(acts, whole, () => actList(latest));
    update(downloads, round > 0, () => round ? downloadsOf(id) : []);
    showPage();
    if (isNewRound) scrollToRound();
    if (status === "finished" || status === "cancelled") over.abort();
  }
  function scrollToRound() {
    const current = columns.querySelector(".current");
    if (current instanceof HTMLElement) columns.scrollLeft = current.offsetLeft;
  }
  let asking = false;
  async function ask() {
    if (asking || document.hidden || over.signal.aborted && !canBeCorrected(shown)) return;
    asking = true;
    try {
      show(await openly(path));
    } catch (error) {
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
function partsThatChange() {
  const drawn = /* @__PURE__ */ new Map();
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
function termsOf(tournament2) {
  const { format, best_of, organiser } = tournament2;
  return [
    t(`game.${nameOfGame(tournament2)}`),
    `${t(`format.${format}`)}, ${t(best_of > 1 ? "best_of.3" : "best_of.1").toLowerCase()}.`,
    organiser && t("tournament.organiser", { name: organiser })
  ].filter(Boolean).join(" ");
}
function stateOf(tournament2) {
  const { status, round, waiting_reason, paused, ended_early, champions } = tournament2;
  const notes = [
    waiting_reason && t(`waiting.${waiting_reason}`, { round: roundCalled(tournament2, round + 1) }),
    status === "finished" && !champions.length && t("champion.none"),
    status === "running" && paused && t("tournament.paused"),
    ended_early && t(`ended_early.${ended_early}`)
  ];
  return [headlineOf(tournament2), ...notes.flatMap((note) => note ? h("p", "news", note) : [])];
}
function headlineOf(tournament2) {
  const { status, round, standings, champions } = tournament2;
  const words = t(`tournament.${status}`);
  if (status === "running" && round)
    return h("p", {}, `${words} · ${roundName(tournament2, round)}`);
  const winners = standings.filter(({ entry }) => champions.includes(entry));
  if (status !== "finished" || !winners.length) return h("p", {}, words);
  const title = winners.length > 1 ? "tie" : tournament2.seats > 2 ? "pair" : "player";
  return h(
    "div",
    "champion",
    h("small", {}, t(`champion.${title}`)),
    winners.map(({ players }) => h("bdi", {}, together(players)))
  );
}
function resultsOf(tournament2) {
  const { round, format } = tournament2;
  if (!round) return [entryList(tournament2)];
  return [
    round < firstInBracket(tournament2) && roundGrid(tournament2, round),
    format === "swiss" && swissTable(tournament2)
  ];
}
function earlierRounds(tournament2) {
  const length = Math.max(0, Math.min(tournament2.round, firstInBracket(tournament2)) - 1);
  return Array.from({ length }, (_, index) => roundGrid(tournament2, length - index));
}
function downloadsOf(id) {
  return (
    /** @type {const} */
    ["results", "standings"].map((file) => {
      const href = `/v1/tournaments/${id}/${file}.csv?language=${preference("language")}`;
      return h(
        "a",
        { class: "button ghost", href, download: `${file}-${id}.csv` },
        t(`tournament.csv.${file}`)
      );
    })
  );
}
export {
  tournament
};
