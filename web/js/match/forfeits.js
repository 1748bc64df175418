// A match that was forfeited or declined while its table was not on show is announced until the
// player has seen its ending, or has closed the alert.

import { pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { t } from "../i18n.js";
import { hasSession, username } from "../session.js";
import { load, save } from "../storage.js";
import { button } from "../widgets.js";

/** @import { View } from "../types.js" */
/** @typedef {{id: string, player: string | null, isOwn: boolean, isDeleted: boolean}} Ending */
/** @typedef {(typeof KINDS)[number]} Kind */

/** Each kind has an alert of its own, so that a decline never hides a lost match. */
const KINDS = /** @type {const} */ (["forfeit", "declined"]);

/** Only the latest of a kind is told, since the history has the others.
 * @param {Kind} kind @returns {Ending | null} */
const stored = (kind) => load(kind, null);

/** @param {string} id An ended match's. @param {View | null} view Null if it is deleted by now. */
export function noteEndedAway(id, view) {
  const { cause = "", result = "" } = view?.outcome ?? {};
  const isOwn = result === "abandoned";
  // A match that was played out, called off, or left on another device is no news.
  const isNews = ["timed_out", "no_show", "ruling", "voided"].includes(cause);
  const ending = { id, player: username(), isOwn, isDeleted: !view };
  if (view?.declined) save("declined", ending);
  else if (!view || isNews || (cause === "left" && !isOwn)) save("forfeit", ending);
}

export function tellOfForfeit() {
  for (const kind of KINDS) tellOf(kind);
}

/** @param {Kind} kind */
function tellOf(kind) {
  if (pathOf() === `/mesa/${stored(kind)?.id}`) save(kind, null);
  const ending = stored(kind);
  if (!ending || !hasSession() || ending.player !== username()) return setAlert(kind, null);
  const action = { href: `/mesa/${ending.id}`, label: t("alert.to_ending") };
  function dismiss() {
    save(kind, null);
    tellOf(kind);
  }
  setAlert(kind, {
    text: t(kind === "declined" || ending.isOwn ? `alert.${kind}` : "alert.ended"),
    action: ending.isDeleted ? undefined : action,
    control: button(t("close"), dismiss),
  });
}
