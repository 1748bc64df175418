// A part of a screen that could not be loaded says so: it never passes for an empty one.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { whenReachable } from "./outage.js";
import { refresh } from "./router.js";
import { hasSession, isSignedOut } from "./session.js";
import { button } from "./widgets.js";

/** Read something of the player's that a screen can do without. For a visitor, or once the
 * session has ended, there is no `answer` and no failure.
 * @template Answer @param {() => Promise<Answer>} read
 * @returns {Promise<{answer?: Answer, failed: boolean}>} */
export async function optional(read) {
  try {
    return { answer: hasSession() ? await read() : undefined, failed: false };
  } catch (error) {
    return { failed: !isSignedOut(error) };
  }
}

/** Stands in for the missing part, and loads the screen again when the server is back.
 * @param {string} text @param {AbortSignal} signal */
export function failureNote(text, signal) {
  whenReachable(signal, refresh);
  return h("div", "paper stack", h("p", "fault", text), button(t("error.retry"), refresh));
}
