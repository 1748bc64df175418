import { ApiError } from "../connection.js";
import { h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { go } from "../router.js";
import { api, enter, forgetSession, refused, username } from "../session.js";
import { button, notify, openDialog, page } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export const signIn = (visit) => doorway(visit, "sign_in");
/** @param {Visit} visit */
export const signUp = (visit) => doorway(visit, "sign_up");

/** @param {Visit} visit @param {"sign_in" | "sign_up"} way */
function doorway({ query }, way) {
  const isNew = way === "sign_up";
  const onward = query.get("luego")?.match(/^(\/[\w-]+)+$/)?.[0] ?? "/";
  const fields = [
    field("username", t("account.username"), "username", isNew && t("account.username.hint")),
    isNew
      ? field("password", t("account.password"), "new-password", t("account.password.hint"))
      : field("password", t("account.password"), "current-password"),
  ];
  const entry = form(fields, t(`account.${way}`), async (credentials) => {
    await enter(isNew ? "/v1/accounts" : "/v1/sessions", credentials).catch((error) => {
      throw refused(error, "unauthorized") ? new ApiError({ code: "wrong_credentials" }) : error;
    });
    go(onward, { replace: true });
    notify(t("account.welcome", { name: username() }));
  });
  const other = h(
    "a",
    { href: (isNew ? "/entrar" : "/registro") + location.search },
    t(`account.${way}.other`),
  );
  return page(
    t(`account.${way}`),
    "narrow",
    h("div", "paper stack", h("p", {}, t(`account.${way}.lead`)), entry, other),
  );
}

export async function account() {
  const me = await api("GET", "/v1/me");
  if (me.guest) throw new ApiError({ code: "unauthorized" });
  const fields = [
    field("password", t("account.current_password"), "current-password"),
    field("new_password", t("account.new_password"), "new-password", t("account.password.hint")),
  ];
  const change = form(fields, t("account.change"), async (passwords) => {
    await api("PUT", "/v1/me/password", passwords);
    change.reset();
    notify(t("account.changed"));
  });
  return page(
    t("account.title"),
    "narrow",
    h(
      "section",
      "paper stack",
      h("h2", {}, h("bdi", {}, me.username)),
      button(t("account.sign_out"), signOut),
    ),
    h("section", "paper stack", h("h2", {}, t("account.change")), change),
    button(t("account.delete"), askToDelete, "ghost"),
  );
}

async function signOut() {
  await api("DELETE", "/v1/sessions/current").catch((error) => {
    if (!refused(error, "unauthorized")) throw error;
  });
  leave(t("account.signed_out"));
}

function askToDelete() {
  const fields = [field("password", t("account.password"), "current-password")];
  const confirm = form(fields, t("account.delete.confirm"), async (password) => {
    await api("DELETE", "/v1/me", password);
    dialog.close(); // While it is open, a screen reader hears nothing behind it.
    leave(t("account.deleted"));
  });
  const dialog = openDialog(t("account.delete"), h("p", {}, t("account.delete.warning")), confirm);
}

/** @param {string} farewell */
function leave(farewell) {
  forgetSession();
  go("/");
  notify(farewell);
}

/** @param {string} name @param {string} label @param {string} autocomplete @param {Child} [hint] */
function field(name, label, autocomplete, hint) {
  const type = name === "username" ? "text" : "password";
  const input = h("input", { name, type, autocomplete, required: true, autocapitalize: "none" });
  return h("label", "field", h("span", {}, label), input, hint && h("small", "hint", hint));
}

/** A form whose faults are told in the player's language, not the browser's.
 * @param {HTMLElement[]} fields @param {string} label
 * @param {(values: Record<string, string>) => Promise<void>} send */
function form(fields, label, send) {
  const fault = h("p", { class: "fault", role: "alert" });
  const submit = h("button", "button primary", label);
  const element = h(
    "form",
    { class: "stack", novalidate: true, method: "post" },
    fields,
    fault,
    submit,
  );
  const inputs = [...element.querySelectorAll("input")];
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    fault.textContent = "";
    for (const input of inputs) input.ariaInvalid = null;
    try {
      const empty = inputs.find((input) => !input.value);
      if (empty) throw new ApiError({ code: "empty", field: empty.name });
      await send(Object.fromEntries(inputs.map(({ name, value }) => [name, value])));
    } catch (error) {
      fault.textContent = explain(error);
      const culprit = inputs.find(({ name }) => error instanceof ApiError && name === error.field);
      if (culprit) culprit.ariaInvalid = "true";
      (culprit ?? inputs[0]).focus();
    }
    submit.ariaBusy = null;
  });
  return element;
}
