import { challengeButton } from "../challenges/button.js";
import { verifyButton } from "../deal/verify.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { fetched } from "../lazy.js";
import { dailyLimit } from "../limits.js";
import { portrait } from "../players.js";
import { username } from "../session.js";
import { inPairs, namesOf, ofSide, sideOf } from "../table/sides.js";
import { button, joinPrompt, link } from "../widgets.js";
import { causeOf, decidedBy, wasReplaced, worthOf } from "./outcome.js";
import { rematchButton } from "./rematch.js";
import { startMatch, startWithAnyone } from "./seating.js";

/** @import { Sitter } from "../players.js" */
/** @import { Ended, GameEvent, View } from "../types.js" */

/** The result, what it earned, and what to do next.
 * @param {View & Ended} view @param {Sitter[]} sitters @param {GameEvent[]} events
 * @param {AbortSignal} signal */
export function ending(view, sitters, events, signal) {
  const { id, seat, scores, outcome, zapatero } = view;
  const { cause, winner, result } = outcome;
  const [ours, pairs, wasPlayed] = [sideOf(seat), inPairs(sitters), cause === "played"];
  const name = namesOf(ofSide(sitters, winner ?? ours));
  const heading = wasPlayed
    ? t(`end.${result === "won" ? "won" : "lost"}${pairs ? ".pair" : ""}`, { name })
    : causeOf(view, sitters);
  /** @param {number} at */
  const side = (at) =>
    h(
      "div",
      at === winner ? "victor" : "",
      h("span", "faces", ofSide(sitters, at).map(portrait)),
      h("strong", {}, scores[at]),
      h("bdi", {}, namesOf(ofSide(sitters, at))),
    );
  const stamp = winner === ours ? "end.zapatero.given" : "end.zapatero.taken";
  const sequel = () => [
    h("div", "final", side(ours), side(1 - ours)),
    view.tally && !view.reserve && h("p", "tally", tallyOf(view)),
    earned(view, signal),
    ...onward(view, sitters, signal),
    h("div", "actions", link(`/repeticion/${id}`, t("end.replay")), verifyButton(id)),
    !view.tournament && otherGames(view),
  ];
  return h(
    "section",
    { class: `ending ${result}`, "aria-labelledby": "outcome" },
    wasPlayed && result === "won" && confetti(),
    h(
      "div",
      "paper stack centred",
      h("h2", { id: "outcome", tabindex: -1 }, heading),
      h("p", "decided", wasPlayed ? decidedBy(events) : worthOf(outcome, sitters)),
      zapatero && h("p", "stamp", t(pairs ? `${stamp}.pair` : stamp)),
      wasReplaced(view)
        ? [withoutTheReader(view, signal), link("/", t("nav.to_home"), "primary")]
        : sequel(),
    ),
  );
}

/** That the others play on and, once they have finished, how it went. Without that news, which is
 * fetched only now, the note stays as it is.
 * @param {View} view @param {AbortSignal} signal */
function withoutTheReader(view, signal) {
  const note = h("div", { class: "stack", role: "status" }, h("p", {}, t("end.replaced")));
  fetched(import("./aftermath.js")).then(
    ({ awaitTheEnd }) => awaitTheEnd(view, note, signal),
    () => {},
  );
  return note;
}

/** The next match: the tournament's, one with other strangers, or a rematch.
 * @param {View} view @param {Sitter[]} sitters @param {AbortSignal} signal */
function onward(view, sitters, signal) {
  const { id, rival, ruleset, held } = view;
  if (view.tournament) return tournamentWays(view, signal);
  if (view.strangers) {
    const again = () => startWithAnyone({ ruleset, seats: held.length });
    const challenges = sitters.map((who) => challengeButton(who.username, ruleset));
    return [button(t("anyone.again"), again, "primary big"), ...challenges];
  }
  return rival && ruleset === "temporada"
    ? [button(t("rematch.none"), () => startMatch(rival), "primary big")]
    : rematchButton(id, sitters, signal);
}

/** The way back to a match's tournament, after a player's series if it is a best of three.
 * @param {{id: string, seat: number | null, tournament?: string | null}} view
 * @param {AbortSignal} signal */
export function tournamentWays({ id, seat, tournament }, signal) {
  if (!tournament) return [];
  const series = h("div", { class: "stack series", role: "status" });
  if (seat !== null)
    fetched(import("../tournament/series.js")).then(
      ({ followSeries }) => followSeries(series, tournament, id, signal),
      () => series.remove(),
    );
  return [series, link(`/torneo/${tournament}`, t("tournament.see"), "primary big")];
}

/** @param {View} view */
function otherGames({ strangers, ruleset, held }) {
  if (strangers)
    return h("a", { href: inPairs(held) ? "/puntaje/parejas" : "/puntaje" }, t("ratings.see"));
  return ruleset === "temporada"
    ? h("a", { href: "/rivales" }, t("home.other_rival"))
    : h("a", { href: "/armar" }, t("home.other_table"));
}

/** The matches that each side has won at this table, the reader's first. @param {View} view */
export function tallyOf({ tally, seat }) {
  return tally
    ? t("match.tally", { ours: tally[sideOf(seat)], theirs: tally[1 - sideOf(seat)] })
    : "";
}

/** What the match did for the standings. @param {View} view @param {AbortSignal} signal */
function earned(view, signal) {
  if (view.tournament || view.outcome?.result === "none") return null;
  if (view.strangers) return view.rated ? rating(view, signal) : h("p", "hint", t("end.unrated"));
  if (view.ruleset !== "temporada") return h("p", "hint", t("quito.friendly"));
  if (!view.rival) return h("p", "hint", t("invite.friendly"));
  if (view.season_points === null)
    return username() ? h("p", "hint", t("end.begun_as_guest")) : joinPrompt(t("end.guest"), "/");
  const badge = h(
    "a",
    { class: "earned", href: "/tabla", "aria-live": "polite" },
    t("end.counting"),
  );
  fetched(import("./points.js"))
    .then(({ resultOf }) => resultOf(view, dailyLimit(), signal))
    .then(
      (result) => {
        if (result)
          fill(badge, t(result.counted ? "end.points" : "end.over_limit", { n: result.points }));
      },
      () => badge.remove(),
    );
  return badge;
}

/** @param {View} view @param {AbortSignal} signal */
function rating(view, signal) {
  const href = inPairs(view.held) ? "/puntaje/parejas" : "/puntaje";
  const badge = h("a", { class: "earned", href, "aria-live": "polite" }, t("end.rating.counting"));
  fetched(import("../strangers/change.js"))
    .then(({ ratingChange }) => ratingChange(view, signal))
    .then(
      (text) => fill(badge, text),
      () => badge.remove(),
    );
  return badge;
}

function confetti() {
  const scraps = Array.from({ length: 36 }, () => {
    const scrap = h("i");
    for (const name of ["--x", "--wait", "--turn"])
      scrap.style.setProperty(name, `${Math.random()}`);
    return scrap;
  });
  return h("div", "confetti", scraps);
}
