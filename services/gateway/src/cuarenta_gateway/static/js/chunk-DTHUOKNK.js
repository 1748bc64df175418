import {
  dailyLimit
} from "./chunk-LQTYUCP5.js";
import {
  causeOf,
  decidedBy,
  wasReplaced,
  worthOf
} from "./chunk-UE7OAP26.js";
import {
  rematchButton
} from "./chunk-VSMUJEMI.js";
import {
  startMatch,
  startWithAnyone
} from "./chunk-YCRKEJNZ.js";
import {
  portrait
} from "./chunk-ZLMMUTXD.js";
import {
  inPairs,
  namesOf,
  ofSide,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  button,
  joinPrompt,
  link
} from "./chunk-KP67M3JX.js";
import {
  server,
  username
} from "./chunk-745DHH25.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError
} from "./chunk-WNJYZBOR.js";

// web/js/lazy.js
var importFailed = false;
var sheets = /* @__PURE__ */ new Map();
var needsReload = () => importFailed;
function fetched(coming) {
  return coming.catch(() => {
    importFailed = true;
    server.onTrouble?.();
    throw new ApiError({ code: "offline" });
  });
}
function lazy(name, load, ...styles) {
  return async (visit) => {
    const [screens] = await fetched(Promise.all([load(), ...styles.map(addSheet)]));
    return screens[name](visit);
  };
}
function addSheet(name) {
  const href = `/static/css/${name}.css`;
  const loaded = sheets.get(name) ?? new Promise(
    (onload, onerror) => document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }))
  );
  sheets.set(name, loaded);
  return loaded;
}

// web/js/deal/verify.js
function verifyButton(id, onShow) {
  return button(t("verify.title"), async () => {
    const mustReload = needsReload();
    try {
      await (await fetched(import("./report-QYCEGM7A.js"))).showReport(id, onShow);
    } catch (error) {
      if (mustReload && navigator.onLine) location.reload();
      else throw error;
    }
  });
}

// web/js/match/ending.js
function ending(view, sitters, events, signal) {
  const { id, seat, scores, outcome, zapatero } = view;
  const { cause, winner, result } = outcome;
  const [ours, pairs, wasPlayed] = [sideOf(seat), inPairs(sitters), cause === "played"];
  const name = namesOf(ofSide(sitters, winner ?? ours));
  const heading = wasPlayed ? t(`end.${result === "won" ? "won" : "lost"}${pairs ? ".pair" : ""}`, { name }) : causeOf(view, sitters);
  const side = (at) => h(
    "div",
    at === winner ? "victor" : "",
    h("span", "faces", ofSide(sitters, at).map(portrait)),
    h("strong", {}, scores[at]),
    h("bdi", {}, namesOf(ofSide(sitters, at)))
  );
  const stamp = winner === ours ? "end.zapatero.given" : "end.zapatero.taken";
  const sequel = () => [
    h("div", "final", side(ours), side(1 - ours)),
    view.tally && !view.reserve && h("p", "tally", tallyOf(view)),
    earned(view, signal),
    ...onward(view, sitters, signal),
    h("div", "actions", link(`/repeticion/${id}`, t("end.replay")), verifyButton(id)),
    !view.tournament && otherGames(view)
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
      wasReplaced(view) ? [withoutTheReader(view, signal), link("/", t("nav.to_home"), "primary")] : sequel()
    )
  );
}
function withoutTheReader(view, signal) {
  const note = h("div", { class: "stack", role: "status" }, h("p", {}, t("end.replaced")));
  fetched(import("./aftermath-VM2QI33T.js")).then(
    ({ awaitTheEnd }) => awaitTheEnd(view, note, signal),
    () => {
    }
  );
  return note;
}
function onward(view, sitters, signal) {
  const { id, rival, ruleset, held } = view;
  if (view.tournament) return tournamentWays(view, signal);
  if (view.strangers) {
    const again = () => startWithAnyone({ ruleset, seats: held.length });
    return [button(t("anyone.again"), again, "primary big")];
  }
  return rival && ruleset === "temporada" ? [button(t("rematch.none"), () => startMatch(rival), "primary big")] : rematchButton(id, sitters, signal);
}
function tournamentWays({ id, seat, tournament }, signal) {
  if (!tournament) return [];
  const series = h("div", { class: "stack series", role: "status" });
  if (seat !== null)
    fetched(import("./series-RKMAN5OR.js")).then(
      ({ followSeries }) => followSeries(series, tournament, id, signal),
      () => series.remove()
    );
  return [series, link(`/torneo/${tournament}`, t("tournament.see"), "primary big")];
}
function otherGames({ strangers, ruleset, held }) {
  if (strangers)
    return h("a", { href: inPairs(held) ? "/puntaje/parejas" : "/puntaje" }, t("ratings.see"));
  return ruleset === "temporada" ? h("a", { href: "/rivales" }, t("home.other_rival")) : h("a", { href: "/armar" }, t("home.other_table"));
}
function tallyOf({ tally, seat }) {
  return tally ? t("match.tally", { ours: tally[sideOf(seat)], theirs: tally[1 - sideOf(seat)] }) : "";
}
function earned(view, signal) {
  if (view.tournament || view.outcome?.result === "none") return null;
  if (view.strangers) return view.rated ? rating(view, signal) : h("p", "hint", t("end.unrated"));
  if (view.ruleset !== "temporada") return h("p", "hint", t("quito.friendly"));
  if (!view.rival) return h("p", "hint", t("invite.friendly"));
  if (view.season_points === null)
    return username() ? h("p", "hint", t("end.begun_as_guest")) : joinPrompt(t("end.guest"));
  const badge = h(
    "a",
    { class: "earned", href: "/tabla", "aria-live": "polite" },
    t("end.counting")
  );
  fetched(import("./points-CMEVTBMJ.js")).then(({ resultOf }) => resultOf(view, dailyLimit(), signal)).then(
    (result) => {
      if (result)
        fill(badge, t(result.counted ? "end.points" : "end.over_limit", { n: result.points }));
    },
    () => badge.remove()
  );
  return badge;
}
function rating(view, signal) {
  const href = inPairs(view.held) ? "/puntaje/parejas" : "/puntaje";
  const badge = h("a", { class: "earned", href, "aria-live": "polite" }, t("end.rating.counting"));
  fetched(import("./change-GR3CNUWC.js")).then(({ ratingChange }) => ratingChange(view, signal)).then(
    (text) => fill(badge, text),
    () => badge.remove()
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

export {
  needsReload,
  fetched,
  lazy,
  verifyButton,
  ending,
  tournamentWays,
  tallyOf
};
