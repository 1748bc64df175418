// The small parts that many screens share.

import { isOnlyHere, PUBLIC_URL, pathOf } from "./address.js";
import { h } from "./dom.js";
import { explain, t } from "./i18n.js";
import { icon } from "./icons.js";
import { isCalledOff } from "./session.js";

/** @import { Child } from "./dom.js" */
/** @import { Icon } from "./icons.js" */
/** @import { Screen } from "./types.js" */

const NOTICE_MS = 5000;
let noticeTimer = 0;

/** The notice again, for a table to place in its bar: a table has no edge free for one to lie on.
 * A screen reader still hears the page's own, which outlasts a change of screen. */
export const noticeAtTable = h("div", { class: "table-notice", "aria-hidden": "true" });

/** A quiet line at the screen's edge, for a few seconds. What lasts belongs in alerts.js.
 * @param {string} text */
export function notify(text) {
  const places = [document.getElementById("notice"), noticeAtTable];
  for (const place of places) place?.replaceChildren(h("p", {}, text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    for (const place of places) place?.replaceChildren();
  }, NOTICE_MS);
}

/** A button that ignores presses while its action runs, and tells the player if that fails.
 * @param {Child | Child[]} label @param {() => unknown} action @param {string} [look] */
export function button(label, action, look = "") {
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

/** @param {string} href @param {Child | Child[]} label @param {string} [look] */
export function link(href, label, look = "") {
  return h("a", { href, class: `button ${look}` }, label);
}

/** @param {Icon} name @param {string} label @param {string | (() => unknown)} target */
export function iconButton(name, label, target) {
  const props = { class: "icon-button", "data-icon": name, "aria-label": label, title: label };
  return typeof target === "string"
    ? h("a", { ...props, href: target }, icon(name))
    : h("button", { ...props, type: "button", onclick: target }, icon(name));
}

/** Open a modal dialog, which removes itself when closed.
 * @param {string} title @param {...(Child | Child[])} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { class: "paper", "aria-label": title });
  const close = iconButton("close", t("close"), () => dialog.close());
  dialog.append(h("header", {}, h("h2", {}, title), close), h("div", "stack", ...content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For a request that a dialog sends: closing the dialog calls it off, so that nothing is done
 * when the network returns that the player has since backed out of.
 * @param {HTMLDialogElement} dialog */
export function whileOpen(dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  return { signal: open.signal };
}

/** Ask before a step that costs something. Closing the dialog, or leaving the screen, is a no.
 * @param {string} title @param {string} text @param {string} yes
 * @param {...Child} otherWays @returns {Promise<boolean>} */
export function agrees(title, text, yes, ...otherWays) {
  const confirm = button(yes, () => dialog.close("yes"));
  const dialog = openDialog(title, h("p", {}, text), h("div", "actions", otherWays, confirm));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** An ordinary screen under its heading.
 * @param {string} title @param {string} look @param {...(Child | Child[])} content
 * @returns {Screen} */
export function page(title, look, ...content) {
  return { title, content: h("div", `page ${look}`, h("h1", {}, title), ...content) };
}

/** A screen with one thing to say. @param {string} title @param {string} text @param {Child | Child[]} [action] */
export function message(title, text, action) {
  const actions = h("div", "actions", action, link("/", t("nav.to_home")));
  return page(title, "narrow", h("div", "paper stack", h("p", {}, text), actions));
}

/** Text to take away: copied where the browser can, and otherwise left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {"share" | "code" | "result"} kind Picks the words. @param {Child} otherWay */
export function copyBox(field, kind, otherWay) {
  const outcome = h("p", { class: "hint", role: "status" });
  field.addEventListener("focus", () => field.select());
  async function copy() {
    field.select();
    // Plain http has no Clipboard API.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    const done = copied || document.execCommand("copy");
    outcome.textContent = t(`${kind}.${done ? "copied" : "selected"}`);
  }
  const actions = h("div", "actions", button(t(`${kind}.copy`), copy, "primary"), otherWay);
  return h("div", "share", field, actions, outcome);
}

/** A link to send. @param {string} path @param {string} label */
export function shareBox(path, label) {
  const url = PUBLIC_URL + path;
  // Sharing rejects when the player closes the sheet, which is no failure.
  const send = () => navigator.share({ title: "Cuarenta", url }).catch(() => {});
  const field = h("input", { readonly: true, value: url, "aria-label": label });
  const box = copyBox(field, "share", "share" in navigator && button(t("share.send"), send));
  if (isOnlyHere()) field.after(h("p", "only-here", t("share.only_here")));
  return box;
}

/** A link for those in the same room. The link itself is enough if this can't be loaded.
 * @param {string} resource Its path in the API. @param {string} alt @param {string} caption */
export function qrCode(resource, alt, caption) {
  if (isOnlyHere()) return null;
  const src = `${resource}/qr.svg?${new URLSearchParams({ origin: location.origin })}`;
  const picture = h("img", { src, alt });
  const figure = h("figure", "qr", picture, h("figcaption", "hint", caption));
  picture.addEventListener("error", () => figure.remove());
  return figure;
}

/** @param {File} file @param {string} label @param {AbortSignal} signal Frees the file. */
export function downloadLink(file, label, signal) {
  const href = URL.createObjectURL(file);
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return h("a", { class: "button", href, download: file.name }, label);
}

/** To sign in and come back to this screen. */
export function signInLink() {
  const href = `/entrar?luego=${encodeURIComponent(pathOf())}`;
  return link(href, t("account.sign_in"), "primary");
}

/** What a guest misses, with the ways in.
 * @param {string} text @param {string} [onward] Where they lead afterwards. */
export function joinPrompt(text, onward = pathOf()) {
  const query = onward === "/" ? "" : `?luego=${encodeURIComponent(onward)}`;
  const signUp = h("a", { href: `/registro${query}` }, t("account.sign_up"));
  const signIn = h("a", { href: `/entrar${query}` }, t("account.sign_in"));
  return h("p", "join", text, h("span", {}, signUp, signIn));
}
