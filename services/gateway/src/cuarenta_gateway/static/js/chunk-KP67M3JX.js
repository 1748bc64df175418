import {
  isCalledOff
} from "./chunk-745DHH25.js";
import {
  h,
  svg
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  t
} from "./chunk-U5YY6NGM.js";
import {
  PUBLIC_URL,
  isOnlyHere,
  pathOf
} from "./chunk-WNJYZBOR.js";

// web/js/icons.js
var STROKES = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-12",
  unknown: "M6 12h12",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  log: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  watch: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  leave: "M6 21V4h12l-3 4 3 4H6",
  home: "M3 11l9-7 9 7M6 10v10h12V10M10 20v-5h4v5",
  rivals: "M10 4l10 2-3 15-10-2zM7 7L3 8l3 11",
  learn: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  standings: "M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5M12 15v5M8 20h8",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l4 2",
  account: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-8 15-8 16 0"
};
function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", props, svg("path", { d: STROKES[name] }));
}

// web/js/widgets.js
var NOTICE_MS = 5e3;
var noticeTimer = 0;
function notify(text) {
  const notice = document.getElementById("notice");
  notice?.replaceChildren(h("p", {}, text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice?.replaceChildren(), NOTICE_MS);
}
function button(label, action, look = "") {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      if (!isCalledOff(error)) notify(explain(error));
    }
    element.ariaBusy = null;
  });
  return element;
}
function link(href, label, look = "") {
  return h("a", { href, class: `button ${look}` }, label);
}
function iconButton(name, label, target) {
  const props = { class: "icon-button", "data-icon": name, "aria-label": label, title: label };
  return typeof target === "string" ? h("a", { ...props, href: target }, icon(name)) : h("button", { ...props, type: "button", onclick: target }, icon(name));
}
function openDialog(title, ...content) {
  const dialog = h("dialog", { class: "paper", "aria-label": title });
  const close = iconButton("close", t("close"), () => dialog.close());
  dialog.append(h("header", {}, h("h2", {}, title), close), h("div", "stack", ...content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
function whileOpen(dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  return { signal: open.signal };
}
function agrees(title, text, yes, ...otherWays) {
  const confirm = button(yes, () => dialog.close("yes"));
  const dialog = openDialog(title, h("p", {}, text), h("div", "actions", otherWays, confirm));
  return new Promise(
    (resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"))
  );
}
function page(title, look, ...content) {
  return { title, content: h("div", `page ${look}`, h("h1", {}, title), ...content) };
}
function message(title, text, action) {
  const actions = h("div", "actions", action, link("/", t("nav.to_home")));
  return page(title, "narrow", h("div", "paper stack", h("p", {}, text), actions));
}
function copyBox(field, kind, otherWay) {
  const outcome = h("p", { class: "hint", role: "status" });
  field.addEventListener("focus", () => field.select());
  async function copy() {
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false
    );
    const done = copied || document.execCommand("copy");
    outcome.textContent = t(`${kind}.${done ? "copied" : "selected"}`);
  }
  const actions = h("div", "actions", button(t(`${kind}.copy`), copy, "primary"), otherWay);
  return h("div", "share", field, actions, outcome);
}
function shareBox(path, label) {
  const url = PUBLIC_URL + path;
  const send = () => navigator.share({ title: "Cuarenta", url }).catch(() => {
  });
  const field = h("input", { readonly: true, value: url, "aria-label": label });
  const box = copyBox(field, "share", "share" in navigator && button(t("share.send"), send));
  if (isOnlyHere()) field.after(h("p", "only-here", t("share.only_here")));
  return box;
}
function qrCode(resource, alt, caption) {
  if (isOnlyHere()) return null;
  const src = `${resource}/qr.svg?${new URLSearchParams({ origin: location.origin })}`;
  const picture = h("img", { src, alt });
  const figure = h("figure", "qr", picture, h("figcaption", "hint", caption));
  picture.addEventListener("error", () => figure.remove());
  return figure;
}
function downloadLink(file, label, signal) {
  const href = URL.createObjectURL(file);
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return h("a", { class: "button", href, download: file.name }, label);
}
function signInLink() {
  const href = `/entrar?luego=${encodeURIComponent(pathOf())}`;
  return link(href, t("account.sign_in"), "primary");
}
function joinPrompt(text) {
  const signUp = h("a", { href: "/registro" }, t("account.sign_up"));
  const signIn = h("a", { href: "/entrar" }, t("account.sign_in"));
  return h("p", "join", text, h("span", {}, signUp, signIn));
}

export {
  icon,
  notify,
  button,
  link,
  iconButton,
  openDialog,
  whileOpen,
  agrees,
  page,
  message,
  copyBox,
  shareBox,
  qrCode,
  downloadLink,
  signInLink,
  joinPrompt
};
