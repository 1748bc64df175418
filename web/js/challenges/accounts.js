// The accounts that played a match, each with the ways to its profile and to a challenge.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { profilePath } from "../players.js";
import { challengeButton } from "./button.js";
import "../text/challenges.js";

/** @import { Player } from "../types.js" */

/** Null if there is nobody to challenge. @param {Player[]} players @param {string} ruleset */
export function accountsAt(players, ruleset) {
  const rows = players.flatMap(({ username: name }) => {
    const challenge = challengeButton(name, ruleset, { brief: true });
    if (!name || !challenge) return [];
    return h(
      "li",
      "with-challenge",
      h("a", { href: profilePath(name) }, h("bdi", {}, name)),
      challenge,
    );
  });
  if (!rows.length) return null;
  return h("section", "paper stack", h("h2", {}, t("challenge.players")), h("ul", "stack", rows));
}
