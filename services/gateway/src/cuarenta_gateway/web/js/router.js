// Real paths with the History API: every screen has a URL, and Back works.

/** @import { Screen, Visit } from "./types.js" */
/** @typedef {(visit: Visit) => Promise<Screen> | Screen} Builder */

/** @type {{routes: Record<string, Builder>, failed: (error: unknown) => Screen, show: (screen: Screen) => void}} */
let app;
let visit = new AbortController();

/** `routes` maps a path to its screen; `*` stands for a second segment, and alone for all else.
 * @param {typeof app} application */
export function startRouter(application) {
  app = application;
  addEventListener("popstate", redraw);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || link.download || link.origin !== location.origin) return;
    event.preventDefault();
    go(link.pathname + link.search);
  });
  redraw();
}

/** @param {string} path @param {{replace?: boolean}} [options] */
export function go(path, { replace = path === location.pathname + location.search } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  redraw();
}

/** Build the current URL's screen anew. */
export async function redraw() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [section = "", param = ""] = location.pathname.split("/").filter(Boolean);
  const build = app.routes[`/${section.toLowerCase()}${param && "/*"}`] ?? app.routes["*"];
  document.body.classList.add("loading");
  let screen;
  try {
    screen = await build({ param, query: new URLSearchParams(location.search), signal });
  } catch (error) {
    screen = app.failed(error);
  }
  if (signal.aborted) return;
  document.body.classList.remove("loading");
  app.show(screen);
}
