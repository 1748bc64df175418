import {
  field,
  form,
  newPasswordField
} from "./chunk-2Q4ISDVF.js";
import "./chunk-DG2IBLPT.js";
import {
  askingForCode,
  showRecoveryCode
} from "./chunk-7IR47P3H.js";
import {
  go
} from "./chunk-GTHZ35A3.js";
import "./chunk-4QJKNHC3.js";
import {
  agrees,
  link,
  notify,
  page
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  isSignedOut,
  refused,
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
  Connection,
  load,
  randomText,
  save
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/entry.js
var PATHS = { sign_in: "/entrar", sign_up: "/registro", recover: "/recuperar" };
var connection = (token) => Object.assign(new Connection(server.origin, token), { onTrouble: server.onTrouble });
var isGuest = () => hasSession() && !username();
function signIn(visit) {
  const fields = [nameField(), field("password", t("account.password"), "current-password")];
  const admit = byCredentials("/v1/sessions", "wrong_credentials");
  return entry(visit, "sign_in", fields, admit, ["recover", "sign_up"]);
}
function recover(visit) {
  const fields = [
    nameField(),
    field("code", t("code.title"), "off"),
    newPasswordField("password", t("account.new_password"))
  ];
  return entry(visit, "recover", fields, byCredentials("/v1/recoveries", "wrong_code"), [
    "sign_in"
  ]);
}
function signUp(visit) {
  const fields = [
    nameField(t("account.username.hint")),
    newPasswordField("password", t("account.password"))
  ];
  return entry(visit, "sign_up", fields, makeAccount, ["sign_in"]);
}
async function makeAccount(values) {
  const attempt = load("sign_up", { key: randomText(), guestToken: null }, "sessionStorage");
  if (isGuest()) attempt.guestToken = server.token;
  save("sign_up", attempt, "sessionStorage");
  const { key, guestToken } = attempt;
  if (guestToken) {
    try {
      const answer = await connection(guestToken).request("POST", "/v1/me/account", values, key);
      return { ...answer, wasGuest: true };
    } catch (error) {
      if (!refused(error, "unauthorized")) throw error;
    }
  }
  return connection().request("POST", "/v1/accounts", values, key);
}
var nameField = (hint) => field("username", t("account.username"), "username", hint);
function byCredentials(path, code) {
  return (values, key) => connection().request("POST", path, values, key).catch((error) => {
    throw refused(error, "unauthorized") ? new ApiError({ code }) : error;
  });
}
function entry({ query }, way, fields, admit, others) {
  const onward = query.get("luego")?.match(/^(\/[\w-]+)+$/)?.[0] ?? "/";
  const keepsSeats = way === "sign_up" && isGuest();
  let mayLeaveSeats = keepsSeats;
  const element = form(way, fields, async (values, key) => {
    const isSame = values.username.trim().toLowerCase() === username()?.toLowerCase();
    mayLeaveSeats ||= !isSame && await agreesToLeaveSeats();
    if (!mayLeaveSeats && !isSame) return;
    const send = () => admit(values, key);
    const admission = way === "sign_in" ? send() : askingForCode(values.username, send);
    const { token, recovery_code, wasGuest } = await admission;
    const me = await connection(token).request("GET", "/v1/me");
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
      h("a", { href: "/privacidad" }, t("privacy.title"))
    )
  );
}
async function agreesToLeaveSeats() {
  if (!hasSession()) return true;
  const { matches } = await api("GET", "/v1/me/matches?status=live").catch((error) => {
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
    isGuest() && link(PATHS.sign_up + location.search, t("account.sign_up"))
  );
}
export {
  recover,
  signIn,
  signUp
};
