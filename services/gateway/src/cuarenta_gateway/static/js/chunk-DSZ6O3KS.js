import {
  nameOfGame
} from "./chunk-CVW5PJAP.js";
import {
  abandon,
  attend
} from "./chunk-3YK2OVWL.js";
import {
  startMatch,
  startTable,
  startWithAnyone
} from "./chunk-YCRKEJNZ.js";
import {
  portrait,
  roster,
  threeRivals
} from "./chunk-ZLMMUTXD.js";
import {
  go,
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  button,
  link,
  message,
  notify,
  page
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  refused
} from "./chunk-745DHH25.js";
import {
  cardPicture
} from "./chunk-43D3BCHR.js";
import {
  every,
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  t
} from "./chunk-U5YY6NGM.js";
import {
  load,
  pathOf,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/strangers/resuming.js
var MOST_ABSENT_MS = 6e4;
function searches() {
  const stored = load("searches", {});
  return Object.fromEntries(
    Object.entries(stored).filter(([, at]) => Date.now() - at < MOST_ABSENT_MS)
  );
}
var noteSearching = (id) => save("searches", { ...searches(), [id]: Date.now() });
var noteStopped = (id) => save("searches", { ...searches(), [id]: 0 });
var wasSearching = (id) => hasSession() && id in searches();
async function dealtElsewhere() {
  const { matches } = await api("GET", "/v1/me/matches?status=live");
  return matches.find(({ strangers, status }) => strangers && status !== "waiting");
}

// web/js/strangers/search.js
var OFFER_AFTER_MS = 2e4;
var USUAL_LEVEL = 4;
var gameAt = ({ ruleset, held }) => ({ ruleset, seats: held.length });
var isAt = (id) => pathOf() === `/mesa/${id}`;
async function lapsed(view, signal) {
  const [game, title] = [gameAt(view), t("lobby.over.title")];
  const wasNoShow = view.outcome?.cause === "no_show";
  if (!wasSearching(view.id)) {
    const again = button(t("anyone.search.again"), () => startWithAnyone(game), "primary");
    return message(title, t(wasNoShow ? "anyone.no_show" : "anyone.lapsed"), again);
  }
  const other = await dealtElsewhere();
  if (other) {
    noteStopped(view.id);
    const toTable = link(`/mesa/${other.id}`, t("alert.to_table"), "primary");
    return message(title, t("anyone.dealt_elsewhere"), toTable);
  }
  if (wasNoShow) notify(t("anyone.no_show.searching"));
  searchAgain(view.id, game, signal).catch((error) => notify(explain(error)));
  return searching(game, null, () => go("/alguien", { replace: true }));
}
async function searchAgain(id, game, signal) {
  let view;
  try {
    view = await api("POST", "/v1/matches", { anyone: true, ...game });
  } finally {
    noteStopped(id);
    if (!signal.aborted) go(`/mesa/${view?.id ?? id}`, { replace: true });
  }
  if (view && !isAt(id) && !isAt(view.id)) await abandon(view.id, "?only_if=waiting");
}
async function search(first, { signal }) {
  if (first.status !== "waiting") return lapsed(first, signal);
  noteSearching(first.id);
  const game = gameAt(first);
  const rivals = await roster();
  const rival = rivals.find(({ id }) => id === load("rival", "")) ?? rivals[USUAL_LEVEL - 1];
  let status = first.status;
  let leaving = false;
  const moveOn = () => status === "waiting" || leaving || signal.aborted || redraw();
  attend(first.id, signal, (_, view) => {
    status = view.status;
    moveOn();
  });
  async function leave(onward) {
    if (leaving) return;
    leaving = true;
    noteStopped(first.id);
    try {
      await abandon(first.id, "?only_if=waiting").catch((error) => {
        if (!refused(error, "not_found")) throw error;
      });
      await onward();
    } catch (error) {
      if (!refused(error, "match_begun")) throw error;
      notify(t("anyone.found"));
      await redraw();
    } finally {
      leaving = false;
      moveOn();
    }
  }
  const offer = h("div", { role: "status" });
  const began = Date.now();
  signal.addEventListener("abort", () => isAt(first.id) || noteStopped(first.id));
  every(1e3, signal, () => {
    if (wasSearching(first.id)) noteSearching(first.id);
    if (offer.hasChildNodes() || Date.now() - began < OFFER_AFTER_MS) return;
    fill(
      offer,
      rivalOffer(game, rival, () => leave(() => playRivals(game, rival, rivals)))
    );
  });
  return searching(game, offer, () => leave(() => go("/alguien", { replace: true })));
}
function searching(game, offer, stop) {
  return page(
    t("anyone.searching"),
    "narrow",
    h(
      "div",
      "paper stack centred",
      h("div", "fan waiting", [null, null, null].map(cardPicture)),
      h("p", {}, t(`game.${nameOfGame(game)}`)),
      h("p", "hint", t("anyone.stay"))
    ),
    offer,
    button(t("anyone.cancel"), stop, "ghost")
  );
}
function rivalOffer({ seats }, rival, accept) {
  const pairs = seats > 2 ? ".pairs" : "";
  return h(
    "div",
    "paper seat-offer",
    portrait({ picture: `rivals/${rival.id}` }),
    h("p", {}, h("strong", {}, t("anyone.alone")), t(`anyone.offer${pairs}`, rival)),
    button(t(`anyone.accept${pairs}`), accept, "primary")
  );
}
function playRivals({ ruleset, seats }, rival, rivals) {
  if (ruleset === "temporada") return startMatch(rival.id);
  return startTable({ ruleset, others: seats > 2 ? threeRivals(rival.level, rivals) : [rival.id] });
}

export {
  lapsed,
  search
};
