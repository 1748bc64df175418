// Every element is built here, and strings only ever become text nodes.

import { withPrefix } from "./address.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Props | string} [props] Attributes and `on…` listeners, or a class.
 * @param {...(Child | Child[])} children */
export function h(tag, props = {}, ...children) {
  return fill(dress(document.createElement(tag), props), ...children);
}

/** @param {string} tag @param {Props | string} props @param {...(Child | Child[])} children */
export function svg(tag, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(element, props), ...children);
}

/** Replace an element's children, leaving out the empty ones.
 * @template {Element} E @param {E} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/** @template {Element} E @param {E} element @param {Props | string} props */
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

/** Call `action` at intervals until `signal` aborts.
 * @param {number} ms @param {AbortSignal} signal @param {() => unknown} action */
export function every(ms, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Hear the keys that aren't a browser shortcut or meant for a field or a dialog.
 * @param {AbortSignal} signal @param {(event: KeyboardEvent) => void} listener */
export function onGameKey(signal, listener) {
  /** @param {KeyboardEvent} event */
  const filter = (event) => {
    const typing = event.target instanceof HTMLInputElement;
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!typing && !shortcut && !document.querySelector("dialog[open]")) listener(event);
  };
  document.addEventListener("keydown", filter, { signal });
}
