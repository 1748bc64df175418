import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";

// web/js/alerts.js
var strip = document.getElementById("alerts") ?? h("div");
var raised = /* @__PURE__ */ new Map();
var title = document.title;
new ResizeObserver(
  () => document.documentElement.style.setProperty(
    "--alerts",
    `${strip.getBoundingClientRect().height}px`
  )
).observe(strip);
function setTitle(text) {
  title = text;
  const flagged = [...raised.values()].map(({ alert }) => alert).filter(({ flag: flag2 }) => flag2);
  const first = flagged.find(({ time }) => time) ?? flagged[0];
  const flag = first && [first.time, first.flag].filter(Boolean).join(" ");
  document.title = flag ? `${flag} · Cuarenta` : title;
}
function setAlert(name, alert) {
  const before = raised.get(name);
  if (alert) {
    const line = before?.line ?? strip.appendChild(h("p"));
    const { text, time, action, control } = alert;
    if (before?.alert.text !== text || before.alert.action?.href !== action?.href) {
      const link = action && h("a", { href: action.href }, action.label);
      fill(line, h("b", { "aria-live": "off" }), " ", text, " ", link, control);
    }
    line.className = time === void 0 ? "" : "urgent";
    line.firstElementChild?.replaceChildren(time ?? "");
    raised.set(name, { alert, line });
  } else {
    before?.line.remove();
    raised.delete(name);
  }
  setTitle(title);
}

export {
  setTitle,
  setAlert
};
