import { pathOf, withPrefix } from "./address.js";
import { setAlert, setTitle } from "./alerts.js";
import { watchChallenges } from "./challenges/incoming.js";
import { fill, h } from "./dom.js";
import { explain, locale, t } from "./i18n.js";
import { fetchAhead, lazy, reloadIfOutdated } from "./lazy.js";
import { masthead } from "./masthead.js";
import { watchTournaments } from "./match/summons.js";
import { watchLiveMatches } from "./match/watch.js";
import { retryAfter, watchForOutages, watchNotice } from "./outage.js";
import { roster } from "./players.js";
import { redraw, refresh, startRouter } from "./router.js";
import { recoveryCode, remindOfCode } from "./screens/code.js";
import { home } from "./screens/home.js";
import { match, spectate } from "./screens/match.js";
import {
  checkSession,
  hasSession,
  isSignedOut,
  onSessionChange,
  refused,
  rereadSession,
  sessionEnded,
} from "./session.js";
import { ignoreRepeatedGestures } from "./taps.js";
import { button, message, signInLink } from "./widgets.js";

/** @import { Screen, Visit } from "./types.js" */

const entry = () => import("./screens/entry.js");
const entrances = {
  "/entrar": lazy("signIn", entry),
  "/registro": lazy("signUp", entry),
  "/recuperar": lazy("recover", entry),
};
const standings = lazy("standings", () => import("./screens/standings.js"));
const ratings = lazy("ratings", () => import("./screens/ratings.js"));

// The table comes with the page because a match's clock doesn't wait for a download.
const routes = {
  ...entrances,
  "/": home,
  "/cuenta": lazy("account", () => import("./screens/account.js")),
  "/codigo": recoveryCode,
  "/mesa/*": match,
  "/mirar/*": spectate,
  "/alguien": lazy("anyone", () => import("./screens/anyone.js")),
  "/puntaje": ratings,
  "/puntaje/*": ratings,
  "/torneos": lazy("tournaments", () => import("./screens/tournaments.js")),
  "/torneo/*": lazy("tournament", () => import("./screens/tournament.js")),
  "/rivales": lazy("rivals", () => import("./screens/rivals.js")),
  "/armar": lazy("setup", () => import("./screens/setup.js")),
  "/invitacion": lazy("friends", () => import("./screens/friends.js")),
  "/invitacion/*": lazy("invitation", () => import("./screens/invitation.js")),
  "/aprende": lazy("learn", () => import("./screens/learn.js")),
  "/reglas": lazy("rulesets", () => import("./screens/rulesets.js")),
  "/privacidad": lazy("privacy", () => import("./screens/privacy.js")),
  "/aprende/*": lazy("lesson", () => import("./screens/lesson.js")),
  "/reto": lazy("puzzle", () => import("./screens/puzzle.js")),
  "/tabla": standings,
  "/tabla/*": standings,
  "/jugador": lazy("profile", () => import("./screens/profile.js")),
  "/historial": lazy("matchHistory", () => import("./screens/history.js")),
  "/repeticion/*": lazy("replay", () => import("./screens/replay.js")),
  "*": () => message(t("error.title"), t("error.no_page")),
};

/** @param {unknown} error @param {Visit} visit */
function failed(error, { signal }) {
  const retry = () =>
    refused(error, "outdated") ? location.reload() : redraw({ returning: true });
  reloadIfOutdated(error, signal);
  retryAfter(error, signal, retry);
  const remedy = isSignedOut(error)
    ? signInLink()
    : !refused(error, "not_found") && button(t("error.retry"), retry, "primary");
  return message(t("error.title"), explain(error), remedy);
}

/** @param {Screen} screen @param {{moved: boolean}} how False if it replaces its older self. */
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
  // As after a page load, a screen reader starts at the new screen's heading.
  const heading = main.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  if (!arriving) heading?.focus({ preventScroll: true });
  fetchAhead();
}

const atEntrance = () => pathOf() in entrances;

function showSession() {
  document.getElementById("masthead")?.replaceChildren(...masthead());
  const action = { href: "/entrar", label: t("session.sign_in") };
  setAlert(
    "session",
    sessionEnded() && !atEntrance() ? { text: t("session.ended"), action } : null,
  );
  remindOfCode();
}

onSessionChange(({ cause, before }) => {
  showSession();
  // An entrance holds only what is being typed. A guest's table in another tab ends the session
  // as soon as a sign-up here has replaced it, which may be before that sign-up is answered.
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
watchChallenges();
// The page has already asked for the rivals, whom most screens show. Those report a failure.
roster().catch(() => {});
startRouter({ routes, failed, show, retryAfter });
// Only https and localhost may have one, and the game works without it.
navigator.serviceWorker?.register(withPrefix("/service-worker.js")).catch(() => {});
