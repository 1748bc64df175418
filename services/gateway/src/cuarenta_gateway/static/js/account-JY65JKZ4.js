import {
  field,
  form,
  newPasswordField
} from "./chunk-2Q4ISDVF.js";
import {
  askingForCode,
  codeWentUnsaved,
  showRecoveryCode
} from "./chunk-7IR47P3H.js";
import {
  optional
} from "./chunk-FQQ7K3CC.js";
import {
  go
} from "./chunk-GTHZ35A3.js";
import {
  retryAfter
} from "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  button,
  downloadLink,
  notify,
  openDialog,
  page,
  whileOpen
} from "./chunk-KP67M3JX.js";
import {
  api,
  server,
  setSession,
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  Connection
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/account.js
function account() {
  if (!username()) throw new ApiError({ code: "unauthorized" });
  const fields = [
    field("password", t("account.current_password"), "current-password"),
    newPasswordField("new_password", t("account.new_password"))
  ];
  const change = form("change", fields, async (passwords, key) => {
    await api("PUT", "/v1/me/password", passwords, key);
    change.reset();
    notify(t("account.changed"));
  });
  const codeState = h("p", {}, t("account.code"));
  optional("/v1/me").then(({ answer }) => {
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
      h("h2", {}, h("bdi", {}, username())),
      button(t("account.sign_out"), signOut)
    ),
    h("section", "paper stack", h("h2", {}, t("account.change")), change),
    h(
      "section",
      "paper stack",
      h("h2", {}, t("code.title")),
      codeState,
      button(t("account.code.new"), askForCode)
    ),
    h(
      "section",
      "paper stack",
      button(t("account.export"), download),
      h("a", { href: "/privacidad" }, t("privacy.title"))
    ),
    button(t("account.delete"), askToDelete, "ghost")
  );
}
async function download() {
  const data = JSON.stringify(await api("GET", "/v1/me/export"));
  const file = new File([data], "cuarenta.json", { type: "application/json" });
  downloadLink(file, "", AbortSignal.timeout(6e4)).click();
}
function signOut() {
  const old = new Connection(server.origin, server.token);
  old.onTrouble = server.onTrouble;
  const revoke = () => {
    old.request("DELETE", "/v1/sessions/current").catch((error) => retryAfter(error, new AbortController().signal, revoke));
  };
  revoke();
  leave(t("account.signed_out"));
}
function askForCode() {
  const [title, warning] = [t("account.code.new"), t("account.code.warning")];
  const dialog = askForPassword("code.make", title, warning, async (...sent) => {
    const send = () => api("POST", "/v1/me/recovery-code", ...sent, whileOpen(dialog));
    const { recovery_code } = await askingForCode(username(), send);
    await showRecoveryCode(recovery_code, "/cuenta");
  });
}
function askToDelete() {
  const [title, warning] = [t("account.delete"), t("account.delete.warning")];
  const dialog = askForPassword("delete.confirm", title, warning, async (...sent) => {
    await api("DELETE", "/v1/me", ...sent, whileOpen(dialog));
    dialog.close();
    leave(t("account.deleted"));
  });
}
function askForPassword(purpose, title, warning, send) {
  const fields = [field("password", t("account.password"), "current-password")];
  return openDialog(title, h("p", {}, warning), form(purpose, fields, send));
}
function leave(farewell) {
  setSession(null);
  go("/");
  notify(farewell);
}
export {
  account
};
