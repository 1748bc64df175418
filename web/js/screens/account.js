import { ApiError } from "cuarenta-client";
import { field, form, newPasswordField } from "../account/form.js";
import { challengeSetting } from "../challenges/setting.js";
import { h } from "../dom.js";
import { optional } from "../failures.js";
import { t } from "../i18n.js";
import { retryAfter } from "../outage.js";
import { profilePath } from "../players.js";
import { go } from "../router.js";
import { apart, server, setSession, username } from "../session.js";
import { button, downloadLink, link, notify, openDialog, page, whileOpen } from "../widgets.js";
import { askingForCode, codeWentUnsaved, showRecoveryCode } from "./code.js";

/** Drawn without waiting for the server, so that signing out works offline.
 * @param {import("../types.js").Visit} visit */
export function account({ signal }) {
  const name = username();
  if (!name) throw new ApiError({ code: "unauthorized" });
  const fields = [
    field("password", t("account.current_password"), "current-password"),
    newPasswordField("new_password", t("account.new_password")),
  ];
  const change = form("change", fields, async (passwords, key) => {
    await server.changePassword(passwords, { key });
    change.reset();
    notify(t("account.changed"));
  });
  const codeState = h("p", {}, t("account.code"));
  optional(() => server.profile()).then(({ answer }) => {
    if (!answer) return;
    const state = !answer.has_recovery_code ? "none" : codeWentUnsaved() ? "unsaved" : "has";
    codeState.append(" ", t(`account.code.${state}`));
  });
  return page(
    t("account.title"),
    "narrow",
    h(
      "section",
      "paper stack",
      h("h2", {}, h("bdi", {}, name)),
      link(profilePath(name), t("account.profile")),
      button(t("account.sign_out"), signOut),
    ),
    challengeSetting(signal),
    h("section", "paper stack", h("h2", {}, t("account.change")), change),
    h(
      "section",
      "paper stack",
      h("h2", {}, t("code.title")),
      codeState,
      button(t("account.code.new"), askForCode),
    ),
    h(
      "section",
      "paper stack",
      button(t("account.export"), download),
      h("a", { href: "/privacidad" }, t("privacy.title")),
    ),
    button(t("account.delete"), askToDelete, "ghost"),
  );
}

async function download() {
  const data = JSON.stringify(await server.exportAccount());
  const file = new File([data], "cuarenta.json", { type: "application/json" });
  downloadLink(file, "", AbortSignal.timeout(60_000)).click();
}

/** The browser forgets the token at once, and the server is told when it can be reached. */
function signOut() {
  const old = apart(server.token);
  const revoke = () => {
    old.signOut().catch((error) => retryAfter(error, new AbortController().signal, revoke));
  };
  revoke();
  leave(t("account.signed_out"));
}

function askForCode() {
  const [title, warning] = [t("account.code.new"), t("account.code.warning")];
  const dialog = askForPassword("code.make", title, warning, async (password, key) => {
    const send = () => server.replaceRecoveryCode(password, { key, ...whileOpen(dialog) });
    const { recovery_code } = await askingForCode(username(), send);
    await showRecoveryCode(recovery_code, "/cuenta");
  });
}

function askToDelete() {
  const [title, warning] = [t("account.delete"), t("account.delete.warning")];
  const dialog = askForPassword("delete.confirm", title, warning, async (password, key) => {
    await server.deleteAccount(password, { key, ...whileOpen(dialog) });
    dialog.close(); // While it is open, a screen reader hears nothing behind it.
    leave(t("account.deleted"));
  });
}

/** @param {Parameters<typeof form>[0]} purpose @param {string} title @param {string} warning
 * @param {(values: {password: string}, key: string) => Promise<unknown>} send */
function askForPassword(purpose, title, warning, send) {
  const fields = [field("password", t("account.password"), "current-password")];
  return openDialog(title, h("p", {}, warning), form(purpose, fields, send));
}

/** @param {string} farewell */
function leave(farewell) {
  setSession(null);
  go("/");
  notify(farewell);
}
