// The way to challenge somebody whom a screen names. The form is fetched when it is pressed.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { fetched } from "../lazy.js";
import { username } from "../session.js";
import { button } from "../widgets.js";

/** Null where there is nobody to challenge: a guest, a rival, or the reader.
 * @param {string | null | undefined} name @param {string} [ruleset] The one proposed.
 * @param {{look?: string, brief?: boolean}} [options] `brief` is for beside the name. */
export function challengeButton(name, ruleset, { look, brief } = {}) {
  if (!name || name === username()) return null;
  const open = async () => (await fetched(import("./sending.js"))).askToChallenge(name, ruleset);
  const whole = t("challenge.whom", { name });
  const element = button(brief ? t("account.challenge") : h("span", {}, whole), open, look);
  element.classList.add("challenge");
  if (brief) element.ariaLabel = whole;
  return element;
}
