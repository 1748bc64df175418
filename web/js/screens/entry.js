// The three ways into an account: signing in, signing up, and a recovery code.

import { ApiError, randomText } from "cuarenta-client";
import { field, form, newPasswordField } from "../account/form.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { go } from "../router.js";
import {
  apart,
  hasSession,
  isSignedOut,
  refused,
  server,
  setSession,
  username,
} from "../session.js";
import { load, save } from "../storage.js";
import { agrees, link, notify, page } from "../widgets.js";
import { askingForCode, showRecoveryCode } from "./code.js";
import "../text/entry.js";

/** @import { NewAccount } from "cuarenta-client" */
/** @import { Field } from "../account/form.js" */
/** @import { Visit } from "../types.js" */
/** @typedef {"sign_in" | "sign_up" | "recover"} Way */
/** @typedef {{token: string, recovery_code?: string, wasGuest?: boolean}} Admission */

const PATHS = { sign_in: "/entrar", sign_up: "/registro", recover: "/recuperar" };

const isGuest = () => hasSession() && !username();

/** @param {Visit} visit */
export function signIn(visit) {
  const fields = [nameField(), field("password", t("account.password"), "current-password")];
  return entry(visit, "sign_in", fields, ["recover", "sign_up"], (values, key) =>
    apart().signIn(values, { key }).catch(unauthorizedAs("wrong_credentials")),
  );
}

/** @param {Visit} visit */
export function recover(visit) {
  const fields = [
    nameField(),
    field("code", t("code.title"), "off"),
    newPasswordField("password", t("account.new_password")),
  ];
  return entry(visit, "recover", fields, ["sign_in"], (values, key) =>
    apart().recover(values, { key }).catch(unauthorizedAs("wrong_code")),
  );
}

/** @param {Visit} visit */
export function signUp(visit) {
  const fields = [
    nameField(t("account.username.hint")),
    newPasswordField("password", t("account.password")),
  ];
  return entry(visit, "sign_up", fields, ["sign_in"], makeAccount);
}

/** If the answer is lost, only the same key and the same guest's token get it again. The first
 * attempt has ended that guest's session, so the tab keeps both until it has signed somebody in.
 * @param {NewAccount} values @returns {Promise<Admission>} */
async function makeAccount(values) {
  /** @type {{key: string, guestToken: string | null}} */
  const attempt = load("sign_up", { key: randomText(), guestToken: null }, "sessionStorage");
  if (isGuest()) attempt.guestToken = server.token;
  save("sign_up", attempt, "sessionStorage");
  const { key, guestToken } = attempt;
  if (guestToken) {
    try {
      const answer = await apart(guestToken).becomeAccount(values, { key });
      return { ...answer, wasGuest: true };
    } catch (error) {
      if (!refused(error, "unauthorized")) throw error;
    }
  }
  return apart().signUp(values, { key });
}

/** @param {string} [hint] */
const nameField = (hint) => field("username", t("account.username"), "username", hint);

/** @param {string} code What a 401 means at this form. @returns {(error: unknown) => never} */
const unauthorizedAs = (code) => (error) => {
  throw refused(error, "unauthorized") ? new ApiError({ code }) : error;
};

/** @template {string} Name
 * @param {Visit} visit @param {Way} way @param {Field<Name | "username">[]} fields
 * @param {Way[]} others The ways to link to.
 * @param {(values: Record<Name | "username", string>, key: string) => Promise<Admission>} admit */
function entry({ query }, way, fields, others, admit) {
  const onward = query.get("luego")?.match(/^(\/[\w-]+)+$/)?.[0] ?? "/";
  const keepsSeats = way === "sign_up" && isGuest();
  let mayLeaveSeats = keepsSeats;
  const element = form(way, fields, async (values, key) => {
    const isSame = values.username.trim().toLowerCase() === username()?.toLowerCase();
    mayLeaveSeats ||= !isSame && (await agreesToLeaveSeats());
    if (!mayLeaveSeats && !isSame) return;
    const send = () => admit(values, key);
    const admission = way === "sign_in" ? send() : askingForCode(values.username, send);
    const { token, recovery_code, wasGuest } = await admission;
    const me = await apart(token).profile();
    save("sign_up", null, "sessionStorage");
    setSession({ token, username: me.username }, wasGuest ? "renamed" : "chosen");
    if (recovery_code) showRecoveryCode(recovery_code, onward);
    else go(onward, { replace: true });
    notify(t("account.welcome", { name: me.username }));
  });
  return page(
    t(`account.${way}`),
    "narrow",
    h(
      "div",
      "paper stack",
      h("p", {}, t(`account.${way}.lead`)),
      keepsSeats && h("p", "hint", t("account.sign_up.guest")),
      element,
      others.map((to) => h("a", { href: PATHS[to] + location.search }, t(`account.${to}.link`))),
      h("a", { href: "/privacidad" }, t("privacy.title")),
    ),
  );
}

/** True at once if the present session has no live match to lose. */
async function agreesToLeaveSeats() {
  if (!hasSession()) return true;
  const { matches } = await server.history({ status: "live" }).catch((error) => {
    if (!isSignedOut(error)) throw error;
    return { matches: [] };
  });
  if (!matches.length) return true;
  const values = { n: matches.length, name: username() };
  return agrees(
    t("home.live"),
    t(isGuest() ? "account.switch.guest" : "account.switch", values),
    t("account.switch.confirm"),
    link(`/mesa/${matches[0].id}`, t("home.resume"), "primary"),
    isGuest() && link(PATHS.sign_up + location.search, t("account.sign_up")),
  );
}
