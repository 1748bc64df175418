// The form with which a player challenges an account.

import { ApiError } from "cuarenta-client";
import { field, form } from "../account/form.js";
import { h } from "../dom.js";
import { GAMES, segments } from "../games.js";
import { t } from "../i18n.js";
import { startChallenge } from "../match/seating.js";
import { go } from "../router.js";
import { refused, server } from "../session.js";
import { openDialog, whileOpen } from "../widgets.js";
import "../text/challenges.js";

const GAMES_OF_TWO = /** @type {const} */ (["season", "single"]);

/** @param {string} name @param {string | undefined} ruleset The one proposed. */
export function askToChallenge(name, ruleset) {
  const sending = challengeForm(name, ruleset, () => patience.signal);
  const dialog = openDialog(t("challenge.whom", { name }), sending);
  const patience = whileOpen(dialog);
}

/** @param {string | null} name With null the player types it. @param {string} [ruleset]
 * @param {() => AbortSignal | undefined} [until] Calls the request off. */
export function challengeForm(name, ruleset, until) {
  let game = GAMES_OF_TWO.find((each) => GAMES[each].ruleset === ruleset) ?? "season";
  const about = h("p", "hint");
  /** @param {(typeof GAMES_OF_TWO)[number]} chosen */
  function choose(chosen) {
    game = chosen;
    about.textContent = t(`challenge.about.${game}`);
  }
  choose(game);
  const games = segments(
    "game",
    t("setup.game"),
    GAMES_OF_TWO,
    (each) => t(`setup.${each}`),
    game,
    choose,
  );
  const fields = [
    ...(name === null ? [field("invitee", t("challenge.name"), "off")] : []),
    { name: "game", element: h("div", "stack", games, about) },
  ];
  return form("challenge", fields, async (typed) => {
    const invitee = name ?? typed.invitee;
    try {
      await startChallenge(invitee, GAMES[game].ruleset, until?.());
    } catch (error) {
      const standing = await standingWith(invitee, error);
      if (standing) return go(standing);
      throw refused(error, "not_found")
        ? new ApiError({ code: "not_found", field: "invitee" })
        : error;
    }
  });
}

/** If `error` says that a challenge between the two waits already, the path to it.
 * @param {string} name @param {unknown} error */
async function standingWith(name, error) {
  /** @param {string | null} other */
  const isNamed = (other) =>
    other?.localeCompare(name.trim().replace(/\s+/g, " "), "es", { sensitivity: "accent" }) === 0;
  if (refused(error, "challenged_by_them")) {
    const theirs = (await server.ownInvites()).invites.find(({ host }) => isNamed(host));
    return theirs && `/invitacion/${theirs.code}`;
  }
  if (!refused(error, "already_challenged")) return undefined;
  const { matches } = await server.history({ status: "live" });
  const own = matches.find(({ status, opponent }) => status === "waiting" && isNamed(opponent));
  return own && `/mesa/${own.id}`;
}
