// Screens whose code and styles are fetched when they are first opened.

import { ApiError } from "cuarenta-client";
import { h } from "./dom.js";
import { server } from "./session.js";

/** @import { Builder } from "./router.js" */

let importFailed = false;
/** By name. @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** A browser remembers a module that failed to load, and asks for it again only after a reload. */
export const needsReload = () => importFailed;

/** Code that is on its way, whose failure is told as any other request's.
 * @template Code @param {Promise<Code>} coming */
export function fetched(coming) {
  return coming.catch(() => {
    importFailed = true;
    server.onTrouble?.();
    throw new ApiError({ code: "offline" });
  });
}

/** @template {string} Name
 * @param {Name} name @param {() => Promise<Record<NoInfer<Name>, Builder>>} load
 * @param {...string} styles The names of the style sheets that it needs. @returns {Builder} */
export function lazy(name, load, ...styles) {
  return async (visit) => {
    const [screens] = await fetched(Promise.all([load(), ...styles.map(addSheet)]));
    return screens[name](visit);
  };
}

/** @param {string} name */
function addSheet(name) {
  const href = `/static/css/${name}.css`;
  const loaded =
    sheets.get(name) ??
    new Promise((onload, onerror) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
    );
  sheets.set(name, loaded);
  return loaded;
}
