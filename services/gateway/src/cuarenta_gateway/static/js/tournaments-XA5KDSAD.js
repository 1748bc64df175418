import {
  accountNeeded,
  textForm,
  titleOf
} from "./chunk-FFL6BJKU.js";
import "./chunk-OOBJ6O6M.js";
import "./chunk-XJA7BLG5.js";
import {
  GAMES,
  gameChoice,
  segments
} from "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-ERIPMBPE.js";
import "./chunk-7GHE7P6V.js";
import {
  failureNote,
  optional
} from "./chunk-FQQ7K3CC.js";
import {
  go
} from "./chunk-GTHZ35A3.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  page
} from "./chunk-KP67M3JX.js";
import {
  api,
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  dateOf,
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  randomText
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/tournament/creation.js
var FORMATS = (
  /** @type {const} */
  ["knockout", "swiss"]
);
var MOST_ROUNDS = 20;
var CLOCKS = { usual: {}, relaxed: { turn_seconds: 90, reserve_seconds: 300 } };
function creationForm() {
  const chosen = { game: "pairs", format: "knockout", best_of: 1, manual: true, clock: "usual" };
  const counts = Array.from({ length: MOST_ROUNDS }, (_, index) => h("option", {}, index + 1));
  const rounds = h("select", {}, h("option", { value: "" }, t("create.rounds.usual")), counts);
  const roundsField = h("label", "field", h("span", {}, t("create.rounds")), rounds);
  const [aboutGame, aboutFormat, aboutClock] = [h("p", "hint"), h("p", "hint"), h("p", "hint")];
  const keys = /* @__PURE__ */ new Map();
  function choose(change) {
    Object.assign(chosen, change);
    aboutGame.textContent = t(`game.${chosen.game}`);
    aboutFormat.textContent = t(`format.${chosen.format}.about`);
    aboutClock.textContent = t(`clock.${chosen.clock}.about`, CLOCKS[chosen.clock]);
    roundsField.hidden = chosen.format !== "swiss";
  }
  async function create(name) {
    if (!name) throw new ApiError({ code: "invalid_request", field: "name" });
    const { game, format, best_of, manual, clock } = chosen;
    const count = format === "swiss" && rounds.value ? Number(rounds.value) : void 0;
    const terms = {
      name,
      format,
      ...GAMES[game],
      ...CLOCKS[clock],
      best_of,
      manual,
      rounds: count,
      cut: true
    };
    const key = keys.get(JSON.stringify(terms)) ?? randomText();
    keys.set(JSON.stringify(terms), key);
    await go(`/torneo/${(await api("POST", "/v1/tournaments", terms, key)).id}`);
  }
  choose({});
  const form = textForm(t("create.name"), t("create.submit"), create, [
    gameChoice(chosen.game, (game) => choose({ game })),
    aboutGame,
    segments(
      "format",
      t("create.format"),
      FORMATS,
      (name) => t(`format.${name}`),
      chosen.format,
      (format) => choose({ format })
    ),
    aboutFormat,
    roundsField,
    segments(
      "best_of",
      t("create.best_of"),
      [1, 3],
      (n) => t(n > 1 ? "best_of.3" : "best_of.1"),
      1,
      (best_of) => choose({ best_of })
    ),
    segments(
      "manual",
      t("create.manual"),
      [true, false],
      (manual) => t(manual ? "manual.yes" : "manual.no"),
      chosen.manual,
      (manual) => choose({ manual })
    ),
    segments(
      "clock",
      t("create.clock"),
      /** @type {const} */
      ["usual", "relaxed"],
      (name) => t(`clock.${name}`),
      chosen.clock,
      (clock) => choose({ clock })
    ),
    aboutClock
  ]);
  return h("section", "paper stack", h("h2", {}, t("create.title")), form);
}

// web/js/screens/tournaments.js
async function tournaments({ signal }) {
  const own = username() ? await optional("/v1/me/tournaments") : null;
  const all = own?.answer?.tournaments ?? [];
  const going = all.filter(({ status }) => status === "open" || status === "running");
  const past = all.filter((each) => !going.includes(each));
  return page(
    t("tournaments.title"),
    "narrow",
    h("p", "lead", t("tournaments.lead")),
    own?.failed && failureNote(t("tournaments.failed"), signal),
    going.length > 0 && h("ol", "matches", going.map(row)),
    username() ? creationForm() : h("div", "paper stack", accountNeeded(t("tournaments.account"))),
    past.length > 0 && h("h2", {}, t("tournaments.past")),
    past.length > 0 && h("ol", "matches", past.map(row))
  );
}
function row(summary) {
  const { id, status, created_at } = summary;
  const about = `${t(`tournament.${status}`)} · ${dateOf(created_at, { dateStyle: "medium" })}`;
  const words = h("span", {}, h("bdi", {}, titleOf(summary)), h("small", {}, about));
  return h("li", {}, h("a", { class: "paper", href: `/torneo/${id}` }, words));
}
export {
  tournaments
};
