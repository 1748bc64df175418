// A recovery code is given only once, so this tab holds it until the player has saved it.

import { ApiError } from "cuarenta-client";
import { PUBLIC_URL, pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { go } from "../router.js";
import { onSessionChange, username } from "../session.js";
import { load, save } from "../storage.js";
import { button, copyBox, downloadLink, link, message, page } from "../widgets.js";

/** @import { Visit } from "../types.js" */

/** @typedef {{owner: string | null, code: string, onward: string}} Held */

/** It opens the account, so it is never stored where it would outlast the tab.
 * @returns {Held | null} */
const held = () => load("code", null, "sessionStorage");

/** @param {Held | null} next */
const hold = (next) => save("code", next, "sessionStorage");

const unsavedCode = () => (held()?.owner === username() ? held() : null);

/** @param {string | null} name */
const folded = (name) => name?.trim().normalize("NFC").toLowerCase();

/** Whether this browser asked for the account's last code, and the player never said that they
 * had saved it. The server knows only that it gave one. */
export const codeWentUnsaved = () => load("code_due", "") === folded(username());

/** Send a request whose answer brings a code, and remember that in case the answer is lost.
 * @template T @param {string | null} owner @param {() => Promise<T>} send */
export async function askingForCode(owner, send) {
  const before = load("code_due", "");
  save("code_due", folded(owner));
  try {
    return await send();
  } catch (error) {
    if (error instanceof ApiError && error.status >= 400 && error.status < 500)
      save("code_due", before);
    throw error;
  }
}

/** On any screen but the code's own, say that it is still to be saved. */
export function remindOfCode() {
  const action = { href: "/codigo", label: t("code.see") };
  const isDue = unsavedCode() && pathOf() !== action.href;
  setAlert("code", isDue ? { text: t("code.unsaved"), action } : null);
}

onSessionChange(({ cause, before }) => {
  const code = held();
  if (!code || code.owner !== before) return;
  if (cause === "renamed") hold({ ...code, owner: username() });
  else if (before !== username()) hold(null);
});

/** @param {string} code @param {string} onward The path to go on to afterwards. */
export function showRecoveryCode(code, onward) {
  hold({ owner: username(), code, onward });
  return go("/codigo", { replace: true });
}

/** @param {Visit} visit */
export function recoveryCode({ signal }) {
  const unsaved = unsavedCode();
  if (!unsaved)
    return message(t("code.title"), t("code.gone"), link("/cuenta", t("account.title")));
  const { code, onward } = unsaved;
  const note = t("code.file", { name: username(), code, url: `${PUBLIC_URL}/recuperar` });
  const file = new File([note], "cuarenta.txt", { type: "text/plain;charset=utf-8" });
  const done = () => {
    hold(null);
    save("code_due", "");
    return go(onward, { replace: true });
  };
  return page(
    t("code.title"),
    "narrow",
    h(
      "div",
      "paper stack",
      h("p", {}, t("code.lead")),
      copyBox(
        h("textarea", { class: "code", readonly: true, "aria-label": t("code.title") }, code),
        "code",
        downloadLink(file, t("code.download"), signal),
      ),
      h("p", "hint", t("code.once")),
      button(t("code.saved"), done, "big"),
    ),
  );
}
