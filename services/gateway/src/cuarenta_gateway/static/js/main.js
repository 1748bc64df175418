import {
  match,
  spectate
} from "./chunk-SJPOMGY5.js";
import {
  watchTournaments
} from "./chunk-QCJCSTT2.js";
import {
  liveMatches
} from "./chunk-EKVQJ24C.js";
import "./chunk-E2ONFZXR.js";
import "./chunk-VB55BGQD.js";
import {
  settingsButton
} from "./chunk-APY7ULX4.js";
import {
  recoveryCode,
  remindOfCode
} from "./chunk-7IR47P3H.js";
import {
  fetched,
  lazy,
  needsReload
} from "./chunk-DTHUOKNK.js";
import "./chunk-LQTYUCP5.js";
import "./chunk-UE7OAP26.js";
import "./chunk-YTVBEKQ4.js";
import "./chunk-3YK2OVWL.js";
import "./chunk-VSMUJEMI.js";
import {
  startMatch,
  startTable
} from "./chunk-YCRKEJNZ.js";
import {
  asPlayer,
  portrait,
  roster,
  sittersOf,
  tallies,
  threeRivals
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ZOMRYK5Z.js";
import "./chunk-UCM7GVGB.js";
import {
  watchLiveMatches
} from "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import {
  redraw,
  refresh,
  startRouter
} from "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import {
  retryAfter,
  watchForOutages,
  watchNotice
} from "./chunk-Y7ZD3S34.js";
import {
  setAlert,
  setTitle
} from "./chunk-4QJKNHC3.js";
import {
  button,
  icon,
  joinPrompt,
  link,
  message,
  signInLink
} from "./chunk-KP67M3JX.js";
import {
  checkSession,
  hasSession,
  isSignedOut,
  onSessionChange,
  refused,
  rereadSession,
  sessionEnded,
  username
} from "./chunk-745DHH25.js";
import "./chunk-625KNVFF.js";
import {
  cardPicture
} from "./chunk-43D3BCHR.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  locale,
  t
} from "./chunk-U5YY6NGM.js";
import {
  load,
  pathOf,
  withPrefix
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/masthead.js
var SECTIONS = (
  /** @type {const} */
  [
    ["home", "/"],
    ["rivals", "/rivales"],
    ["learn", "/aprende"],
    ["standings", "/tabla"],
    ["history", "/historial"]
  ]
);
function masthead() {
  const here = `/${pathOf().split("/")[1]}`;
  const links = SECTIONS.map(
    ([name2, href]) => h("a", { href, "aria-current": href === here && "page" }, icon(name2), t(`nav.${name2}`))
  );
  const name = username();
  return [
    h("a", { class: "brand", href: "/" }, "Cuarenta"),
    h("nav", { "aria-label": t("nav.label") }, links),
    h(
      "a",
      { class: "who", href: name ? "/cuenta" : "/entrar" },
      icon("account"),
      h("span", {}, name ?? t("account.sign_in"))
    ),
    settingsButton()
  ];
}

// web/js/screens/home.js
async function home({ signal }) {
  const [rivals, live, met] = await Promise.all([roster(), liveMatches(signal), tallies()]);
  const unbeaten = rivals.find(({ id }) => !met?.get(id)?.wins) ?? rivals[rivals.length - 1];
  const lastMet = rivals.find(({ id }) => id === load("rival", ""));
  const next = username() && met ? unbeaten : lastMet ?? rivals[0];
  const hero = h(
    "div",
    "hero",
    h("div", { class: "fan", "aria-hidden": "true" }, ["AS", "7H", "7D"].map(cardPicture)),
    h("h1", {}, "Cuarenta"),
    h("p", {}, t("home.tagline"))
  );
  const offers = h("div", { class: "rematch-offers", "aria-live": "polite" });
  if (hasSession())
    fetched(import("./offers-4SMNGFYR.js")).then(({ showRematchOffers }) => showRematchOffers(offers, rivals, signal)).catch(() => {
    });
  const menu = h(
    "div",
    "menu",
    live.offers,
    offers,
    challenge(next, live.offers.length ? "" : "primary"),
    pairsOffer(next, rivals),
    h(
      "div",
      "other-ways",
      button(t("home.friend"), () => startMatch(null), "ghost"),
      link("/alguien", t("anyone.title"), "ghost"),
      link("/torneos", t("tournaments.title"), "ghost"),
      link("/aprende", t("learn.title"), "ghost")
    ),
    !username() && joinPrompt(t("home.guest_note"))
  );
  return { title: "Cuarenta", layout: "home", content: h("div", "home", hero, menu) };
}
function challenge(rival, look) {
  return h(
    "div",
    "paper seat-offer",
    portrait({ picture: `rivals/${rival.id}` }),
    h(
      "p",
      {},
      h("small", {}, t("home.waiting", { level: rival.level })),
      h("strong", {}, rival.name),
      h("a", { href: "/rivales" }, t("home.other_rival"))
    ),
    button(
      t(username() ? "home.play" : "home.play_guest"),
      () => startMatch(rival.id),
      `${look} big`
    )
  );
}
function pairsOffer(next, rivals) {
  const others = threeRivals(next.level, rivals);
  const [, partner] = sittersOf(others.map(asPlayer), rivals, -1);
  return h(
    "div",
    "paper seat-offer pairs-offer",
    portrait(partner),
    h(
      "p",
      {},
      h("strong", {}, t("home.partner", partner)),
      h("a", { href: "/armar" }, t("home.other_table"))
    ),
    button(t("home.pairs"), () => startTable({ ruleset: "quito", others }))
  );
}

// web/js/taps.js
var DOUBLE_TAP_MS = 500;
var SLACK_PX = { mouse: 6, touch: 24 };
var last = null;
function ignoreRepeatedGestures() {
  addEventListener("click", dropSecondHalf, { capture: true });
  addEventListener("keydown", dropHeldKey, { capture: true });
}
function dropSecondHalf(event) {
  const { timeStamp: time, clientX: x, clientY: y, target } = event;
  const control = target instanceof Element ? target.closest("a, button") : null;
  const byTouch = event instanceof PointerEvent && event.pointerType !== "mouse";
  const slack = SLACK_PX[byTouch ? "touch" : "mouse"];
  const isSecond = event.detail > 0 && last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) <= slack;
  if (isSecond && control && control !== last?.control) drop(event);
  else last = event.detail ? { time, x, y, control } : null;
}
function dropHeldKey(event) {
  if (event.repeat && event.key === "Enter") drop(event);
}
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// web/js/main.js
var account = () => import("./account-JY65JKZ4.js");
var entry = () => import("./entry-ZILEBLV4.js");
var entrances = {
  "/entrar": lazy("signIn", entry),
  "/registro": lazy("signUp", entry),
  "/recuperar": lazy("recover", entry)
};
var standings = lazy("standings", () => import("./standings-Q2W7GUWC.js"), "screens");
var ratings = lazy("ratings", () => import("./ratings-2HBILLSU.js"), "screens");
var routes = {
  ...entrances,
  "/": home,
  "/cuenta": lazy("account", account),
  "/codigo": recoveryCode,
  "/mesa/*": match,
  "/mirar/*": spectate,
  "/alguien": lazy("anyone", () => import("./anyone-RRMD5APJ.js"), "screens"),
  "/puntaje": ratings,
  "/puntaje/*": ratings,
  "/torneos": lazy("tournaments", () => import("./tournaments-XA5KDSAD.js"), "screens"),
  "/torneo/*": lazy("tournament", () => import("./tournament-CW6LPW6G.js"), "screens", "tournament"),
  "/rivales": lazy("rivals", () => import("./rivals-FIRPJRVA.js"), "screens"),
  "/armar": lazy("setup", () => import("./setup-BY2BHLQC.js"), "screens"),
  "/invitacion/*": lazy("invitation", () => import("./invitation-VOUSOIXW.js")),
  "/aprende": lazy("learn", () => import("./learn-GA4VFQ55.js"), "screens"),
  "/reglas": lazy("rulesets", () => import("./rulesets-PXD35EBM.js"), "screens"),
  "/privacidad": lazy("privacy", () => import("./privacy-WHJHRNIB.js"), "screens"),
  "/aprende/*": lazy("lesson", () => import("./lesson-6IBBGGMX.js")),
  "/tabla": standings,
  "/tabla/*": standings,
  "/jugador": lazy("profile", () => import("./profile-ODVR4CPY.js"), "screens"),
  "/historial": lazy("matchHistory", () => import("./history-BZJ3LOWZ.js"), "screens"),
  "/repeticion/*": lazy("replay", () => import("./replay-DFHPQO73.js"), "replay"),
  "*": () => message(t("error.title"), t("error.no_page"))
};
function failed(error, { signal }) {
  const retry = () => needsReload() ? location.reload() : redraw({ returning: true });
  retryAfter(error, signal, retry);
  const remedy = isSignedOut(error) ? signInLink() : !refused(error, "not_found") && button(t("error.retry"), retry, "primary");
  return message(t("error.title"), explain(error), remedy);
}
function show({ title, content, layout }, { moved }) {
  const main = document.getElementById("screen") ?? h("main");
  const arriving = main.childElementCount === 0;
  document.documentElement.lang = locale();
  setTitle(layout === "home" ? title : `${title} · Cuarenta`);
  document.body.dataset.layout = layout ?? "page";
  if (moved) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showSession();
  if (moved) checkSession();
  fill(main, content);
  const heading = main.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  if (!arriving) heading?.focus({ preventScroll: true });
}
var atEntrance = () => pathOf() in entrances;
function showSession() {
  if (username()) account().catch(() => {
  });
  document.getElementById("masthead")?.replaceChildren(...masthead());
  const action = { href: "/entrar", label: t("session.sign_in") };
  setAlert(
    "session",
    sessionEnded() && !atEntrance() ? { text: t("session.ended"), action } : null
  );
  remindOfCode();
}
onSessionChange(({ cause, before }) => {
  showSession();
  if (atEntrance() && !hasSession()) return;
  if (cause === "other_tab") redraw();
  else if (cause !== "chosen" && before !== null && !atEntrance()) refresh();
});
addEventListener("storage", rereadSession);
document.addEventListener("visibilitychange", () => document.hidden || checkSession());
ignoreRepeatedGestures();
watchForOutages();
watchNotice();
watchLiveMatches();
watchTournaments();
startRouter({ routes, failed, show, retryAfter });
navigator.serviceWorker?.register(withPrefix("/service-worker.js")).catch(() => {
});
