import "./chunk-3G4WX2JD.js";
import {
  page
} from "./chunk-KP67M3JX.js";
import {
  openly
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/privacy.js
var SECTIONS = (
  /** @type {const} */
  ["account", "matches", "guests", "logs", "rights"]
);
var DAY_SECONDS = 24 * 3600;
async function privacy() {
  const { contact, token_seconds, guest_token_seconds } = await openly("/v1/privacy");
  const days = {
    days: Math.ceil(token_seconds / DAY_SECONDS),
    guestDays: Math.ceil(guest_token_seconds / DAY_SECONDS)
  };
  const section = (title, text) => h("section", "paper stack", h("h2", {}, title), h("p", {}, text));
  return page(
    t("privacy.title"),
    "medium",
    h("p", "lead", t("privacy.lead")),
    SECTIONS.map((name) => section(t(`privacy.${name}`), t(`privacy.${name}.text`, days))),
    section(t("privacy.contact"), contact ?? t("privacy.contact.none"))
  );
}
export {
  privacy
};
