import {
  withPrefix
} from "./chunk-WNJYZBOR.js";

// web/js/dom.js
function h(tag, props = {}, ...children) {
  return fill(dress(document.createElement(tag), props), ...children);
}
function svg(tag, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(element, props), ...children);
}
function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => child instanceof Node ? child : `${child}`));
  return element;
}
function dress(element, props) {
  const entries = Object.entries(typeof props === "string" ? { class: props } : props);
  for (const [name, value] of entries) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value && (name === "href" || name === "src"))
      element.setAttribute(name, withPrefix(`${value}`));
    else if (value !== false && value != null) element.setAttribute(name, `${value}`);
  }
  return element;
}
function every(ms, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
function onGameKey(signal, listener) {
  const filter = (event) => {
    const typing = event.target instanceof HTMLInputElement;
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!typing && !shortcut && !document.querySelector("dialog[open]")) listener(event);
  };
  document.addEventListener("keydown", filter, { signal });
}

export {
  h,
  svg,
  fill,
  every,
  onGameKey
};
