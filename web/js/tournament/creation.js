// The form that makes a tournament.

import { ApiError, randomText } from "cuarenta-client";
import { h } from "../dom.js";
import { GAMES, gameChoice, segments } from "../games.js";
import { t } from "../i18n.js";
import { go } from "../router.js";
import { server } from "../session.js";
import { textForm } from "./form.js";
import "../text/organising.js";
import "../text/strangers.js";
import "../text/tournaments.js";

/** @import { GameName } from "../games.js" */

const FORMATS = /** @type {const} */ (["knockout", "swiss"]);
const MOST_ROUNDS = 20;
/** The usual clock is the server's. The relaxed one is for a room where people talk. */
const CLOCKS = { usual: {}, relaxed: { turn_seconds: 90, reserve_seconds: 300 } };

export function creationForm() {
  /** @type {{game: GameName, format: (typeof FORMATS)[number], best_of: 1 | 3,
   *   manual: boolean, clock: keyof typeof CLOCKS, listed: boolean}} */
  const chosen = {
    game: "pairs",
    format: "knockout",
    best_of: 1,
    manual: true,
    clock: "usual",
    listed: false,
  };
  const counts = Array.from({ length: MOST_ROUNDS }, (_, index) => h("option", {}, index + 1));
  const rounds = h("select", {}, h("option", { value: "" }, t("create.rounds.usual")), counts);
  const roundsField = h("label", "field", h("span", {}, t("create.rounds")), rounds);
  const [aboutGame, aboutFormat, aboutClock] = [h("p", "hint"), h("p", "hint"), h("p", "hint")];
  const aboutListing = h("p", "hint");
  /** By request, its idempotency key: an answer may be lost, and the form sent again.
   * @type {Map<string, string>} */
  const keys = new Map();

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    aboutGame.textContent = t(`game.${chosen.game}`);
    aboutFormat.textContent = t(`format.${chosen.format}.about`);
    aboutClock.textContent = t(`clock.${chosen.clock}.about`, CLOCKS[chosen.clock]);
    aboutListing.textContent = t(chosen.listed ? "listed.yes.about" : "listed.no.about");
    roundsField.hidden = chosen.format !== "swiss";
  }

  /** @param {string} name */
  async function create(name) {
    if (!name) throw new ApiError({ code: "invalid_request", field: "name" });
    const { game, format, best_of, manual, clock, listed } = chosen;
    const count = format === "swiss" && rounds.value ? Number(rounds.value) : undefined;
    const terms = {
      name,
      format,
      ...GAMES[game],
      ...CLOCKS[clock],
      best_of,
      manual,
      listed,
      rounds: count,
      cut: true,
    };
    const key = keys.get(JSON.stringify(terms)) ?? randomText();
    keys.set(JSON.stringify(terms), key);
    await go(`/torneo/${(await server.createTournament(terms, { key })).id}`);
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
      (format) => choose({ format }),
    ),
    aboutFormat,
    roundsField,
    segments(
      "best_of",
      t("create.best_of"),
      /** @type {const} */ ([1, 3]),
      (n) => t(n > 1 ? "best_of.3" : "best_of.1"),
      1,
      (best_of) => choose({ best_of }),
    ),
    segments(
      "manual",
      t("create.manual"),
      [true, false],
      (manual) => t(manual ? "manual.yes" : "manual.no"),
      chosen.manual,
      (manual) => choose({ manual }),
    ),
    segments(
      "clock",
      t("create.clock"),
      /** @type {const} */ (["usual", "relaxed"]),
      (name) => t(`clock.${name}`),
      chosen.clock,
      (clock) => choose({ clock }),
    ),
    aboutClock,
    segments(
      "listed",
      t("create.listed"),
      [false, true],
      (listed) => t(listed ? "listed.yes" : "listed.no"),
      chosen.listed,
      (listed) => choose({ listed }),
    ),
    aboutListing,
  ]);
  return h("section", "paper stack", h("h2", {}, t("create.title")), form);
}
