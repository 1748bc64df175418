// A match that was forfeited or declined while its table was not on show is announced until the
// player has seen its ending, or has closed the alert.

import { pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { t } from "../i18n.js";
import { hasSession, username } from "../session.js";
import { load, save } from "../storage.js";
import { button } from "../widgets.js";

/** @import { View } from "../types.js" */
/** @typedef {{id: string, player: string | null, isOwn: boolean, isDeleted: boolean,
 *   isDeclined?: boolean}} Forfeit */

/** Only the latest is told, since the history has the others. @returns {Forfeit | null} */
const stored = () => load("forfeit", null);

/** @param {string} id An ended match's. @param {View | null} view Null if it is deleted by now. */
export function noteEndedAway(id, view) {
  const { cause = "", result = "" } = view?.outcome ?? {};
  const isOwn = result === "abandoned";
  // A match that was played out, called off, or left on another device is no news.
  const isNews = ["timed_out", "no_show", "ruling", "voided"].includes(cause);
  const isDeclined = view?.declined;
  if (!view || isNews || isDeclined || (cause === "left" && !isOwn))
    save("forfeit", { id, player: username(), isOwn, isDeleted: !view, isDeclined });
}

export function tellOfForfeit() {
  if (pathOf() === `/mesa/${stored()?.id}`) save("forfeit", null);
  const forfeit = stored();
  if (!forfeit || !hasSession() || forfeit.player !== username()) return setAlert("forfeit", null);
  const ending = { href: `/mesa/${forfeit.id}`, label: t("alert.to_ending") };
  setAlert("forfeit", {
    text: t(
      forfeit.isDeclined ? "alert.declined" : forfeit.isOwn ? "alert.forfeit" : "alert.ended",
    ),
    action: forfeit.isDeleted ? undefined : ending,
    control: button(t("close"), dismiss),
  });
}

function dismiss() {
  save("forfeit", null);
  tellOfForfeit();
}
