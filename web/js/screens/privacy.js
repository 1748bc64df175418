// What the site keeps about a player and for how long, and whom to ask.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { server } from "../session.js";
import { page } from "../widgets.js";
import "../text/privacy.js";

const SECTIONS = /** @type {const} */ ([
  "account",
  "matches",
  "challenges",
  "guests",
  "logs",
  "rights",
]);
const DAY_SECONDS = 24 * 3600;

export async function privacy() {
  const { contact, token_seconds, guest_token_seconds } = await server.privacy();
  const days = {
    days: Math.ceil(token_seconds / DAY_SECONDS),
    guestDays: Math.ceil(guest_token_seconds / DAY_SECONDS),
  };
  /** @param {string} title @param {string} text */
  const section = (title, text) =>
    h("section", "paper stack", h("h2", {}, title), h("p", {}, text));
  return page(
    t("privacy.title"),
    "medium",
    h("p", "lead", t("privacy.lead")),
    SECTIONS.map((name) => section(t(`privacy.${name}`), t(`privacy.${name}.text`, days))),
    section(t("privacy.contact"), contact ?? t("privacy.contact.none")),
  );
}
