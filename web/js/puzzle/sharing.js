// The result, to send to others. It names no card.

import { isOnlyHere, PUBLIC_URL } from "../address.js";
import { h } from "../dom.js";
import { dateOf, t } from "../i18n.js";
import { button, copyBox, joinPrompt, openDialog } from "../widgets.js";

/** @import { Attempt } from "./attempt.js" */

/** "3 de enero". A puzzle's id is its date, wherever the reader is. @param {string} id */
export function dayOf(id) {
  return dateOf(Date.parse(id) / 1000, { day: "numeric", month: "long", timeZone: "UTC" });
}

/** @param {Attempt} attempt */
export function openSharing({ progress: { id, tries }, isSolved, streak }) {
  const squares = tries.map(({ correct }) => (correct ? "🟩" : "🟥")).join("");
  const how = !isSolved ? "unsolved" : tries.length === 1 ? "first" : "later";
  const text = [
    t("puzzle.result.title", { day: dayOf(id) }),
    `${squares} ${t(`puzzle.result.${how}`, { n: tries.length })}`,
    streak?.days && t("puzzle.streak", { n: streak.days }),
    `${PUBLIC_URL}/reto`,
  ]
    .filter(Boolean)
    .join("\n");
  const title = t("puzzle.result");
  const field = h(
    "textarea",
    { class: "result", readonly: true, rows: 5, "aria-label": title },
    text,
  );
  // Sharing rejects when the player closes the sheet, which is no failure.
  const send = () => navigator.share({ text }).catch(() => {});
  openDialog(
    title,
    copyBox(field, "result", "share" in navigator && button(t("share.send"), send)),
    isOnlyHere() && h("p", "only-here", t("share.only_here")),
    streak
      ? streak.longest > 0 && h("p", "join", t("puzzle.longest", { n: streak.longest }))
      : joinPrompt(t("puzzle.guest_note")),
  );
}
